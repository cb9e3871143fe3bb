//! A bot's process, with pipes that can neither block nor fill the caller.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::BotLog;

pub(super) const MAX_LINE: usize = 64 << 10;
const UNREAD_LINES: usize = 16;
/// How long a bot may take to save its notes after the match.
const GRACE: Duration = Duration::from_millis(500);

/// Dropping it ends the process.
pub(crate) struct Process {
    /// Dropped before the child, through which Windows finds the rest.
    group: Option<group::Group>,
    child: Child,
    pub(crate) pid: u32,
    input: Option<mpsc::Sender<Vec<u8>>>,
    pub(crate) output: Lines<ChildStdout>,
    relay: AbortOnDropHandle<()>,
    _feed: AbortOnDropHandle<()>,
}

impl Process {
    /// Runs a command line. Whatever that starts ends with it.
    pub(super) fn in_shell(command_line: &str, log: Arc<BotLog>) -> io::Result<Self> {
        group::start(command_line, |shell| Self::spawn(shell, log))
    }

    /// Runs a program that starts no other. Its stderr goes to `log`.
    pub(crate) fn spawn(command: &mut Command, log: Arc<BotLog>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        let mut stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;

        let (input, mut unread) = mpsc::channel::<Vec<u8>>(UNREAD_LINES);
        let feed = tokio::spawn(async move {
            while let Some(line) = unread.recv().await
                && stdin.write_all(&line).await.is_ok()
            {}
        });
        let relay = tokio::spawn(async move {
            let mut lines = Lines::new(stderr);
            while let Some(line) = lines.next().await {
                log.relay(&line);
            }
        });
        Ok(Self {
            group: None,
            pid: child.id().ok_or(io::ErrorKind::NotFound)?,
            child,
            input: Some(input),
            output: Lines::new(stdout),
            relay: AbortOnDropHandle::new(relay),
            _feed: AbortOnDropHandle::new(feed),
        })
    }

    /// A bot that does not read loses the line, and so misses the round.
    pub(crate) fn write(&self, line: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.try_send(line);
        }
    }

    /// Closes its input and gives it a moment to exit and finish its stderr.
    pub(super) async fn wind_down(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let status = timeout(GRACE, self.child.wait()).await.ok().and_then(Result::ok);
        self.group = None;
        if !self.relay.is_finished() {
            let _ = timeout(GRACE, &mut self.relay).await;
        }
        status
    }
}

#[cfg(unix)]
mod group {
    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command, Process, Stdio, io};

    /// A process group, ended when this is dropped. Its leader only waits for our end of a pipe to
    /// close and then ends the group, which covers every way in which we can be killed.
    pub(super) struct Group {
        id: Pid,
        _leader: Child,
    }

    pub(super) fn start(
        command_line: &str,
        spawn: impl FnOnce(&mut Command) -> io::Result<Process>,
    ) -> io::Result<Process> {
        let leader = Command::new("sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let id = leader.id().and_then(|id| Pid::from_raw(id.cast_signed()));
        let group = Group { id: id.ok_or(io::ErrorKind::NotFound)?, _leader: leader };
        let mut shell = Command::new("sh");
        shell.args(["-c", command_line]).process_group(group.id.as_raw_pid());
        Ok(Process { group: Some(group), ..spawn(&mut shell)? })
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let _ = kill_process_group(self.id, Signal::KILL);
        }
    }
}

#[cfg(windows)]
mod group {
    use super::{Command, Process, io};

    /// A process and its descendants, ended when this is dropped.
    pub(super) struct Group {
        root: u32,
    }

    pub(super) fn start(
        command_line: &str,
        spawn: impl FnOnce(&mut Command) -> io::Result<Process>,
    ) -> io::Result<Process> {
        // With /S, cmd takes off the outer quotes and leaves the command's own alone.
        let quoted = format!("\"{command_line}\"");
        let process = spawn(Command::new("cmd").args(["/S", "/C"]).raw_arg(quoted))?;
        Ok(Process { group: Some(Group { root: process.pid }), ..process })
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let tree = ["/F", "/T", "/PID", &self.root.to_string()];
            let _ = std::process::Command::new("taskkill").args(tree).output();
        }
    }
}

/// Lines of any bytes, cut at [`MAX_LINE`].
pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    partial: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    fn new(reader: R) -> Self {
        Self { reader: BufReader::new(reader), partial: Vec::new() }
    }

    /// Safe to cancel. `None` once the pipe has closed.
    pub(crate) async fn next(&mut self) -> Option<Vec<u8>> {
        if !self.reader.buffer().is_empty() {
            // A flood is always ready, and would keep the other bots' answers waiting.
            yield_now().await;
        }
        let room = (MAX_LINE - self.partial.len()) as u64;
        (&mut self.reader).take(room).read_until(b'\n', &mut self.partial).await.ok()?;
        Some(std::mem::take(&mut self.partial)).filter(|line| !line.is_empty())
    }

    pub(super) fn has_partial_line(&self) -> bool {
        !self.partial.is_empty()
    }
}
