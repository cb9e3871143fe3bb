//! One attempt at a campaign level: no shield, no return and no limit.

use super::{Rules, race};
use crate::State;

pub(super) const RULES: Rules = Rules {
    name: "solo",
    aim: "Reach the X",
    caught_return: false,
    opening_shield: |player| player.state = State::Racing,
    lives: |_| None,
    limit: |_, _| None,
    score: |game, player| race::finish_score(game, player).unwrap_or(0),
    ..race::RULES
};
