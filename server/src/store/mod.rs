//! Classes and their results in SQLite, written off the tick path.

mod archive;
mod batch;
mod gradebook;
mod history;
mod league;
mod ledger;
mod members;
mod query;
mod records;
mod rosters;
mod saved;
mod schema;
mod server_lock;
mod totals;
mod traces;
mod warning;

pub use self::archive::Unstored;
pub(crate) use self::archive::{Archive, STORE_PATIENCE};
pub(crate) use self::batch::Batch;
pub use self::gradebook::{Gradebook, GradebookLine};
pub(crate) use self::history::{Attendees, BestTimes, History};
pub(crate) use self::league::League;
pub(crate) use self::ledger::Ledger;
pub use self::members::{Member, Roster};
pub(crate) use self::members::{MemberId, roster_names};
pub use self::query::{Class, Results, Row, Standing, StoredTournament, standings};
pub(crate) use self::records::{
    ClassKey, RaceKey, RaceRecord, Score, Stop, StudentRecord, TournamentRecord,
};
pub use self::rosters::{Import, RosterError, Rosters};
pub(crate) use self::saved::{RESUMABLE_SECONDS, SavedClass};
pub use self::totals::Total;
pub(crate) use self::totals::{Ranked, TieBreak, rank, show_tie_breakers};
