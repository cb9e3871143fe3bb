//! Runs a student's pilot on the teacher's levels.

use std::io::ErrorKind;
use std::sync::Arc;

use escape_arena::{Arena, Contender, Failure, Listener, Pilot, Played};
use escape_game::{Course, Fault, Level, Match, Plan, PlayerId};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::error::WorkshopError;

const MAX_LEVELS: usize = 16;
const MAX_ROUNDS: u32 = 1000;
const MAX_PRINTED_LINES: usize = 100;
/// Every attempt has the same dice, so that what changes is the pilot's doing.
const SEED: u64 = 0;

/// What came of running a pilot.
#[derive(Default)]
pub(crate) struct Attempt {
    /// One for each level, as far as it got.
    pub(crate) races: Vec<Played>,
    /// What stopped it, in the last of the races or before the first.
    pub(crate) fault: Option<Fault>,
    pub(crate) ran_out_of_time: bool,
    pub(crate) printed: Vec<String>,
}

/// Blocks until the pilot has played every level or has failed, or until `stop` is cancelled.
pub(crate) fn attempt(
    source: &str,
    course: &Course,
    stop: CancellationToken,
) -> Result<Attempt, WorkshopError> {
    let mut attempt = Attempt::default();
    let pilot = match Pilot::compile("pilot".into(), source.as_bytes()) {
        Ok(pilot) => Contender::Pilot(Arc::new(pilot)),
        Err(fault) => return Ok(Attempt { fault: Some(fault), ..attempt }),
    };
    let printed = Arc::new(Mutex::new(Vec::new()));
    let mut arena = Arena::new(vec![pilot], Vec::new(), &keep_in(printed.clone()))
        .expect("one pilot is within the limit on players");
    arena.cancel = stop;

    for level in course.levels().take(MAX_LEVELS) {
        let race = match arena.play_one(bounded(level)?) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                attempt.ran_out_of_time = true;
                break;
            }
            played => played?,
        };
        attempt.fault = race.failures.get(&PlayerId(0)).map(fault);
        attempt.races.push(race);
        if attempt.fault.is_some() {
            break;
        }
    }
    attempt.printed = std::mem::take(&mut printed.lock());
    Ok(attempt)
}

/// A pilot that ran out of memory or time has no line to blame.
fn fault(failure: &Failure) -> Fault {
    failure.fault.clone().unwrap_or_else(|| Fault::new(1, 1, &failure.message))
}

fn keep_in(printed: Arc<Mutex<Vec<String>>>) -> Listener {
    Arc::new(move |line| {
        let mut printed = printed.lock();
        if printed.len() < MAX_PRINTED_LINES {
            printed.push(line.to_owned());
        }
    })
}

/// The level for one player, with an end even if its mode has none.
fn bounded(level: &Level) -> Result<Plan, WorkshopError> {
    let limit = Match::new(level.plan(SEED), []).round_limit();
    let mut rules = level.rules().clone();
    rules.teams = 0;
    if limit.is_none_or(|limit| limit > MAX_ROUNDS) {
        rules.max_rounds = Some(MAX_ROUNDS);
    }
    Ok(Level::new(String::new(), level.ground().clone(), rules)?.plan(SEED))
}
