//! Timed: a finisher returns to the start, and the most finishes by the deadline wins.

use super::{Rules, race};

pub(super) const RULES: Rules = Rules {
    name: "timed",
    aim: "Reach the X as often as you can",
    finishers_return: true,
    score: |_, player| i64::from(player.tally.finishes),
    ..race::RULES
};
