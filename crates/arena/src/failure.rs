//! Why a bot was dropped from a match.

use std::io;

use escape_game::{Fault, Round};
use serde::{Deserialize, Serialize};

/// Why a bot gave no more commands. It reads as a sentence after the bot's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub kind: FailureKind,
    /// The cause and the cure.
    pub message: String,
    /// For a pilot, the cause with its place in the script.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailureKind {
    /// It was a [`Contender::Broken`](crate::Contender::Broken).
    NotLoaded,
    /// This machine could not start it or keep it going, which is no fault of the bot's.
    NotRun,
    /// It ended early, or met an error.
    Crashed,
    /// It did not answer in time.
    TooSlow,
    /// A pilot went over its memory limit.
    OutOfMemory,
    /// What it wrote could not be read as answers.
    Unreadable,
}

impl Failure {
    pub(crate) fn new(kind: FailureKind, message: String) -> Self {
        Self { kind, message, fault: None }
    }

    pub(crate) fn of_pilot(kind: FailureKind, round: Round, fault: Fault) -> Self {
        let message = format!("was dropped in round {round}: {fault}");
        Self { kind, message, fault: Some(fault) }
    }

    pub(crate) fn not_loaded() -> Self {
        Self::new(FailureKind::NotLoaded, "could not be loaded".into())
    }

    pub(crate) fn not_run(error: &io::Error) -> Self {
        Self::new(FailureKind::NotRun, format!("could not be run on this machine: {error}"))
    }

    /// An error if it is the machine that failed, so that the bot is not judged by it.
    pub(crate) fn ensure_ran(&self) -> io::Result<()> {
        match self.kind {
            FailureKind::NotRun => Err(io::Error::other(format!("the bot {self}"))),
            _ => Ok(()),
        }
    }
}

/// The start of something that a bot wrote, to quote back to its author.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
