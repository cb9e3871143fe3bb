//! Rally: a timed match with a wide start and checkpoints, ranked by laps and then by distance.

use super::{ModeRules, timed};
use crate::Match;
use crate::track::Track;

/// A minute.
const ROUNDS: u32 = 400;

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Run laps to the X; every step counts",
    distance_wins: true,
    rounds_away: Some(5),
    track: Track::wide,
    limit: |plan, _| Some(ROUNDS.max(2 * plan.board().shortest())),
    afterwards: &[Match::pass_checkpoints],
    tie_break: Match::nearness,
    ..timed::RULES
};
