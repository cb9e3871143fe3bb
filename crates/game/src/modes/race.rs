//! Race: everyone runs for the X once, and sooner scores more.

use super::ModeRules;
use crate::track::Track;
use crate::{Match, Plan, Player, PlayerId, StarRule};

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Reach the X first",
    goal_counts: true,
    has_laps: false,
    distance_wins: false,
    rounds_away: Some(14),
    open_door: false,
    needs_spawn_spot: false,
    star_rule: StarRule::Hunt,
    combat: None,
    track: |plan| Track::plain(plan.board()),
    opening_shield: |_| {},
    lives: |asked| asked,
    limit: |plan, _| Some(usual_limit(plan)),
    afterwards: &[],
    is_decided: |game| !game.players().iter().any(Player::is_still_in),
    score: |game, player| finish_score(game, player).map_or(0, |score| score.max(1)),
    tie_break: earliness,
    team_score: scaled_sum,
};

pub(super) fn usual_limit(plan: &Plan) -> u32 {
    (3 * plan.board().shortest()).max(500)
}

pub(super) fn finish_score(game: &Match, player: &Player) -> Option<i64> {
    let round = player.tally.first_finish?;
    let points = i64::from(game.rules().points) + i64::from(player.gunnery.points);
    Some(points + 500 - i64::from(round.0))
}

/// Very late finishes all score 1, but the earlier one still places higher.
fn earliness(game: &Match, id: PlayerId) -> i64 {
    game.player(id).tally.first_finish.map_or(i64::MIN, |round| -i64::from(round.0))
}

/// A team that is a player short is scaled up, so that odd numbers are fair.
fn scaled_sum(scores: &[i64], largest_team: usize) -> i64 {
    scores.iter().sum::<i64>() * largest_team as i64 / scores.len().max(1) as i64
}
