//! What a tournament plays, and how much of it there is time for.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Course, GameMode, Level, Schedule};
use escape_setup::MatchOptions;

use super::error::TournamentError;

/// For reading a stage's results.
pub(super) const INTERMISSION: Duration = Duration::from_secs(8);
/// An intermission and a countdown.
const OVERHEAD: Duration = Duration::from_secs(12);
const MAX_STAGES: usize = 6;
/// For a match that has no limit of its own.
const USUAL_ROUNDS: u32 = 500;

/// Rallies on the class's levels, unless the teacher has chosen a mode. Everyone races for themselves
/// and is ranked. It reads boards, so it blocks.
pub(super) fn course(mut options: MatchOptions) -> Result<Arc<Course>, TournamentError> {
    options.mode = options.mode.or(Some(GameMode::Rally));
    options.teams = None;
    options.practice = false;
    let all = options.load()?.course;
    // Not every client can show keys, and in a tournament nobody can be left to sit a level out.
    let suits = |level: &&Level| !all.is_cup() || !level.has_keys();
    let levels = all.levels().filter(suits).take(MAX_STAGES).filter_map(ranked);
    Course::new(all.name().into(), levels).map(Arc::new).ok_or(TournamentError::NoLevels)
}

/// A script's level may ask for practice or teams, and a heat must give places to each runner.
fn ranked(level: &Level) -> Option<Level> {
    let mut rules = level.rules().clone();
    rules.practice = false;
    rules.teams = 0;
    let ranked = Level::with_rules(level.name().into(), level.ground().clone(), rules).ok()?;
    Some(ranked.with_teaching(level.teaching().map(String::from)))
}

pub(super) fn schedule(
    course: &Course,
    entrants: usize,
    minutes: u32,
    tick: Duration,
) -> Result<Schedule, TournamentError> {
    let in_rounds =
        |time: Duration| (time.as_millis() / tick.as_millis()).min(u32::MAX.into()) as u32;
    let plans: Vec<_> = course.levels().map(|level| level.plan(0)).collect();
    let shortest = plans.iter().map(|plan| 2 * plan.board().shortest()).max();
    let full = plans.iter().map(|plan| plan.round_limit(2).unwrap_or(USUAL_ROUNDS)).max();
    let time = in_rounds(Duration::from_secs(60) * minutes);
    let lengths = (shortest.unwrap_or(1), full.unwrap_or(1));
    Schedule::fitting(entrants, time, in_rounds(OVERHEAD), lengths).ok_or(TournamentError::TooShort)
}

/// The longest that it can take.
pub(super) fn length(schedule: Schedule, tick: Duration) -> Duration {
    (tick * schedule.rounds_per_race + OVERHEAD) * (schedule.qualifiers as u32 + 1)
}
