//! A game is written in the oldest format that can hold it, so that its bytes never change.

use escape_game::{GameMode, Match, Plan, Ranking, Recording};

use super::results::Results;

pub(super) const FIRST: u32 = 1;
/// Adds the rally, the score attack, keys, decoys and place points.
const WITH_RALLIES: u32 = 2;
/// Places last those who never moved or who left, parts teams by distance, and adds catch-up,
/// double points and the checkpoint gap.
pub(super) const NEWEST: u32 = 3;

/// As far as it can be told before the game is played.
pub(super) fn of_plan(plan: &Plan) -> u32 {
    let rules = plan.rules();
    let is_classic = !matches!(rules.mode, GameMode::Rally | GameMode::ScoreAttack)
        && !rules.decoys
        && plan.board().keys_needed() == 0;
    if rules.catch_up || rules.double_points || rules.checkpoint_gap.is_some() {
        NEWEST
    } else if is_classic {
        FIRST
    } else {
        WITH_RALLIES
    }
}

pub(super) fn of_recording(recording: &Recording) -> u32 {
    let game = recording.replay(|_| ());
    let outcome = |game: &Match| (Results::of(game), game.team_placings());
    let played = game.is_over().then(|| outcome(&game));
    let older = of_plan(&recording.plan);
    let in_older = outcome(&game.with_ranking(ranking_in(older)));
    if played.is_none_or(|played| played == in_older) { older } else { NEWEST }
}

pub(super) fn ranking_in(format: u32) -> Ranking {
    if format < NEWEST { Ranking::ByScore } else { Ranking::IdleLast }
}
