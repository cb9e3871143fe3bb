//! The answer to an operation.

use serde::{Deserialize, Serialize};

use super::report::ClassReport;
use crate::printable;

/// What the server says, apart from the trace's events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Reply {
    /// Answers `status`.
    Status(Box<ClassReport>),
    /// The operation was carried out.
    Ok {
        /// What happened.
        message: String,
    },
    /// Nothing was changed.
    Error {
        /// The cause and the cure.
        message: String,
    },
    /// Answers `report`.
    Report(Box<ClassReport>),
}

impl Reply {
    pub fn ok(message: &str) -> Self {
        Self::Ok { message: one_line(message) }
    }

    pub fn error(message: &str) -> Self {
        Self::Error { message: one_line(message) }
    }
}

/// Safe to show, as a [`Text`](crate::Text) is, but long enough to name a whole class's files.
fn one_line(message: &str) -> String {
    printable(message).replace('\n', "; ").replace('\t', " ")
}
