//! What a lesson's report means to its teacher. The console and the teacher's page paint it.

mod notices;
mod questions;
mod students;

pub use self::notices::{heat_state, notices, rosters_in_order};
pub use self::questions::{Question, question};
pub use self::students::{Presence, Student, USUAL_HELP, is_on, players, students};
