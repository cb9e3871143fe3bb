//! What a teacher can do to the records, with or without a server. The command line and the
//! teacher's page both call it, and hold no rule of their own.
//!
//! [`Operation`] is the list. [`Records::question`] says what one would lose, and
//! [`Records::carry_out`] does it. Everything here blocks.

mod assignments;
mod erasing;
pub mod export;
pub mod handed_in;
mod import;
pub mod markbook;
pub mod marking;
mod operations;
mod progress;
mod racing;
mod records;
mod slips;
pub mod tables;

pub use import::{Answer, Import, Preview};
pub use operations::{Done, Operation};
pub use progress::{Effort, Progress, ProgressLine};
pub use racing::race_alone;
pub use records::{Listener, Records};
pub use slips::slips;
