//! Why the workshop did not do what a student asked.

use escape_game::{Fault, PlanError};
use escape_protocol::{DisconnectReason, MAX_HAND_IN_BYTES};
use escape_store::HandInRefusal;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkshopError {
    #[error("The workshop is closed. Ask the teacher to open it.")]
    Closed,
    #[error("The teacher has frozen the class. Wait for them.")]
    Frozen,
    #[error(transparent)]
    NotAdmitted(#[from] DisconnectReason),
    #[error("That is over the limit of {} KiB. Make it smaller.", MAX_HAND_IN_BYTES >> 10)]
    TooLarge,
    #[error(
        "The workshop takes boards of up to {rows} rows, {cols} columns and {spawns} spawn spots."
    )]
    BoardTooLarge { rows: usize, cols: usize, spawns: usize },
    #[error("The route is too long to rate here. You can still play it, and hand it in.")]
    TooLongToRate,
    #[error("There is a fault at {0}.")]
    Faulty(#[from] Fault),
    #[error(
        "That file is not a board. Open one that Save has made, or that your teacher gave you."
    )]
    NotABoard,
    #[error("It crashes in its first round, at {0}.")]
    Crashes(Fault),
    #[error("That exercise has gone. Reload the page.")]
    NoSuchExercise,
    #[error("It cannot be played: {0}.")]
    Unplayable(#[from] PlanError),
    #[error("The server no longer has that run. Press Run again.")]
    NoSuchRun,
    #[error("Your last request is still waiting. Try again when it is done.")]
    AlreadyWaiting,
    #[error("The server is busy. Try again.")]
    GaveWay,
    #[error("Too many students are waiting. Try again in a minute.")]
    Crowded,
    #[error(transparent)]
    Refused(#[from] HandInRefusal),
    #[error("The server cannot store that just now. Save it to a file, and tell the teacher.")]
    Unstored,
    #[error("The server could not store this run, so your teacher will not see it. Run it again.")]
    AttemptUnstored,
    #[error("This server has no data folder, so it cannot keep hand-ins.")]
    NoFolder,
    #[error("The server cannot keep your draft just now. Save it to a file, to be safe.")]
    DraftUnkept,
    #[error("The server cannot read your drafts just now. Try again in a moment.")]
    DraftsUnread,
    #[error("The server failed at that: {0}. Tell the teacher.")]
    Failed(#[from] std::io::Error),
}
