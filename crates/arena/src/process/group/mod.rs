//! A process and all that it starts, which end together: when they are told to, when their
//! [`ProcessGroup`] is dropped, and when this program is killed.
//!
//! They are kept away from the user's terminal, or Ctrl-C would look like a crash of theirs.

#[cfg(any(windows, test))]
mod cmd;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::Stdio;

use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

#[cfg(unix)]
pub(super) use self::unix::ProcessGroup;
#[cfg(windows)]
pub(super) use self::windows::ProcessGroup;

/// Our ends of the first process's standard streams.
pub(super) struct Pipes {
    pub(super) stdin: ChildStdin,
    pub(super) stdout: ChildStdout,
    pub(super) stderr: ChildStderr,
}

fn add_pipes(command: &mut Command) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
}
