//! How much of a tournament there is time for.

use escape_game::MAX_PLAYERS;
use serde::{Deserialize, Serialize};

const MAX_QUALIFIERS: u32 = 5;

/// How many qualifiers of how many rounds there is time for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Schedule {
    /// The stages before the final.
    pub(crate) qualifiers: usize,
    /// The round limit of every race.
    pub(crate) rounds_per_race: u32,
}

impl Schedule {
    /// All lengths are in rounds. A stage takes `overhead` and a race of between `shortest_race`
    /// and `full_race`. `None` if `time` is too short for any format.
    pub(crate) fn fitting(
        entrants: usize,
        time: u32,
        overhead: u32,
        (shortest_race, full_race): (u32, u32),
    ) -> Option<Self> {
        let rounds_with = |stages: u32| (time / stages).saturating_sub(overhead).min(full_race);
        let fewest = if entrants > MAX_PLAYERS { 2 } else { 1 };
        // Races are cut short only to get the two qualifiers that "most improved" compares.
        let enough = |stages| if stages > 3 { full_race } else { shortest_race.min(full_race) };
        let stages = (fewest..=MAX_QUALIFIERS + 1).rfind(|&n| rounds_with(n) >= enough(n))?;
        Some(Self { qualifiers: stages as usize - 1, rounds_per_race: rounds_with(stages) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_ends_in_time() {
        for time in (0..9000).step_by(37) {
            let schedule = Schedule::fitting(30, time, 80, (200, 500));
            assert_eq!(schedule.is_some(), time >= 280);
            let length =
                schedule.map_or(0, |s| (s.qualifiers as u32 + 1) * (s.rounds_per_race + 80));
            assert!(length <= time);
        }
        let in_1200 = Schedule::fitting(30, 1200, 80, (200, 500));
        assert_eq!(in_1200, Some(Schedule { qualifiers: 2, rounds_per_race: 320 }));
    }
}
