//! A pilot in a process of its own, where the system bounds its memory and we can end it at will.
//!
//! The process is this same program, started again with one argument. It reads a [`Request`] a
//! line, and writes a [`Said`] a line.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::sync::{OnceLock, mpsc};
use std::time::Duration;
use std::{env, process, thread};

use serde::{Deserialize, Serialize};
use tokio::process::Command;
use tokio::time::timeout;

use super::interpreter::{Interpreter, Reply, Request};
use crate::process::{BotLog, Process};
use crate::trace::json_line;

const ARGUMENT: &str = "--run-as-pilot";
/// For the script's data and stack. With the program's own code, it stays under 128 MiB.
const MAX_MEMORY: usize = 100 << 20;
/// Fixed, so that how deep a script's data may nest does not depend on the user's limits.
const STACK: usize = 8 << 20;
const TIME_TO_START: Duration = Duration::from_secs(20);

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

#[derive(Serialize, Deserialize)]
enum Said {
    Started,
    Printed(String),
    Replied(Reply),
}

/// Lets this program run pilots. Call it first thing in `main`: in a pilot's process it runs the
/// pilot, and never returns.
pub fn host_pilots() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        process::exit(i32::from(serve().is_err()));
    }
    // Linux's own name for the program holds even after an upgrade has replaced the file.
    let program =
        if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { env::current_exe() };
    host_pilots_in(program.unwrap_or_default());
}

/// For a test, whose `main` is not its own: runs pilots in a `program` that calls [`host_pilots`].
pub fn host_pilots_in(program: PathBuf) {
    PROGRAM.get_or_init(|| program);
}

pub(super) struct ChildPilot {
    process: Process,
    has_started: bool,
}

impl ChildPilot {
    pub(super) fn start() -> io::Result<Self> {
        let unhosted = || io::Error::other("this program has not called `host_pilots`");
        let mut command = Command::new(PROGRAM.get().ok_or_else(unhosted)?);
        command.arg(ARGUMENT);
        Ok(Self { process: Process::spawn(command, BotLog::unheard())?, has_started: false })
    }

    pub(super) fn pid(&self) -> u32 {
        self.process.pid
    }

    /// Starting is not the pilot's doing, and can take seconds while a virus scanner looks on.
    pub(super) async fn wait_until_started(&mut self) -> io::Result<()> {
        if !self.has_started {
            let line = timeout(TIME_TO_START, self.process.output.next()).await?;
            line.ok_or_else(|| io::Error::other("its process ended before it had started"))?;
            self.has_started = true;
        }
        Ok(())
    }

    /// For a process that has died. An error if something else ended it, as a system that is short
    /// of memory does.
    pub(super) async fn ensure_not_killed(&mut self) -> io::Result<()> {
        match self.process.wind_down().await.filter(|&status| was_killed(status)) {
            Some(status) => Err(io::Error::other(format!("the system stopped it ({status})"))),
            None => Ok(()),
        }
    }

    /// `None` if the process has died, which is what a failed allocation makes it do.
    pub(super) async fn handle(&mut self, request: &Request, log: &BotLog) -> Option<Reply> {
        self.process.write(json_line(request));
        loop {
            match serde_json::from_slice(&self.process.output.next().await?).ok()? {
                Said::Started => {}
                Said::Printed(line) => log.relay(line.as_bytes()),
                Said::Replied(reply) => return Some(reply),
            }
        }
    }
}

#[cfg(unix)]
fn was_killed(status: process::ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::Signal;
    [Signal::KILL, Signal::TERM].iter().any(|signal| status.signal() == Some(signal.as_raw()))
}

#[cfg(not(unix))]
fn was_killed(_: process::ExitStatus) -> bool {
    false
}

/// The script runs on a second thread, so that this one notices at once when the parent has gone.
fn serve() -> io::Result<()> {
    limit_memory()?;
    let (requests, inbox) = mpsc::sync_channel(1);
    thread::Builder::new().stack_size(STACK).spawn(move || {
        let mut interpreter = Interpreter::new(|line| say(&Said::Printed(line.into())));
        say(&Said::Started);
        for request in inbox {
            say(&Said::Replied(interpreter.handle(request)));
        }
    })?;
    for line in io::stdin().lock().lines() {
        requests.send(serde_json::from_str(&line?)?).map_err(io::Error::other)?;
    }
    Ok(())
}

fn say(said: &Said) {
    if io::stdout().write_all(&json_line(said)).is_err() {
        process::exit(1);
    }
}

#[cfg(target_os = "linux")]
fn limit_memory() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, most) in [(Resource::Data, MAX_MEMORY as u64), (Resource::Core, 0)] {
        let most = Some(getrlimit(resource).maximum.unwrap_or(most).min(most));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    Ok(())
}

/// Other systems have no limit that can be set without `unsafe`, so a thread keeps watch.
#[cfg(not(target_os = "linux"))]
fn limit_memory() -> io::Result<()> {
    // Windows counts what a process has asked for. On macOS that figure includes gigabytes that
    // the system maps into every process.
    let used = |stats: memory_stats::MemoryStats| {
        if cfg!(windows) { stats.virtual_mem } else { stats.physical_mem }
    };
    let watch = move || {
        while memory_stats::memory_stats().is_some_and(|stats| used(stats) < MAX_MEMORY) {
            thread::sleep(Duration::from_millis(2));
        }
        process::exit(1)
    };
    thread::Builder::new().spawn(watch).map(drop)
}
