//! Rosters, classes and their results in SQLite, and the totals and leagues that come of them.
//! Everything here blocks, so a server calls it only off its own thread.

mod batch;
mod gradebook;
mod history;
mod league;
mod members;
mod query;
mod random;
mod records;
mod rosters;
mod saved;
mod schema;
mod server_lock;
mod totals;
mod writer;

pub use batch::Batch;
pub use gradebook::{Gradebook, GradebookLine};
pub use history::{Attendees, BestTimes, History};
pub use league::League;
pub use members::{Member, MemberId, Roster, roster_names};
pub use query::{Class, ResultRow, Results, Standing, StoredTournament, standings};
pub use random::{new_code, new_key, new_personal_code, random_bytes};
pub use records::{ClassKey, RaceKey, RaceRecord, Score, Stop, StudentRecord, TournamentRecord};
pub use rosters::{Import, RosterError, Rosters};
pub use saved::{RESUMABLE_SECONDS, SavedClass};
pub use schema::FILE;
pub use totals::{Ranked, TieBreak, Total, rank, show_tie_breakers};
pub use writer::{Port, ResultsWriter};
