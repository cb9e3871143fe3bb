//! Confines a stranger's program: no network, no file but the system's programs and its own, and
//! limits on memory and processes.

mod bubblewrap;
#[cfg(target_os = "linux")]
mod landlock;
mod limits;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use tempfile::{NamedTempFile, TempDir};

pub(crate) use self::limits::Limits;

/// Lets this program confine others where bubblewrap cannot. Call it first thing in `main`.
pub fn host_sandbox() {
    #[cfg(target_os = "linux")]
    landlock::host();
}

/// Whether programs may run where they cannot be confined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trust {
    /// They are refused there. Pilots always run.
    #[default]
    SandboxOnly,
    /// They run there with all of the user's rights, files and network.
    FullAccessIfNeedBe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Bubblewrap { counts_all_threads: bool },
    Landlock,
    Unconfined,
}

/// How programs are run on this machine. It is tried out when the first one needs it.
#[derive(Debug)]
pub(crate) struct Sandbox {
    trust: Trust,
    /// If there is none, the cause and the cure.
    method: OnceLock<Result<Method, String>>,
}

/// A program's own folder, which is removed when this is dropped.
#[derive(Debug)]
pub(crate) struct WorkFolder {
    folder: TempDir,
    method: Method,
    /// For bubblewrap.
    seccomp_filter: Option<NamedTempFile>,
}

impl Sandbox {
    pub(crate) fn new(trust: Trust) -> Self {
        Self { trust, method: OnceLock::new() }
    }

    pub(crate) fn has_run_unconfined(&self) -> bool {
        self.trust == Trust::FullAccessIfNeedBe && matches!(self.method.get(), Some(Err(_)))
    }

    /// An empty folder, or why no program can be run here.
    pub(crate) fn folder(&self) -> Result<WorkFolder, String> {
        let method = match (self.method.get_or_init(choose), self.trust) {
            (Ok(method), _) => *method,
            (Err(_), Trust::FullAccessIfNeedBe) => Method::Unconfined,
            (Err(reason), Trust::SandboxOnly) => return Err(reason.clone()),
        };
        WorkFolder::new(method).map_err(|error| format!("no folder could be made for it: {error}"))
    }
}

fn choose() -> Result<Method, String> {
    #[cfg(target_os = "linux")]
    let release = Some(rustix::system::uname().release().to_string_lossy().into_owned());
    #[cfg(not(target_os = "linux"))]
    let release = None::<String>;
    let release = release.ok_or("programs can only be confined on Linux, so mark them there")?;

    let method =
        Method::Bubblewrap { counts_all_threads: bubblewrap::counts_all_threads(&release) };
    let Err(said) = try_out(method) else { return Ok(method) };
    let others = [Method::Bubblewrap { counts_all_threads: true }, Method::Landlock];
    others
        .into_iter()
        .find(|&other| try_out(other).is_ok())
        .ok_or_else(|| bubblewrap::diagnosis(&said))
}

/// The error is what was said.
fn try_out(method: Method) -> Result<(), String> {
    let work = WorkFolder::new(method).map_err(|error| error.to_string())?;
    let limits = Limits { mebibytes: 512, processes: 16, may_write: true };
    let words = work.command(limits, &["sh", "-c", "env true && echo confined"]);
    let output = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
    let output = output.map_err(|_| String::new())?;
    let has_run = output.status.success() && output.stdout == b"confined\n";
    has_run.then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stderr).trim().into())
}

impl WorkFolder {
    fn new(method: Method) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("escape-bot-");
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // Root's own temporary folder may be closed to everyone else.
        let is_for_nobody = method != Method::Unconfined && limits::is_root();
        let folder = if is_for_nobody { builder.tempdir_in("/tmp") } else { builder.tempdir() };
        let seccomp_filter = matches!(method, Method::Bubblewrap { .. })
            .then(bubblewrap::seccomp_filter)
            .transpose()?;
        let work = Self { folder: folder?, method, seccomp_filter };
        work.hand_over(work.path())?;
        Ok(work)
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// `inner` has `/` between its parts, none of which leads upwards.
    pub(crate) fn write(&self, inner: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path().join(inner);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(&path, bytes)?;
        path.ancestors().take_while(|it| *it != self.path()).try_for_each(|it| self.hand_over(it))
    }

    /// If `program` was built here. Landlock cannot limit whose modes a linker changes, so there it
    /// may change none.
    pub(crate) fn make_runnable(&self, program: &str) -> io::Result<()> {
        let path = self.path().join(program);
        if self.method == Method::Landlock
            && program.starts_with("./")
            && path.symlink_metadata()?.is_file()
        {
            #[cfg(unix)]
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        Ok(())
    }

    /// Gives a file or folder to the user who will run the program.
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        #[cfg(unix)]
        if self.method != Method::Unconfined && limits::is_root() {
            std::os::unix::fs::chown(path, Some(limits::NOBODY), Some(limits::NOBODY))?;
        }
        #[cfg(not(unix))]
        let _ = path;
        Ok(())
    }

    /// The words that run `program` in this folder, within `limits` if it is confined.
    pub(crate) fn command(&self, limits: Limits, program: &[impl AsRef<str>]) -> Vec<String> {
        let confinement = match self.method {
            Method::Unconfined => Some(Vec::new()),
            Method::Bubblewrap { counts_all_threads } => {
                let limits = if counts_all_threads { limits.among_all_threads() } else { limits };
                self.seccomp_filter
                    .as_ref()
                    .map(|it| bubblewrap::words(self.path(), it.path(), limits))
            }
            #[cfg(target_os = "linux")]
            Method::Landlock => landlock::words(self.path(), limits),
            #[cfg(not(target_os = "linux"))]
            Method::Landlock => None,
        };
        match confinement {
            Some(words) => {
                words.into_iter().chain(program.iter().map(|it| it.as_ref().into())).collect()
            }
            None => vec!["false".into()],
        }
    }
}
