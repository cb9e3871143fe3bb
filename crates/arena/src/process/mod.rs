//! The process of a program or a pilot: starting and ending it, timing it, and what it prints.

mod child;
mod group;
mod log;
mod stopwatch;

pub(crate) use self::child::{MAX_LINE, Process};
pub use self::log::Listener;
pub(crate) use self::log::{BotLog, Mistake};
pub(crate) use self::stopwatch::{Overrun, Stopwatch};
