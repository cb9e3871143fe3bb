//! Rosters, classes and their results in SQLite, and the totals and leagues that come of them.
//! Everything here blocks, so a server calls it only off its own thread.

mod author;
mod batch;
mod drafts;
mod gradebook;
mod hand_ins;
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

pub use author::Author;
pub use batch::Batch;
pub use drafts::{DraftEntry, DraftVisit};
pub use gradebook::{Gradebook, GradebookLine};
pub use hand_ins::{ClassFolder, HAND_INS};
pub use history::{Attendees, BestTimes, History};
pub use league::League;
pub use members::{Member, MemberId, Roster, is_personal_code, roster_names};
pub use query::{Class, ResultRow, Results, Standing, StoredTournament, standings};
pub use random::{has_shape_of_personal_code, new_code, new_key, new_personal_code, random_bytes};
pub use records::{ClassKey, RaceKey, RaceRecord, Score, Stop, StudentRecord, TournamentRecord};
pub use rosters::{Import, RosterError, Rosters};
pub use saved::{RESUMABLE_SECONDS, SavedClass};
pub use schema::FILE;
pub use totals::{Ranked, TieBreak, Total, rank, show_tie_breakers};
pub use writer::{Port, ResultsWriter};
