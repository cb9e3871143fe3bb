//! Estimates the mark of a student's pilot, on the scale that homework is marked on.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Instant;

use escape_arena::{Contender, Failure, Pilot};
use escape_game::Fault;
use escape_grade::{Marked, Marker, Race, Terms};
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::queue::TIME_LIMIT;

/// What came of running a pilot.
pub(crate) enum Attempt {
    Unstarted(Fault),
    OutOfTime,
    Marked(Marked),
}

impl Attempt {
    /// What stopped it, before its first race or in one.
    pub(crate) fn fault(&self) -> Option<Fault> {
        // A pilot that ran out of memory or time has no line to blame.
        let fault =
            |it: &Failure| it.fault.clone().unwrap_or_else(|| Fault::new(1, 1, &it.message));
        match self {
            Self::Unstarted(fault) => Some(fault.clone()),
            Self::OutOfTime => None,
            Self::Marked(marked) => marked.worst().and_then(Race::failure).map(fault),
        }
    }
}

/// Blocks until the pilot has played every race, or until `stop` is cancelled.
pub(crate) fn attempt(source: &str, stop: CancellationToken) -> Result<Attempt, WorkshopError> {
    let pilot = match Pilot::compile("pilot".into(), source.as_bytes()) {
        Ok(pilot) => Contender::Pilot(Arc::new(pilot)),
        Err(fault) => return Ok(Attempt::Unstarted(fault)),
    };
    let (setup, races) = Terms::default().load_for_estimate().map_err(io::Error::other)?;
    let mark = |races| {
        let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots.clone())?;
        marker.cancel = stop.clone();
        marker.mark(&pilot)
    };
    // A pilot that searches would run out of time, so it gets a rougher estimate.
    let began = Instant::now();
    let is_quick = mark(1).is_ok() && began.elapsed() * races as u32 <= TIME_LIMIT / 2;
    match mark(if is_quick { races } else { setup.course.level_count() }) {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Attempt::OutOfTime),
        marked => Ok(Attempt::Marked(marked?)),
    }
}
