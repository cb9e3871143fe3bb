//! Students, lessons, results and work in SQLite, and the totals and leagues that come of them.
//! Everything here blocks, so a server calls it only off its own thread.

mod backups;
mod batch;
mod counting;
mod edits;
mod error;
mod exercises;
mod folders;
mod gradebook;
mod history;
mod homework;
mod journal;
mod keys;
mod league;
mod lessons;
mod marks;
mod marks_folder;
mod members;
mod query;
mod random;
mod records;
mod saved;
mod schema;
mod server_lock;
mod store;
mod totals;
mod work;
mod writer;

pub use batch::Batch;
pub use counting::{Grounds, Ruling, Rulings, Starter, Verdict};
pub use edits::{Doubt, Erased, Import, LessonMatch, LogEntry, Move, Restored, SeatMatch};
pub use error::StoreError;
pub use exercises::exercises_folder;
pub use gradebook::{Gradebook, GradebookLine};
pub use history::{BestTimes, History, LessonResults, Part};
pub use journal::latest_change;
pub use keys::{ClassKey, RaceKey};
pub use league::League;
pub use lessons::{Lesson, LessonName};
pub use marks::{Assignment, Mark, Marks, Override, Stamp};
pub use members::{Departure, FormerMember, Member, MemberId, Roster, Who};
pub use query::{ResultRow, Standing, StoredTournament, standings};
pub use random::{new_code, new_key, new_personal_code, random_bytes};
pub use records::{RaceRecord, Score, Stop, StudentRecord, TournamentRecord, kind_named};
pub use saved::{RESUMABLE_SECONDS, SavedClass};
pub use schema::FILE;
pub use store::{DamageCheck, Store};
pub use totals::{Ranked, TieBreak, Total, rank, show_tie_breakers};
pub use work::{
    Attempt, Author, DraftEntry, DraftKind, DraftSource, DraftVisit, HAND_INS, HandIn,
    HandInRefusal, HandedPilot, WorkFolder, note_refusal, passed_exercises, sole_names,
};
pub use writer::{Port, ResultsWriter};
