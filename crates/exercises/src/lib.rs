//! Exercises: small tasks for a bot, each with its own cases and a reason for every failure.
//!
//! An [`Exercise`] is data, read from a folder or built in. [`Exercise::check`] plays a bot on its
//! cases. Everything here blocks.

mod cases;
mod check;
mod exercise;
mod for_page;
mod goal;
mod referee;
mod shapes;
mod syllabus;
mod text;
mod vetting;

pub use check::{Outcome, Shown, sentence_of};
pub use exercise::Exercise;
pub use for_page::{pilot_fault, playback, reference};
pub use syllabus::Syllabus;
pub use vetting::Vetted;
