//! What a tournament plays, and how much of it there is time for.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Course, Dice, GameMode, Level};
use escape_setup::MatchOptions;

use super::error::TournamentError;
use crate::class::Schedule;

/// For reading a stage's results.
pub(super) const INTERMISSION: Duration = Duration::from_secs(10);
/// An intermission and a countdown.
const OVERHEAD: Duration = Duration::from_secs(14);
/// For a match that has no limit of its own.
const USUAL_ROUNDS: u32 = 500;

/// Rallies on the class's levels, unless the teacher has chosen a mode. Everyone races for themselves
/// and is ranked. It reads boards, so it blocks.
pub(super) fn course(mut options: MatchOptions) -> Result<Course, TournamentError> {
    let own = MatchOptions { mode: None, ..options.clone() }.load()?.course;
    // A cup's short survival would make a rally that nobody could finish.
    let is_kept = |(level, as_written): &(&Level, &Level)| {
        let has_goal = |it: &Level| it.rules().mode.goal_counts();
        !own.is_cup() || has_goal(as_written) || !has_goal(level)
    };
    options.mode = options.mode.or(Some(GameMode::Rally));
    options.teams = None;
    options.practice = false;
    let all = options.load()?.course;
    let levels = all
        .levels()
        .zip(own.levels())
        .filter(is_kept)
        .map(|(level, _)| level.clone().for_individuals());
    Course::new(all.name().into(), levels).ok_or(TournamentError::NoLevels)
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

/// One level for each stage. A longer course is cut into as many runs of levels as there are stages
/// and the seed picks one from each, so that the stages get harder and every level can come up.
pub(super) fn stage_levels(course: &Course, schedule: Schedule, seed: u64) -> Arc<Course> {
    let stages = schedule.qualifiers + 1;
    let count = course.level_count().max(stages);
    let mut dice = Dice::new(seed);
    let level = |stage: usize| {
        let run: Vec<_> = (stage * count / stages..(stage + 1) * count / stages).collect();
        course.level(dice.pick(&run)).clone()
    };
    let levels = Course::new(course.name().into(), (0..stages).map(level));
    Arc::new(levels.expect("there is always a final"))
}

/// The longest that it can take.
pub(super) fn length(schedule: Schedule, tick: Duration) -> Duration {
    (tick * schedule.rounds_per_race + OVERHEAD) * (schedule.qualifiers as u32 + 1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_level_of_the_cup_can_come_up_and_the_final_is_one_of_the_hardest() {
        let cup = course(MatchOptions::default().or_cup()).unwrap();
        let names: Vec<_> = cup.levels().map(|level| level.name().to_owned()).collect();
        assert!(cup.levels().any(|level| !level.plan(0).board().keys().is_empty()));
        assert_eq!(names.len(), 9);
        let is_even =
            |it: &Level| !it.rules().catch_up && !it.rules().double_points && it.rules().teams == 0;
        assert!(cup.levels().all(|level| is_even(level) && level.rules().max_rounds.is_none()));
        for qualifiers in 2..=5 {
            let schedule = Schedule { qualifiers, rounds_per_race: 300 };
            let mut played = BTreeSet::new();
            for seed in 0..30 {
                let stages = stage_levels(&cup, schedule, seed);
                assert!(names[6..].iter().any(|name| name == stages.level(qualifiers).name()));
                played.extend(stages.levels().map(|level| level.name().to_owned()));
            }
            assert_eq!(played, names.iter().cloned().collect());
        }
    }
}
