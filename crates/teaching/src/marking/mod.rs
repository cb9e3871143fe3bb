//! Marking a class's work into a folder of marks.

mod owners;
mod playing;
mod run;

pub use self::run::{Marked, Marking, Outcome, Prepared};
