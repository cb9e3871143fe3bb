//! Race: everyone runs for the X once, and sooner scores more.

use super::Rules;
use crate::{Match, Plan, Player};

pub(super) const RULES: Rules = Rules {
    name: "race",
    aim: "Reach the X first",
    goal_counts: true,
    finishers_return: false,
    caught_return: true,
    open_door: false,
    opening_shield: |_| {},
    lives: |asked| asked,
    limit: |plan, _| Some(usual_limit(plan)),
    afterwards: &[],
    is_decided: |game| !game.players().iter().any(Player::is_still_in),
    score: |game, player| finish_score(game, player).map_or(0, |score| score.max(1)),
    team_score: scaled_sum,
};

pub(super) fn usual_limit(plan: &Plan) -> u32 {
    (3 * plan.board().shortest()).max(500)
}

pub(super) fn finish_score(game: &Match, player: &Player) -> Option<i64> {
    let round = player.tally.first_finish?;
    Some(
        i64::from(game.settings().points) + i64::from(player.gunnery.points) + 500
            - i64::from(round.0),
    )
}

/// A team that is a player short is scaled up, so that odd numbers are fair.
fn scaled_sum(scores: &[i64], largest_team: usize) -> i64 {
    scores.iter().sum::<i64>() * largest_team as i64 / scores.len().max(1) as i64
}
