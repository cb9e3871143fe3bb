//! The workshop, where students do exercises, and make boards and pilots and hand them in.
//!
//! Whatever a student's work needs of the CPU waits in a queue and runs on a
//! thread of its own, so that no round waits for it.

mod boards;
mod error;
mod pilots;
mod queue;
mod service;
#[cfg(test)]
mod tests;

pub(crate) use self::boards::{inspect, level, open, rate};
pub(crate) use self::error::WorkshopError;
pub(crate) use self::pilots::{Estimate, close_estimate, rough_estimate, watch};
pub(crate) use self::queue::JobKind;
pub(crate) use self::service::{Checked, Workshop};
