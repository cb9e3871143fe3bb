//! Pilots: Rhai scripts that run once a round. A script's last value is its move, and the map
//! `memory` is kept from round to round.

mod child;
mod engine;
mod faults;
mod helper;
mod interpreter;
mod reference;
mod running;
mod values;
mod view;

use std::io;

use escape_game::{Fault, normalise_newlines};
use escape_protocol::MAX_HAND_IN_BYTES;

pub use self::child::{host_pilots, host_pilots_in};
pub use self::helper::Helper;
pub use self::reference::{Entry, GAME_NAMES, LANGUAGE};
pub(crate) use self::running::RunningPilot;
pub use self::values::{Named, Values};
use crate::Failure;
use crate::process::{BotLog, Stopwatch};

/// A script that compiles.
pub struct Pilot {
    name: String,
    source: String,
    warnings: Vec<Fault>,
}

impl Pilot {
    /// Checks a script's text. The fault says where it goes wrong, and the outer error is this
    /// machine's.
    pub fn compile(name: String, bytes: &[u8]) -> io::Result<Result<Self, Fault>> {
        if bytes.len() > MAX_HAND_IN_BYTES {
            let limit = MAX_HAND_IN_BYTES >> 10;
            let message = format!("the pilot is over the limit of {limit} KiB; make it shorter");
            return Ok(Err(Fault::new(1, 1, message)));
        }
        // Unlike in a board, a stray byte here is nearly always in a comment, and does no harm.
        let (source, _, _) = encoding_rs::UTF_8.decode(bytes);
        let source = normalise_newlines(&source);
        // Code that is copied from a web page has no-break spaces.
        let source = source.replace('\u{a0}', " ");
        let pilot = Self { name, source, warnings: Vec::new() };
        let warnings = wait_for(async {
            let started = RunningPilot::start(&pilot, BotLog::unheard(), Stopwatch::new(None));
            started.map_err(|error| Failure::not_run(&error))?.compile().await
        })?;
        Ok(warnings.map(|warnings| Self { warnings, ..pilot }))
    }

    /// What it was called when it was compiled.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The script's text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What it has that is no error, but is hardly ever meant.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// Whether the script is only blanks and comments, so that it never moves.
    pub fn is_empty(&self) -> bool {
        engine::tokens(&self.source).len() == 1
    }
}

/// Runs `work` on a thread of its own, since the caller's may belong to a runtime already.
pub(crate) fn wait_for<T: Send>(
    work: impl Future<Output = Result<T, Failure>> + Send,
) -> io::Result<Result<T, Fault>> {
    let run = || io::Result::Ok(crate::runtime()?.block_on(work));
    let joined = std::thread::scope(|scope| {
        std::thread::Builder::new().spawn_scoped(scope, run).map(|thread| thread.join())
    })?;
    let outcome = joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    if let Err(failure) = &outcome {
        failure.ensure_ran()?;
    }
    Ok(outcome
        .map_err(|failure| failure.fault.unwrap_or_else(|| Fault::new(1, 1, failure.message))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_never_starts_is_no_fault_of_the_pilots() {
        host_pilots_in("false".into());
        let error = Pilot::compile("p".into(), b"()").err().unwrap();
        assert!(error.to_string().contains("could not be run on this machine"), "{error}");
    }
}
