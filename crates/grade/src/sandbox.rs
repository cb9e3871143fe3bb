//! Confines a stranger's program with bubblewrap: no network, no file but the system's programs and
//! its own, and limits on memory and processes.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use tempfile::TempDir;

/// Where a program finds its own folder.
const HOME: &str = "/bot";
/// The user `nobody`. The limit on processes does not bind root, so root runs programs as this.
const NOBODY: u32 = 65534;
/// What compilers and interpreters need. Those that a system lacks are left out.
const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];

/// Whether programs may run where they cannot be confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// They are refused there. Pilots always run.
    SandboxOnly,
    /// They run there with all of the user's rights, files and network.
    FullAccessIfNeedBe,
}

/// How programs are run on this machine. It is tried out when the first one needs it.
#[derive(Debug)]
pub struct Sandbox {
    trust: Trust,
    trial: OnceLock<Result<(), NoSandbox>>,
}

/// Why programs cannot be confined here.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum NoSandbox {
    #[error("programs can only be confined on Linux")]
    NotLinux,
    #[error("bubblewrap does not work here ({0}); install the package bubblewrap")]
    Failed(String),
}

/// What one command may use.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The address space of each process.
    pub(crate) mebibytes: u64,
    /// Threads count too.
    pub(crate) processes: u32,
    /// Whether it may write to its own folder. It can write nowhere else.
    pub(crate) may_write: bool,
}

/// A program's own folder, which is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct WorkFolder {
    folder: TempDir,
    is_confined: bool,
}

impl Sandbox {
    /// Does nothing yet.
    pub fn new(trust: Trust) -> Self {
        Self { trust, trial: OnceLock::new() }
    }

    /// Whether a program has had to run with full access.
    pub fn has_run_unconfined(&self) -> bool {
        self.trust == Trust::FullAccessIfNeedBe && matches!(self.trial.get(), Some(Err(_)))
    }

    /// Whether programs are confined, or else may run anyway.
    pub(crate) fn confines(&self) -> Result<bool, NoSandbox> {
        match (self.trial.get_or_init(try_out), self.trust) {
            (Ok(()), _) => Ok(true),
            (Err(_), Trust::FullAccessIfNeedBe) => Ok(false),
            (Err(reason), Trust::SandboxOnly) => Err(reason.clone()),
        }
    }
}

fn try_out() -> Result<(), NoSandbox> {
    if !cfg!(target_os = "linux") {
        return Err(NoSandbox::NotLinux);
    }
    let failed = |error: io::Error| NoSandbox::Failed(error.to_string());
    let work = WorkFolder::new(true).map_err(failed)?;
    let limits = Limits { mebibytes: 512, processes: 16, may_write: false };
    let words = work.command(limits, &["sh", "-c", "true & wait"]);
    let output = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    let output = output.map_err(failed)?;
    let complaint = || NoSandbox::Failed(String::from_utf8_lossy(&output.stderr).trim().into());
    output.status.success().then_some(()).ok_or_else(complaint)
}

impl WorkFolder {
    pub(crate) fn new(is_confined: bool) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("escape-bot-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        #[cfg(unix)]
        if is_confined && is_root() {
            // Root's own temporary folder may be closed to everyone else.
            let folder = builder.tempdir_in("/tmp")?;
            std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY))?;
            return Ok(Self { folder, is_confined });
        }
        Ok(Self { folder: builder.tempdir()?, is_confined })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The words that run `program` in this folder, within `limits` if it is confined.
    pub(crate) fn command(&self, limits: Limits, program: &[impl AsRef<str>]) -> Vec<String> {
        let mut words = if self.is_confined { self.confinement(limits) } else { Vec::new() };
        words.extend(program.iter().map(|word| word.as_ref().to_owned()));
        words
    }

    fn confinement(&self, limits: Limits) -> Vec<String> {
        let mut words = Vec::new();
        let mut add = |line: &str| words.extend(line.split(' ').map(String::from));
        if is_root() {
            add(&format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups"));
        }
        add("bwrap --unshare-all --unshare-user --die-with-parent --new-session --cap-drop ALL");
        add("--proc /proc --dev /dev --remount-ro /dev");
        for path in SYSTEM.map(String::from).into_iter().chain(java_settings()) {
            words.extend(["--ro-bind-try".into(), path.clone(), path]);
        }
        let bind = if limits.may_write { "--bind" } else { "--ro-bind" };
        words.extend([bind.into(), self.path().to_string_lossy().into(), HOME.into()]);

        let mut add = |line: &str| words.extend(line.split(' ').map(String::from));
        add(&format!("--remount-ro / --chdir {HOME} --clearenv"));
        add(&format!("--setenv PATH /usr/bin:/usr/local/bin:/bin --setenv TMPDIR {HOME}"));
        add("--setenv LANG C.UTF-8 --setenv MALLOC_ARENA_MAX 1");
        // Otherwise Python orders sets differently in every run, and a mark would change with it.
        add("--setenv PYTHONHASHSEED 0");
        let file_size = if limits.may_write { 64 << 20 } else { 0 };
        add(&format!("prlimit --core=0 --nofile=256 --fsize={file_size}"));
        let memory = own_memory_limit().min(limits.mebibytes << 20);
        add(&format!("--as={memory} --nproc={} --", limits.processes));
        words
    }
}

/// Distributions keep part of a Java runtime in `/etc`, under names with its version.
fn java_settings() -> impl Iterator<Item = String> {
    let paths = std::fs::read_dir("/etc").into_iter().flatten().flatten().map(|file| file.path());
    paths
        .filter_map(|path| path.to_str().filter(|it| it.starts_with("/etc/java")).map(String::from))
}

#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// A limit can only be lowered, so asking for more than this would fail.
#[cfg(target_os = "linux")]
fn own_memory_limit() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::As).maximum.unwrap_or(u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn own_memory_limit() -> u64 {
    u64::MAX
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}
