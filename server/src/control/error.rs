//! Why an operation changed nothing.

use escape_protocol::control::MAX_LINE;
use escape_setup::{OptionError, SetupError};

use crate::class::ClassError;
use crate::directions::NotAHost;
use crate::tournament::TournamentError;

#[derive(Debug, thiserror::Error)]
pub(super) enum OpError {
    #[error("the line is over the limit of {MAX_LINE} bytes")]
    TooLong,
    #[error(r#"{0}; send one object a line, such as {{"op":"status"}}"#)]
    Json(#[from] serde_json::Error),
    #[error("every room is racing or empty; wait, or restart the races")]
    NothingToStart,
    #[error("the board is good, but no room is open to try it in")]
    NoRoomToTry,
    #[error("this server has no ports, and so no address to show")]
    NoPorts,
    #[error(transparent)]
    Host(#[from] NotAHost),
    #[error("reading the files failed: {0}")]
    Reading(#[from] tokio::task::JoinError),
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Class(#[from] ClassError),
    #[error(transparent)]
    Tournament(#[from] TournamentError),
}
