//! Why a tournament cannot be begun or changed.

use std::path::PathBuf;

use escape_setup::SetupError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TournamentError {
    #[error("there is no tournament")]
    None,
    #[error("a tournament is under way; `cancel` it first")]
    UnderWay,
    #[error("there is no heat {heat}; they are numbered 1 to {count}")]
    NoSuchHeat { heat: usize, count: usize },
    #[error("the tournament was closed early, so no heat can be run again")]
    Closed,
    #[error("a tournament needs two players or bots at least.{left_out}")]
    TooFewEntrants { left_out: String },
    #[error("that is too short for one race on these boards; allow more minutes")]
    TooShort,
    #[error("none of these levels suits a tournament; choose another board or script")]
    NoLevels,
    #[error("its heats need {needed} rooms at once; start the server with --max-rooms {needed}")]
    TooFewRooms { needed: usize },
    #[error("{} must hold 1 to {most} bots, such as .rhai files", download.display())]
    NoBots { download: PathBuf, most: usize },
    #[error(transparent)]
    Download(#[from] escape_grade::DownloadError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("reading its files failed: {0}")]
    Reading(#[from] tokio::task::JoinError),
}
