//! Which servers are running. Each holds the lock on a file of its own in the data folder.

use std::fs::File;
use std::path::{Path, PathBuf};

/// Says that a server is running, for as long as it is kept.
pub(crate) struct ServerLock {
    path: PathBuf,
    _file: File,
}

impl ServerLock {
    pub(crate) fn claim(data: &Path, server: i64) -> Option<Self> {
        let path = lock_path(data, server);
        let file = escape_files::create_file(&path).ok()?;
        file.try_lock().ok()?;
        Some(Self { path, _file: file })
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
    let is_held = File::open(&path).is_ok_and(|file| file.try_lock().is_err());
    if !is_held {
        let _ = std::fs::remove_file(path);
    }
    is_held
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
