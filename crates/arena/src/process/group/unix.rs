//! On Unix, a group is the system's own.

use std::io;
use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, Command};

use super::{Pipes, add_pipes};

pub(in crate::process) struct ProcessGroup {
    watchdog: Option<Watchdog>,
    first: Child,
}

/// The group's leader. It only waits for our end of a pipe to close and then ends the group,
/// which covers every way in which we can be killed.
struct Watchdog {
    id: Pid,
    _leader: Child,
}

impl ProcessGroup {
    pub(in crate::process) fn of_command_line(command_line: &str) -> io::Result<Self> {
        let watchdog = Watchdog::new()?;
        let mut shell = Command::new("sh");
        shell.args(["-c", command_line]).process_group(watchdog.id.as_raw_pid());
        Self::start(shell, Some(watchdog))
    }

    /// The program must start no other, and must end when its input does.
    pub(in crate::process) fn of_one(mut program: Command) -> io::Result<Self> {
        program.process_group(0);
        Self::start(program, None)
    }

    fn start(mut command: Command, watchdog: Option<Watchdog>) -> io::Result<Self> {
        add_pipes(&mut command);
        Ok(Self { first: command.kill_on_drop(true).spawn()?, watchdog })
    }

    pub(in crate::process) fn first_id(&self) -> Option<u32> {
        self.first.id()
    }

    pub(in crate::process) fn take_pipes(&mut self) -> Option<Pipes> {
        Some(Pipes {
            stdin: self.first.stdin.take()?,
            stdout: self.first.stdout.take()?,
            stderr: self.first.stderr.take()?,
        })
    }

    pub(in crate::process) async fn wait_for_first(&mut self) -> io::Result<ExitStatus> {
        self.first.wait().await
    }

    pub(in crate::process) fn end(&mut self) {
        self.watchdog = None;
    }
}

impl Watchdog {
    fn new() -> io::Result<Self> {
        let leader = Command::new("sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let id = leader.id().and_then(|id| Pid::from_raw(id.cast_signed()));
        Ok(Self { id: id.ok_or(io::ErrorKind::NotFound)?, _leader: leader })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = kill_process_group(self.id, Signal::KILL);
    }
}
