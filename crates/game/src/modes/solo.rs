//! One attempt at a campaign level: no shield, no return and no limit.

use super::{ModeRules, race};
use crate::{StarRule, Status};

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Reach the X",
    rounds_away: None,
    star_rule: StarRule::Wander,
    opening_shield: |player| player.status = Status::Racing,
    lives: |_| None,
    limit: |_, _| None,
    score: |game, player| race::finish_score(game, player).unwrap_or(0),
    ..race::RULES
};
