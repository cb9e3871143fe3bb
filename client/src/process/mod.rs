//! What belongs to a whole process: its runtime, terminal, signals, folders and exit status.

mod keyboard;
mod signals;
mod terminal;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use escape_protocol::printable;

pub use self::signals::interrupted;
pub use self::terminal::open_terminal;
use crate::Closed;

/// Runs a program's main task on this thread, and does not wait for stragglers afterwards.
pub fn block_on(main: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(main);
    runtime.shutdown_background();
    outcome
}

/// Prints any error. Ctrl-C, and a reader such as `head` that has seen enough, are no errors.
pub fn exit_status(outcome: anyhow::Result<()>) -> ExitCode {
    let unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(error) if !error.is::<Closed>() && !error.downcast_ref().is_some_and(unread) => {
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Where settings, saves and results are kept unless `--data` says otherwise.
pub fn default_data_dir() -> PathBuf {
    dirs::data_dir().map_or(".escape".into(), |data| data.join("escape"))
}
