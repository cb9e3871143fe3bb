//! A group as a job object, which Windows ends when our handle to it closes.

use std::io;
use std::process::ExitStatus;

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::process::Command;

use super::{Pipes, add_pipes, cmd};

/// A console without a window, which its children share. With none, each would open a window.
const CREATE_NO_WINDOW: u32 = 0x0800_0000;
/// No console at all.
const DETACHED_PROCESS: u32 = 0x0000_0008;

pub(in crate::process) struct ProcessGroup {
    job: Box<dyn ChildWrapper>,
}

impl ProcessGroup {
    pub(in crate::process) fn of_command_line(command_line: &str) -> io::Result<Self> {
        let mut shell = Command::new("cmd");
        // /D skips the user's start-up commands, whose output would be taken for the bot's. With
        // /S, cmd takes off the outer quotes and leaves the command's own alone.
        shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{}\"", cmd::translate(command_line)));
        // Python would read its pipes in the system's code page.
        shell.env("PYTHONIOENCODING", "utf-8");
        Self::start(shell, CREATE_NO_WINDOW)
    }

    /// The program must start no other.
    pub(in crate::process) fn of_one(program: Command) -> io::Result<Self> {
        Self::start(program, DETACHED_PROCESS)
    }

    fn start(mut command: Command, flags: u32) -> io::Result<Self> {
        add_pipes(&mut command);
        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(flags)).wrap(KillOnDrop).wrap(JobObject);
        Ok(Self { job: command.spawn()? })
    }

    pub(in crate::process) fn first_id(&self) -> Option<u32> {
        self.job.id()
    }

    pub(in crate::process) fn take_pipes(&mut self) -> Option<Pipes> {
        Some(Pipes {
            stdin: self.job.stdin().take()?,
            stdout: self.job.stdout().take()?,
            stderr: self.job.stderr().take()?,
        })
    }

    pub(in crate::process) async fn wait_for_first(&mut self) -> io::Result<ExitStatus> {
        self.job.inner_mut().wait().await
    }

    pub(in crate::process) fn end(&mut self) {
        let _ = self.job.start_kill();
    }
}
