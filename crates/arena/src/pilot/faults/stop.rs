//! Why a script was stopped, and where.

use escape_game::Fault;
use rhai::Position;
use serde::{Deserialize, Serialize};

use crate::FailureKind;
use crate::pilot::engine::MAX_TIME;

const MAX_MESSAGE_CHARS: usize = 400;

#[derive(Serialize, Deserialize)]
pub(in crate::pilot) struct Stop {
    pub(in crate::pilot) kind: FailureKind,
    line: usize,
    column: usize,
    message: String,
}

impl Stop {
    /// At no particular place in the script.
    pub(in crate::pilot) fn new(kind: FailureKind, message: impl AsRef<str>) -> Self {
        let message = message.as_ref().chars().take(MAX_MESSAGE_CHARS).collect();
        Self { kind, line: 1, column: 1, message }
    }

    pub(super) fn mistake(position: Position, message: impl AsRef<str>) -> Self {
        Self::new(FailureKind::Crashed, message).at(position)
    }

    pub(super) fn at(self, position: Position) -> Self {
        Self {
            line: position.line().unwrap_or(1),
            column: position.position().unwrap_or(1),
            ..self
        }
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(in crate::pilot) fn into_fault(self) -> Fault {
        Fault::new(self.line, self.column, self.message)
    }
}

pub(in crate::pilot) fn out_of_memory() -> Stop {
    Stop::new(FailureKind::OutOfMemory, "over the memory limit; keep less data")
}

pub(in crate::pilot) fn out_of_time() -> Stop {
    Stop::new(FailureKind::TooSlow, format!("over {MAX_TIME:?} in one round; sort and search less"))
}
