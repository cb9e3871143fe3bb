//! Writing a class's results and traces to disk, off the tick path.

mod queue;
mod traces;
mod warning;

pub(crate) use self::queue::Archive;
pub use self::queue::Unstored;
