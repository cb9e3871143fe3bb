//! Items of the first release whose work has moved elsewhere.

use std::time::Duration;

use escape_game::Match;
use escape_protocol::Snapshot;

/// A match with nothing hidden, with each player's index as their seat.
#[deprecated = "use `escape_arena::scene::spectate`"]
pub fn spectate(game: &Match, title: &str, tick: Duration) -> Snapshot {
    escape_arena::scene::spectate(game, title, tick).snapshot
}

/// Opening a SQLite file of ours, which is now `escape_sqlite`'s job.
pub mod database {
    use std::path::{Path, PathBuf};

    use escape_sqlite::DatabaseError as Cause;
    use rusqlite::Connection;

    /// Why a database cannot be used, with the cure.
    #[derive(Debug, thiserror::Error)]
    #[non_exhaustive]
    pub enum DatabaseError {
        /// It is no database, or fails SQLite's check.
        #[error("{}", Cause::Damaged(.0.clone()))]
        Damaged(PathBuf),
        /// A later release wrote it.
        #[error("{}", Cause::Newer(.0.clone()))]
        Newer(PathBuf),
        /// The system or SQLite gave this other reason.
        #[error("{}", Cause::Unusable(.0.clone(), .1.clone()))]
        Unusable(PathBuf, String),
    }

    impl DatabaseError {
        /// What `error` means for the database at `path`.
        pub fn new(path: &Path, error: &rusqlite::Error) -> Self {
            Self::from_cause(path, Cause::new(path, error))
        }

        pub(crate) fn from_cause(path: &Path, cause: Cause) -> Self {
            match cause {
                Cause::Damaged(path) => Self::Damaged(path),
                Cause::Newer(path) => Self::Newer(path),
                Cause::Unusable(path, reason) => Self::Unusable(path, reason),
                _ => Self::Unusable(path.into(), "another program holds it".into()),
            }
        }
    }

    /// Opens or creates a database and brings it up to date.
    #[deprecated = "use `escape_sqlite::open`"]
    pub fn open(path: &Path, schema: &[&str]) -> Result<Connection, DatabaseError> {
        escape_sqlite::open(path, schema).map_err(|cause| DatabaseError::from_cause(path, cause))
    }

    /// Seconds since 1970, as times are stored.
    #[deprecated = "use `escape_sqlite::timestamp`"]
    pub fn timestamp() -> i64 {
        escape_sqlite::timestamp()
    }
}
