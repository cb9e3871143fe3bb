//! All that a teacher can do to the records. Each change is one transaction and one line of the
//! log, whose words it gives back. Only erasing destroys anything.

mod assign;
mod backup;
mod erase;
mod import;
mod lessons;
mod log;
mod marks;
mod rosters;

pub use assign::{LessonMatch, SeatMatch};
pub use backup::Restored;
pub use erase::Erased;
pub use import::{Doubt, Import};
pub use log::LogEntry;
pub use rosters::Move;
