//! Makes an entry ready to play: a pilot is compiled, and a program is built in a folder of its own.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use escape_arena::{Contender, Language, Pilot};
use escape_game::Fault;
use tokio::io::AsyncReadExt;

use crate::entry::Work;
use crate::sandbox::{Limits, WorkFolder};
use crate::source::{Source, SourceKind, split_ending};
use crate::{Entry, Sandbox};

/// Long enough for a large program on a very busy machine.
const BUILD_TIME: Duration = Duration::from_secs(180);
const MAX_COMPILER_WORDS: u64 = 4 << 10;
const BUILDING: Limits = Limits { mebibytes: 2048, processes: 64, may_write: true };
const RUNNING: Limits = Limits { mebibytes: 512, processes: 16, may_write: false };
/// Java reserves far more than it uses, and has threads of its own. Its heap is bounded by a flag.
const RUNNING_JAVA: Limits = Limits { mebibytes: 1024, processes: 48, may_write: false };
const JAVA_FLAGS: [&str; 6] = [
    "-Xmx256m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:ReservedCodeCacheSize=32m",
];

/// An entry that is ready to play. A program's files last until the last clone of this is dropped.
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
pub enum Unfit {
    /// It has no source file that can be read.
    #[error("{0}")]
    NoBot(String),
    /// It is a pilot that does not compile.
    #[error(transparent)]
    Pilot(Fault),
    /// It is a program that does not compile. This holds the start of the compiler's words.
    #[error("{0}")]
    Program(String),
    /// This machine cannot run it, which is no fault of the student's.
    #[error("{0}")]
    NotRun(String),
}

impl From<io::Error> for Unfit {
    fn from(error: io::Error) -> Self {
        Self::NotRun(format!("the program could not be built on this machine: {error}"))
    }
}

impl Entry {
    /// Compiles or builds it, which may take some seconds. Call it outside any async runtime.
    pub fn prepare(&self, sandbox: &Sandbox) -> Result<Prepared, Unfit> {
        let (main, helpers) = match &self.work {
            Work::Bot { main, helpers } => (main, helpers),
            Work::Unreadable(reason) => return Err(Unfit::NoBot(reason.to_string())),
            Work::NoSource => {
                let reason = "there is no .rhai, .py, .cpp or .java file; hand in the source";
                return Err(Unfit::NoBot(reason.into()));
            }
        };
        let SourceKind::Program(language) = main.kind else {
            let pilot = Pilot::compile(self.author.public_name().into(), main.text.as_bytes());
            let contender = Contender::Pilot(pilot.map_err(Unfit::Pilot)?.into());
            return Ok(Prepared { contender, _folder: None });
        };

        let is_confined = sandbox.confines().map_err(|reason| Unfit::NotRun(reason.to_string()))?;
        let work = WorkFolder::new(is_confined)?;
        for source in helpers.iter().chain([main]) {
            fs::write(work.path().join(file_name(source)), &source.text)?;
        }
        let recipe = Recipe::new(language, main, helpers);
        compile(&work, &recipe.build)?;
        let command =
            command_line(&work, &file_name(main), &work.command(recipe.limits, &recipe.run));
        Ok(Prepared { contender: Contender::Outside(command), _folder: Some(work.into()) })
    }
}

/// The commands for one program, run in its folder.
struct Recipe {
    build: Vec<String>,
    run: Vec<String>,
    limits: Limits,
}

impl Recipe {
    fn new(language: Language, main: &Source, helpers: &[Source]) -> Self {
        let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
        let is_header = |source: &Source| split_ending(&source.name).1.starts_with('h');
        let parts = helpers.iter().filter(|source| !source.is_main() && !is_header(source));
        let files: Vec<_> = [main].into_iter().chain(parts).map(file_name).collect();
        let files = files.join(" ");
        match language {
            Language::Python => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                let main = file_name(main);
                Self {
                    // Isolated, so that a student's `random.py` cannot stand in for the library's.
                    build: words(&format!("{python} -I -m py_compile {main}")),
                    run: words(&format!("{python} -B {main}")),
                    limits: RUNNING,
                }
            }
            Language::Cpp => Self {
                build: words(&format!("g++ -std=c++17 -O2 -w -fmax-errors=3 -o bot {files}")),
                run: words(if cfg!(windows) { "bot.exe" } else { "./bot" }),
                limits: RUNNING,
            },
            Language::Java => {
                let for_javac = JAVA_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
                let flags = JAVA_FLAGS.join(" ");
                Self {
                    build: words(&format!(
                        "javac {for_javac} -encoding UTF-8 -nowarn -d . {files}"
                    )),
                    run: words(&format!("java {flags} -cp . {}", main_class(main))),
                    limits: RUNNING_JAVA,
                }
            }
        }
    }
}

/// A name that is safe as a path and as a word of a command. Java wants the public class's.
fn file_name(source: &Source) -> String {
    let (stem, ending) = split_ending(&source.name);
    let tokens = source.tokens();
    let class = outer_class(&tokens).filter(|_| source.kind == SourceKind::Program(Language::Java));
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = class.unwrap_or(stem).chars().take(60).map(safe).collect();
    let is_forbidden = cfg!(windows) && is_windows_device(&stem);
    let lead = if stem.starts_with('-') || stem.is_empty() || is_forbidden { "_" } else { "" };
    format!("{lead}{stem}.{ending}")
}

/// Whatever its ending, Windows takes a file of such a name for a device.
fn is_windows_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// The public type of a Java file, or else the one that has `main`.
fn outer_class<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let mut depth = 0;
    let mut is_public = false;
    let mut latest = None;
    let mut with_main = None;
    for pair in tokens.windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "main" if pair[1] == "(" => with_main = with_main.or(latest),
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "enum" | "record" if depth == 0 && is_public => {
                return Some(pair[1]);
            }
            "class" if depth == 0 => latest = Some(pair[1]),
            _ => {}
        }
    }
    with_main
}

fn main_class(main: &Source) -> String {
    let class = file_name(main).replace(".java", "");
    let tokens = main.tokens();
    let Some(["package", rest @ ..]) = tokens.get(..) else { return class };
    let is_name = |token: &&&str| token.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
    format!("{}.{class}", rest.iter().take_while(is_name).copied().collect::<String>())
}

fn compile(work: &WorkFolder, build: &[String]) -> Result<(), Unfit> {
    let words = work.command(BUILDING, build);
    let mut command = tokio::process::Command::new(&words[0]);
    command.args(&words[1..]).current_dir(work.path()).kill_on_drop(true);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let run = async {
        let mut child = command.spawn()?;
        let mut stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut said = Vec::new();
        (&mut stderr).take(MAX_COMPILER_WORDS).read_to_end(&mut said).await?;
        tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await?;
        io::Result::Ok((child.wait().await?, said))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let not_installed =
        || Unfit::NotRun(format!("{} is not installed for the whole system; install it", build[0]));
    match runtime.block_on(async { tokio::time::timeout(BUILD_TIME, run).await }) {
        Ok(Ok((status, _))) if status.success() => Ok(()),
        Ok(Ok((status, _))) if status.code() == Some(127) => Err(not_installed()),
        Ok(Ok((_, said))) => Err(Unfit::Program(String::from_utf8_lossy(&said).trim_end().into())),
        Ok(Err(error)) if error.kind() == io::ErrorKind::NotFound => Err(not_installed()),
        Ok(Err(error)) => Err(error.into()),
        Err(_) => Err(Unfit::Program(format!("building it took over {BUILD_TIME:?}"))),
    }
}

/// A contender is named after the first file in its command, so the line opens by naming `main`.
fn command_line(work: &WorkFolder, main: &str, words: &[String]) -> String {
    let folder = work.path().to_string_lossy();
    if cfg!(windows) {
        return format!("echo {main} >nul & cd /d \"{folder}\" && {}", words.join(" "));
    }
    // Only a NUL cannot be quoted, and no word has one.
    let folder = shlex::try_quote(&folder).unwrap_or_default();
    let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    format!(": {main} ; cd {folder} && exec {command}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_java_file_is_named_after_its_class_whatever_it_was_called() {
        let java = |text: &str| {
            Source::new("-my bot.java".into(), SourceKind::Program(Language::Java), text.as_bytes())
        };
        let packaged = java("package a.b; class Aid {} public final class Racer { class In {} }");
        assert_eq!(
            (file_name(&packaged), main_class(&packaged)),
            ("Racer.java".into(), "a.b.Racer".into())
        );
        assert_eq!(main_class(&java("class A {} class B { public static void main() {} }")), "B");
        assert_eq!(file_name(&java("")), "_-my_bot.java");
    }

    #[test]
    fn windows_devices_are_known_by_name() {
        assert!(["con", "Aux", "NUL", "com1", "LPT²"].into_iter().all(is_windows_device));
        assert!(!["conor", "com", "com10", "aux2", ""].into_iter().any(is_windows_device));
    }
}
