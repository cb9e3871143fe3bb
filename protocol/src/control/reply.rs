//! The answer to an operation.

use serde::{Deserialize, Serialize};

use super::report::ClassReport;
use crate::Text;

/// What the server says, apart from the trace's events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Reply {
    /// Answers `status`.
    Status(Box<ClassReport>),
    /// The operation was carried out.
    Ok {
        /// What happened.
        message: Text,
    },
    /// Nothing was changed.
    Error {
        /// The cause and the cure.
        message: Text,
    },
    /// Answers `report`.
    Report(Box<ClassReport>),
}
