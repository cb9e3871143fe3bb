//! Estimates the mark of a student's pilot, on the scale that homework is marked on.
//!
//! A rough estimate comes first, since a whole class may ask at once and a close one takes seconds.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use escape_arena::{Contender, Failure, Pilot, Probe, Watched};
use escape_game::{Fault, Plan};
use escape_grade::{Marked, Marker, Race, Terms};
use escape_setup::Setup;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;
use super::queue::TIME_LIMIT;

/// Of each race of a rough estimate.
const ROUGH_ROUNDS: u32 = 125;
/// What a rough estimate may take, so that a class of thirty has its answers within five seconds.
const ROUGH_TIME: Duration = Duration::from_millis(200);

/// What came of running a pilot.
pub(crate) enum Estimate {
    Unstarted(Fault),
    OutOfTime,
    Marked { pilot: Arc<Pilot>, marked: Marked, per_race: Duration },
}

impl Estimate {
    /// What stopped it, before its first race or in one.
    pub(crate) fn fault(&self) -> Option<Fault> {
        // A pilot that ran out of memory or time has no line to blame.
        let fault =
            |it: &Failure| it.fault.clone().unwrap_or_else(|| Fault::new(1, 1, &it.message));
        match self {
            Self::Unstarted(fault) => Some(fault.clone()),
            Self::OutOfTime => None,
            Self::Marked { marked, .. } => marked.worst().and_then(Race::failure).map(fault),
        }
    }
}

fn load(terms: Terms) -> Result<(Setup, usize), WorkshopError> {
    Ok(terms.load_for_estimate().map_err(io::Error::other)?)
}

/// One short race on each level, or on the first for a pilot that thinks long.
/// It blocks until they are over, or until `stop` is cancelled.
pub(crate) fn rough_estimate(
    source: &str,
    stop: CancellationToken,
) -> Result<Estimate, WorkshopError> {
    let pilot = match Pilot::compile("pilot".into(), source.as_bytes())? {
        Ok(pilot) => Arc::new(pilot),
        Err(fault) => return Ok(Estimate::Unstarted(fault)),
    };
    let mut terms = Terms::default();
    terms.options.max_rounds = Some(ROUGH_ROUNDS);
    let (setup, _) = load(terms)?;
    let levels = setup.course.level_count();
    match mark(pilot.clone(), 1, &setup, stop.clone())? {
        Estimate::Marked { per_race, .. } if per_race * levels as u32 <= ROUGH_TIME => {
            mark(pilot, levels, &setup, stop)
        }
        first => Ok(first),
    }
}

/// For a pilot whose rough estimate took this long `per_race`.
pub(crate) fn close_estimate(
    pilot: Arc<Pilot>,
    per_race: Duration,
    stop: CancellationToken,
) -> Result<Estimate, WorkshopError> {
    let (setup, races) = load(Terms::default())?;
    let levels = setup.course.level_count();
    let rounds = setup.course.level(0).plan(0).round_limit(1).unwrap_or(ROUGH_ROUNDS);
    // A pilot that searches would run out of time, so it plays fewer races.
    let is_quick = per_race * races as u32 * rounds / ROUGH_ROUNDS <= TIME_LIMIT / 2;
    mark(pilot, if is_quick { races } else { levels }, &setup, stop)
}

fn mark(
    pilot: Arc<Pilot>,
    races: usize,
    setup: &Setup,
    stop: CancellationToken,
) -> Result<Estimate, WorkshopError> {
    let began = Instant::now();
    let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots.clone())?;
    marker.cancel = stop;
    match marker.mark(&Contender::Pilot(pilot.clone())) {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Estimate::OutOfTime),
        marked => Ok(Estimate::Marked {
            pilot,
            marked: marked?,
            per_race: began.elapsed() / races as u32,
        }),
    }
}

/// Plays a race of an estimate again, to see what the pilot was thinking. It goes the same way.
pub(crate) fn watch(
    pilot: Arc<Pilot>,
    plan: Plan,
    stop: CancellationToken,
) -> Result<Watched, WorkshopError> {
    let mut probe = Probe::new(Contender::Pilot(pilot))?;
    probe.cancel = stop;
    Ok(probe.play(plan, None, |_, _| true)?)
}

/// On the first level that it will be marked on.
pub(super) fn first_round(pilot: Arc<Pilot>) -> Result<Result<(), Fault>, WorkshopError> {
    let (setup, _) = load(Terms::default())?;
    Ok(pilot.dry_round(setup.course.level(0).plan(setup.seed))?.map(drop))
}
