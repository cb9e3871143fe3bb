//! Timed: a finisher returns to the start, and the most finishes by the deadline wins.

use super::{ModeRules, race};

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Reach the X as often as you can",
    has_laps: true,
    score: |_, player| i64::from(player.tally.finishes),
    tie_break: |_, _| 0,
    ..race::RULES
};
