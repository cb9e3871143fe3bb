//! A bot's process, with pipes that can neither block nor fill the caller.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::voice::Voice;

pub(super) const MAX_LINE: usize = 64 << 10;
const UNREAD_LINES: usize = 16;
/// How long a bot may take to save its notes after the match.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    group: Option<u32>,
    input: Option<mpsc::Sender<Vec<u8>>>,
    pub(super) output: Lines<ChildStdout>,
    drain: AbortOnDropHandle<()>,
    _feed: AbortOnDropHandle<()>,
}

impl Process {
    pub(super) fn spawn(command: &str, voice: Arc<Voice>) -> io::Result<Self> {
        let mut shell = shell(command);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = shell.kill_on_drop(true).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;

        let (input, mut unread) = mpsc::channel::<Vec<u8>>(UNREAD_LINES);
        let feed = tokio::spawn(async move {
            while let Some(line) = unread.recv().await
                && stdin.write_all(&line).await.is_ok()
            {}
        });
        let drain = tokio::spawn(async move {
            let mut lines = Lines::new(stderr);
            while let Some(line) = lines.next().await {
                voice.relay(&line);
            }
        });
        Ok(Self {
            group: child.id(),
            child,
            input: Some(input),
            output: Lines::new(stdout),
            drain: AbortOnDropHandle::new(drain),
            _feed: AbortOnDropHandle::new(feed),
        })
    }

    /// A bot that does not read loses the line, and so misses the round.
    pub(super) fn write(&self, line: Vec<u8>) {
        if let Some(input) = &self.input {
            let _ = input.try_send(line);
        }
    }

    /// Closes its input and gives it a moment to exit and finish its stderr.
    pub(super) async fn wind_down(&mut self) -> Option<std::process::ExitStatus> {
        self.input = None;
        let status = timeout(GRACE, self.child.wait()).await.ok().and_then(Result::ok);
        self.end_group();
        if !self.drain.is_finished() {
            let _ = timeout(GRACE, &mut self.drain).await;
        }
        status
    }

    fn end_group(&mut self) {
        if let Some(group) = self.group.take() {
            kill_group(group);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end_group();
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

#[cfg(windows)]
fn kill_group(leader: u32) {
    let tree = ["/F", "/T", "/PID", &leader.to_string()];
    let _ = std::process::Command::new("taskkill").args(tree).output();
}

/// Lines of any bytes, cut at [`MAX_LINE`].
pub(super) struct Lines<R> {
    reader: BufReader<R>,
    partial: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    fn new(reader: R) -> Self {
        Self { reader: BufReader::new(reader), partial: Vec::new() }
    }

    /// Safe to cancel. `None` once the pipe has closed.
    pub(super) async fn next(&mut self) -> Option<Vec<u8>> {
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
