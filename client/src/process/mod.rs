//! What belongs to a whole process: its runtime, terminal, signals, folders and exit status.

mod keyboard;
mod signals;
mod terminal;
mod window;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use escape_protocol::{DisconnectReason, LinkError, printable};

pub use self::signals::interrupted;
pub use self::terminal::open_terminal;
use self::window::Window;
use crate::Closed;

/// Runs a whole program and prints any error, as [`exit_status`] does, or as clap does for one of
/// its own. A window that would vanish with the error waits for Enter first.
pub fn run_program(program: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    let window = Window::find();
    let status = match program().map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => {
            let _ = usage.print();
            ExitCode::from(usage.exit_code() as u8)
        }
        Err(Err(error)) => exit_status(Err(error)),
    };
    if status == ExitCode::SUCCESS {
        window.let_close();
    }
    status
}

/// Runs a program's main task on this thread, and does not wait for stragglers afterwards.
pub fn block_on(main: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    block_on_runtime(tokio::runtime::Builder::new_current_thread().enable_all().build()?, main)
}

/// As [`block_on`], on a runtime of the program's own.
pub fn block_on_runtime(
    runtime: tokio::runtime::Runtime,
    main: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<()> {
    let outcome = runtime.block_on(main);
    runtime.shutdown_background();
    outcome
}

/// Prints any error. Ctrl-C, and a reader such as `head` that has seen enough, are no errors.
pub fn exit_status(outcome: anyhow::Result<()>) -> ExitCode {
    let unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(ending) if is_end_of_class(&ending) => {
            let _ = writeln!(io::stderr(), "{ending}");
            ExitCode::SUCCESS
        }
        Err(error) if !error.is::<Closed>() && !error.downcast_ref().is_some_and(unread) => {
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whether a session ended only because its class did, which is no failure.
pub fn is_end_of_class(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(LinkError::Goodbye(reason)) if reason.is_end_of_class())
        || error.downcast_ref().is_some_and(|reason: &DisconnectReason| reason.is_end_of_class())
}

/// Where settings, saves and results are kept unless `--data` says otherwise.
pub fn default_data_dir() -> PathBuf {
    dirs::data_dir().map_or(".escape".into(), |data| data.join("escape"))
}
