//! Why the store changed nothing, with the cure.

use std::path::PathBuf;

use escape_protocol::{Name, Text};
use escape_roster::{MAX_PEOPLE, Namesakes};
use escape_sqlite::DatabaseError;

pub(crate) const MAX_TITLE_LENGTH: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("nothing is stored in {0}; give the same --data as the server has")]
    NoData(PathBuf),
    #[error(
        "there is no roster called {name} in {}; `escape roster list` shows those there are, and \
         `escape roster import` makes one",
        .data.display()
    )]
    NoRoster { name: Text, data: PathBuf },
    #[error("a roster's name is 1 to {MAX_TITLE_LENGTH} visible characters, such as period3")]
    BadName,
    #[error("a title is at most {MAX_TITLE_LENGTH} visible characters; shorten it")]
    BadTitle,
    #[error(
        "nobody on the roster is {0}; give an id or a name that `escape roster list NAME` shows"
    )]
    NoStudent(Text),
    #[error(
        "{0} could be more than one student; give the name on screen that `escape roster list NAME` shows"
    )]
    SeveralStudents(Text),
    #[error("that student is no longer on the roster")]
    Gone,
    #[error("{0} is on the roster already; give a namesake an id of their own")]
    AlreadyListed(Text),
    #[error("the id {id} is {owner}'s; give another")]
    IdTaken { id: Text, owner: Text },
    #[error("another student is {0} on screen; choose another name")]
    NameTaken(Name),
    #[error("both are the same student; name two")]
    SameStudent,
    #[error("the roster would have more than {MAX_PEOPLE} students; make one for each class")]
    TooManyStudents,
    #[error("the list or the roster changed while you were being asked; import the list again")]
    Unanswered,
    #[error("there is no lesson {0}; `escape lesson list` shows them")]
    NoLesson(Text),
    #[error("that lesson has no race {0}; `escape results --races` shows the numbers")]
    NoRace(i64),
    #[error("race {0} was in a room that a student opened, so it cannot count")]
    OwnRoom(i64),
    #[error("nobody in that lesson is {0}; `escape results --totals --csv` has names and numbers")]
    NoSeat(Text),
    #[error("several in that lesson are {0}; give the number from `escape results --totals --csv`")]
    SeveralSeats(Text),
    #[error("that lesson has no roster; `escape lesson assign` gives it one")]
    LessonWithoutRoster,
    #[error("that lesson has a roster; `escape roster merge` merges its students")]
    LessonWithRoster,
    #[error("{0} was not absent from that lesson, so there is nothing to excuse")]
    NotAbsent(Text),
    #[error("a running server is using these records; end its lesson or stop it first")]
    InUse,
    #[error("there is no such change to undo; the log lists them")]
    NothingToUndo,
    #[error("change {0} is undone already")]
    AlreadyUndone(i64),
    #[error("change {0} cannot be undone, since it erased or restored")]
    Final(i64),
    #[error("a later change builds on change {0}; find it in the log, and undo that first")]
    Superseded(i64),
    #[error("students whom change {0} added have records since; remove them one by one")]
    SettledIn(i64),
    #[error("{0} is not a backup; give one that Escape! made")]
    NotABackup(PathBuf),
    #[error("{0} exists and is not a backup, so it was left as it is; choose another name")]
    NotOurs(PathBuf),
    #[error("{0}: {1}. Check the disk's space and permissions, and close the file if it is open")]
    File(PathBuf, std::io::Error),
    #[error(transparent)]
    Namesakes(#[from] Namesakes),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

/// A refusal, or SQLite's error before it is put into words.
pub(crate) enum Failure {
    Refused(StoreError),
    Sqlite(rusqlite::Error),
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Refused(error)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}
