//! Makes one file of a project ready to play: a pilot is compiled, and a program is built in a
//! folder of its own.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use escape_arena::{Contender, Pilot};
use escape_game::Fault;
use tokio::io::AsyncReadExt;

use crate::project::Project;
use crate::recipe::Recipe;
use crate::sandbox::{Limits, Sandbox, WorkFolder};
use crate::source::{Source, SourceKind};

/// Long enough for a large program on a very busy machine.
const BUILD_TIME: Duration = Duration::from_secs(180);
const MAX_COMPILER_WORDS: u64 = 4 << 10;
const BUILDING: Limits = Limits { mebibytes: 2048, processes: 64, may_write: true };

/// A bot that is ready to play. A program's files last until the last clone of this is dropped.
#[derive(Clone)]
pub struct Prepared {
    contender: Contender,
    _folder: Option<Arc<WorkFolder>>,
}

impl Prepared {
    /// What to seat. It works only while `self` is kept.
    pub fn contender(&self) -> &Contender {
        &self.contender
    }
}

/// Why an entry cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    /// It has no source file that can be read.
    #[error("{0}")]
    NoBot(String),
    /// It is a pilot that does not compile.
    #[error(transparent)]
    Pilot(Fault),
    /// It is a program that does not compile. This holds the start of the compiler's words.
    #[error("{0}")]
    Program(String),
    /// This machine cannot run it, which may be no fault of the student's.
    #[error("{0}")]
    NotRun(String),
    /// It has several bots, and nothing says which is meant.
    #[error("{0}")]
    Unclear(String),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::NotRun(format!("the program could not be built on this machine: {error}"))
    }
}

/// It may take some seconds, and must be called outside any async runtime. A pilot goes by `name`.
pub(crate) fn build(
    sandbox: &Sandbox,
    project: &Project,
    start: &Source,
    name: &str,
) -> Result<Prepared, BuildError> {
    let SourceKind::Program(language) = start.kind else {
        let pilot = Pilot::compile(name.into(), start.text.as_bytes());
        let pilot = pilot
            .map_err(|error| BuildError::NotRun(error.to_string()))?
            .map_err(BuildError::Pilot)?;
        return Ok(Prepared { contender: Contender::Pilot(pilot.into()), _folder: None });
    };
    let work = sandbox.folder().map_err(BuildError::NotRun)?;
    let recipe = Recipe::new(language, project, start);
    for (path, bytes) in &recipe.files {
        work.write(path, bytes)?;
    }
    let mut first_fault = None;
    for build in &recipe.builds {
        match compile(&work, build) {
            Ok(()) => {
                work.make_runnable(&recipe.run[0])?;
                let command =
                    command_line(&work, start.name(), &work.command(recipe.limits, &recipe.run));
                return Ok(Prepared {
                    contender: Contender::Outside(command),
                    _folder: Some(work.into()),
                });
            }
            // An old compiler refuses a new standard, which says nothing of the program.
            Err(BuildError::Program(said))
                if said.contains("-std=")
                    && first_fault.is_none()
                    && said.contains("unrecognized") => {}
            Err(fault @ BuildError::Program(_)) => _ = first_fault.get_or_insert(fault),
            Err(other) => return Err(other),
        }
    }
    Err(first_fault
        .unwrap_or_else(|| BuildError::NotRun("this machine's compiler is too old".into())))
}

/// A compiler and the programs that it starts, which all end when this is dropped.
#[cfg(unix)]
struct Group(u32);

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = Pid::from_raw(self.0 as i32).map(|group| kill_process_group(group, Signal::KILL));
    }
}

fn compile(work: &WorkFolder, build: &[String]) -> Result<(), BuildError> {
    let words = work.command(BUILDING, build);
    let mut command = tokio::process::Command::new(&words[0]);
    command.args(&words[1..]).current_dir(work.path()).kill_on_drop(true);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    #[cfg(unix)]
    command.process_group(0);
    let run = async {
        let mut child = command.spawn()?;
        #[cfg(unix)]
        let _group = child.id().map(Group);
        let mut stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut said = Vec::new();
        (&mut stderr).take(MAX_COMPILER_WORDS).read_to_end(&mut said).await?;
        tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await?;
        io::Result::Ok((child.wait().await?, said))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let not_installed = || {
        BuildError::NotRun(format!(
            "{} is not installed for the whole system; install it",
            build[0]
        ))
    };
    match runtime.block_on(async { tokio::time::timeout(BUILD_TIME, run).await }) {
        Ok(Ok((status, _))) if status.success() => Ok(()),
        Ok(Ok((status, _))) if status.code() == Some(127) => Err(not_installed()),
        Ok(Ok((status, _))) if status.code().is_none_or(|code| code > 127) => {
            Err(BuildError::NotRun(format!("{} was stopped by the system ({status})", build[0])))
        }
        Ok(Ok((_, said))) => {
            Err(BuildError::Program(String::from_utf8_lossy(&said).trim_end().into()))
        }
        Ok(Err(error)) if error.kind() == io::ErrorKind::NotFound => Err(not_installed()),
        Ok(Err(error)) => Err(error.into()),
        Err(_) => Err(BuildError::NotRun(format!("building it took over {BUILD_TIME:?}"))),
    }
}

/// A contender is named after the first file in its command, so the line opens by naming `start`.
fn command_line(work: &WorkFolder, start: &str, words: &[String]) -> String {
    let (folder, start) = (work.path().to_string_lossy(), start.replace(' ', "_"));
    if cfg!(windows) {
        // No word has a sign that `cmd` acts on.
        let quoted =
            |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
        let command: Vec<_> = words.iter().map(quoted).collect();
        return format!("echo {start} >nul & cd /d \"{folder}\" && {}", command.join(" "));
    }
    // Only a NUL cannot be quoted, and no word has one.
    let folder = shlex::try_quote(&folder).unwrap_or_default();
    let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    format!(": {start} ; cd {folder} && exec {command}")
}
