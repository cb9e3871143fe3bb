//! What a confined command may use and see, whichever way it is confined.

use serde::{Deserialize, Serialize};

/// The user `nobody`. The limit on processes does not bind root, so root runs programs as this.
pub(super) const NOBODY: u32 = 65534;
/// What compilers and interpreters need. Those that a system lacks are left out.
const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
pub(super) const MAX_OPEN_FILES: u64 = 256;
/// For what the user's other programs start meanwhile, where the limit counts theirs too.
const SPARE_THREADS: u64 = 512;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// The address space of each process.
    pub(crate) mebibytes: u64,
    /// Threads count too.
    pub(crate) processes: u64,
    /// Whether it may write to its own folder. It can write nowhere else.
    pub(crate) may_write: bool,
}

impl Limits {
    /// A limit can only be lowered, so asking for more than our own would fail.
    pub(super) fn memory(self) -> u64 {
        let wanted = self.mebibytes << 20;
        #[cfg(target_os = "linux")]
        if let Some(own) = rustix::process::getrlimit(rustix::process::Resource::As).maximum {
            return wanted.min(own);
        }
        wanted
    }

    pub(super) fn file_size(self) -> u64 {
        if self.may_write { 64 << 20 } else { 0 }
    }

    /// For where the limit on processes counts every thread of the user's. Those of the whole
    /// machine are surely as many.
    pub(super) fn among_all_threads(self) -> Self {
        let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let threads = load.split(['/', ' ']).nth(4).and_then(|count| count.parse::<u64>().ok());
        Self { processes: self.processes + threads.unwrap_or_default() + SPARE_THREADS, ..self }
    }
}

/// What it may read, besides its own folder.
pub(super) fn system_paths() -> impl Iterator<Item = String> {
    // Distributions keep part of a Java runtime in `/etc`, under names with its version.
    let paths = std::fs::read_dir("/etc").into_iter().flatten().flatten().map(|file| file.path());
    let java = paths.filter_map(|path| {
        path.to_str().filter(|it| it.starts_with("/etc/java")).map(String::from)
    });
    SYSTEM.map(String::from).into_iter().chain(java)
}

/// All of its environment. `home` is where it finds its own folder.
pub(super) fn variables(home: &str) -> [(&str, &str); 5] {
    [
        ("PATH", "/usr/bin:/usr/local/bin:/bin"),
        ("TMPDIR", home),
        ("LANG", "C.UTF-8"),
        ("MALLOC_ARENA_MAX", "1"),
        // Otherwise Python orders sets differently in every run, and a mark would change with it.
        ("PYTHONHASHSEED", "0"),
    ]
}

pub(super) fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
