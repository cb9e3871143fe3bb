//! Which servers are running. Each holds the lock on a file of its own in the data folder.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// Says that a server is running, for as long as it is kept.
pub(crate) struct ServerLock {
    path: PathBuf,
    _file: File,
}

impl ServerLock {
    pub(crate) fn claim(data: &Path, server: i64) -> Option<Self> {
        let path = lock_path(data, server);
        // A probe may find the new file unlocked, hold it for a moment and delete it.
        for _ in 0..3 {
            let file = escape_files::create_file(&path).ok()?;
            file.lock().ok()?;
            if path.exists() {
                return Some(Self { path, _file: file });
            }
        }
        None
    }
}

impl Drop for ServerLock {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

/// The system lets go of a lock however its holder ends, so a free one means that it has.
pub(crate) fn is_running(data: &Path, server: i64) -> bool {
    let path = lock_path(data, server);
    let Ok(file) = File::open(&path) else { return false };
    // Shared, so that probes do not see each other, and since NFS refuses any other to a reader.
    let locked = file.try_lock_shared();
    if locked.is_ok() {
        let _ = std::fs::remove_file(path);
    }
    matches!(locked, Err(TryLockError::WouldBlock))
}

/// Whether any server is using the folder.
pub(crate) fn is_any_running(data: &Path) -> bool {
    let server = |entry: std::fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix("server-")?.strip_suffix(".lock")?.parse().ok()
    };
    let entries = std::fs::read_dir(data).into_iter().flatten().flatten();
    entries.filter_map(server).any(|server| is_running(data, server))
}

fn lock_path(data: &Path, server: i64) -> PathBuf {
    data.join(format!("server-{server}.lock"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_servers_own_lock_means_that_it_is_running() {
        let data = tempfile::tempdir().unwrap();
        let _lock = ServerLock::claim(data.path(), 1).unwrap();
        assert!(is_running(data.path(), 1) && lock_path(data.path(), 1).exists());

        std::fs::write(lock_path(data.path(), 2), "").unwrap();
        let other_probe = File::open(lock_path(data.path(), 2)).unwrap();
        other_probe.lock_shared().unwrap();
        assert!(!is_running(data.path(), 2));
    }

    #[cfg(unix)]
    #[test]
    fn a_lock_that_cannot_be_opened_is_not_deleted() {
        let data = tempfile::tempdir().unwrap();
        let path = lock_path(data.path(), 1);
        std::os::unix::fs::symlink(&path, &path).unwrap();
        is_running(data.path(), 1);
        assert!(path.is_symlink());
    }
}
