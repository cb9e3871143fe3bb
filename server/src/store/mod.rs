//! Classes and their results in SQLite, written off the tick path.

mod archive;
mod batch;
mod ledger;
mod query;
mod records;
mod saved;
mod schema;
mod totals;
mod traces;
mod warning;

pub(crate) use self::archive::Archive;
pub use self::archive::Unstored;
pub(crate) use self::batch::Batch;
pub(crate) use self::ledger::Ledger;
pub use self::query::{Class, Results, Row, Standing, StoredTournament, standings};
pub(crate) use self::records::{
    ClassKey, RaceKey, RaceRecord, Score, Stop, StudentRecord, TournamentRecord,
};
pub(crate) use self::saved::{RESUMABLE_SECONDS, SavedClass};
pub use self::totals::Total;
pub(crate) use self::totals::{Ranked, TieBreak, rank};
