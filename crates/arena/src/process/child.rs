//! A bot's process, with pipes that can neither block nor fill the caller.

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdout, Command};
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::BotLog;
use super::group::{Pipes, ProcessGroup};

pub(crate) const MAX_LINE: usize = 64 << 10;
const UNREAD_LINES: usize = 16;
/// How long a bot may take to save its notes after the match.
const GRACE: Duration = Duration::from_millis(500);

/// Dropping it ends the process.
pub(crate) struct Process {
    group: ProcessGroup,
    pub(crate) pid: u32,
    input: Option<mpsc::Sender<Vec<u8>>>,
    pub(crate) output: Lines<ChildStdout>,
    relay: AbortOnDropHandle<()>,
    _feed: AbortOnDropHandle<()>,
}

impl Process {
    /// Runs a command line. Whatever that starts ends with it.
    pub(crate) fn in_shell(command_line: &str, log: Arc<BotLog>) -> io::Result<Self> {
        Self::attend(ProcessGroup::of_command_line(command_line)?, log)
    }

    /// Runs a program that starts no other, and that ends when its input does.
    pub(crate) fn spawn(program: Command, log: Arc<BotLog>) -> io::Result<Self> {
        Self::attend(ProcessGroup::of_one(program)?, log)
    }

    /// Its stderr goes to `log`.
    fn attend(mut group: ProcessGroup, log: Arc<BotLog>) -> io::Result<Self> {
        let Pipes { mut stdin, stdout, stderr } =
            group.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;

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
            pid: group.first_id().ok_or(io::ErrorKind::NotFound)?,
            group,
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
    pub(crate) async fn wind_down(&mut self) -> Option<ExitStatus> {
        self.input = None;
        let status = timeout(GRACE, self.group.wait_for_first()).await.ok().and_then(Result::ok);
        self.group.end();
        if !self.relay.is_finished() {
            let _ = timeout(GRACE, &mut self.relay).await;
        }
        status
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

    pub(crate) fn has_partial_line(&self) -> bool {
        !self.partial.is_empty()
    }
}
