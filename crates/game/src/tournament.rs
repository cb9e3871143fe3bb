//! Qualifiers in parallel heats, then a final. Everyone races every qualifier, so that nobody
//! spends the lesson knocked out.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::dice::Stream;
use crate::standings::place_of;
use crate::{Dice, MAX_PLAYERS};

const HEAT_SIZE: usize = 8;
const MAX_QUALIFIERS: u32 = 5;

/// How many qualifiers of how many rounds there is time for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// The stages before the final.
    pub qualifiers: usize,
    /// The round limit of every race.
    pub rounds_per_race: u32,
}

impl Schedule {
    /// All lengths are in rounds. A stage takes `overhead` and a race of between `shortest_race`
    /// and `full_race`. `None` if `time` is too short for any format.
    pub fn fitting(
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

/// How a heat went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeatResult {
    /// It has yet to be run.
    Pending,
    /// A score for each of the heat's players; 0 for the absent.
    Finished(Vec<i64>),
    /// It does not count.
    Void,
}

/// One race of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    /// From 0; the final's is the number of qualifiers.
    pub stage: usize,
    /// Entrants, by index. Empty in a final that is not drawn yet.
    pub players: Vec<usize>,
    /// How it went.
    pub result: HeatResult,
}

/// The draw and the results so far, as one value that can be saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    entrants: usize,
    schedule: Schedule,
    /// In stage order; the last is the final.
    heats: Vec<Heat>,
}

impl Tournament {
    /// Draws every qualifier at once, in heats whose sizes differ by one at most.
    pub fn draw(entrants: usize, schedule: Schedule, seed: u64) -> Self {
        let mut dice = Dice::on(Stream::Draw, seed);
        let mut heats = Vec::new();
        let count = entrants.div_ceil(HEAT_SIZE);
        for stage in 0..schedule.qualifiers {
            let mut order: Vec<_> = (0..entrants).collect();
            dice.shuffle(&mut order);
            heats.extend((0..count).map(|nth| {
                let players = order.iter().copied().skip(nth).step_by(count).collect();
                Heat { stage, players, result: HeatResult::Pending }
            }));
        }
        let stage = schedule.qualifiers;
        heats.push(Heat { stage, players: Vec::new(), result: HeatResult::Pending });
        let mut tournament = Self { entrants, schedule, heats };
        tournament.draw_final();
        tournament
    }

    /// How many stages there are, and how long a race is.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// Every heat in stage order; the last is the final.
    pub fn heats(&self) -> &[Heat] {
        &self.heats
    }

    /// The heats to run now: those still pending in the earliest stage that has any.
    pub fn due(&self) -> Vec<usize> {
        let pending =
            || (0..self.heats.len()).filter(|&n| self.heats[n].result == HeatResult::Pending);
        let stage = pending().next().map(|first| self.heats[first].stage);
        pending().filter(|&heat| Some(self.heats[heat].stage) == stage).collect()
    }

    /// Whether no heat is left to run.
    pub fn is_over(&self) -> bool {
        self.due().is_empty()
    }

    /// Finishes, voids or reopens a heat. A final that has not been run is drawn again.
    pub fn set_result(&mut self, heat: usize, result: HeatResult) {
        if let Some(heat) = self.heats.get_mut(heat) {
            heat.result = result;
        }
        self.draw_final();
    }

    fn draw_final(&mut self) {
        let last = self.heats.len().saturating_sub(1);
        let mut finalists = Vec::new();
        if self.due() == [last] {
            let merits = self.qualifying();
            finalists = (0..self.entrants).collect();
            finalists.sort_by_key(|&entrant| Reverse(merits[entrant]));
            // Whoever ties with the last to qualify is in as well.
            let cut = finalists.get(HEAT_SIZE - 1).map(|&entrant| merits[entrant]);
            finalists.retain(|&entrant| cut.is_none_or(|cut| merits[entrant] >= cut));
            finalists.truncate(MAX_PLAYERS);
        }
        if let Some(heat) = self.heats.last_mut().filter(|heat| heat.result == HeatResult::Pending)
        {
            heat.players = finalists;
        }
    }

    /// Each entrant's score in a stage, unless their heat does not count.
    fn scores(&self, stage: usize) -> Vec<Option<i64>> {
        let mut scores = vec![None; self.entrants];
        for heat in self.heats.iter().filter(|heat| heat.stage == stage) {
            let HeatResult::Finished(results) = &heat.result else { continue };
            for (&entrant, &score) in heat.players.iter().zip(results) {
                scores.get_mut(entrant).into_iter().for_each(|slot| *slot = Some(score));
            }
        }
        scores
    }

    /// Per mille of the whole field that each entrant outscored in a stage. All its heats share a
    /// board and seed, so scores compare across heats, and shares compare across stages.
    fn shares(&self, stage: usize) -> Vec<Option<i64>> {
        let scores = self.scores(stage);
        let field = scores.iter().flatten().count().max(2) as i64 - 1;
        let beaten = |score| scores.iter().flatten().filter(|&&other| other < score).count() as i64;
        scores.iter().map(|score| score.map(|score| 1000 * beaten(score) / field)).collect()
    }

    /// The mean share, so that a void heat harms nobody.
    fn qualifying(&self) -> Vec<i64> {
        let stages: Vec<_> =
            (0..self.schedule.qualifiers).map(|stage| self.shares(stage)).collect();
        let mean = |entrant: usize| {
            let shares = || stages.iter().filter_map(|stage| stage[entrant]);
            shares().sum::<i64>() / shares().count().max(1) as i64
        };
        (0..self.entrants).map(mean).collect()
    }

    /// Places 1 to 3 with their entrants: by the final, then by qualifying. Whoever came last is
    /// left off, even in a field of three.
    pub fn podium(&self) -> Vec<(usize, usize)> {
        let last = self.scores(self.schedule.qualifiers);
        let qualifying = self.qualifying();
        let merit =
            |entrant: usize| last[entrant].map_or(0, |s| (s + 1) * 1001) + qualifying[entrant];
        let merits: Vec<_> = (0..self.entrants).map(merit).collect();
        let mut podium: Vec<_> = (0..self.entrants)
            .filter(|&entrant| merits.iter().any(|&other| other < merits[entrant]))
            .map(|entrant| (place_of(merits[entrant], merits.iter().copied()), entrant))
            .filter(|&(place, _)| place <= 3)
            .collect();
        podium.sort_unstable();
        podium
    }

    /// Who climbed most from the first qualifier to the last, if anyone climbed.
    pub fn most_improved(&self) -> Option<usize> {
        let first = self.shares(0);
        let last = self.shares(self.schedule.qualifiers.checked_sub(1)?);
        let gains = (0..self.entrants).filter_map(|n| Some((last[n]? - first[n]?, Reverse(n))));
        gains.max().filter(|&(gain, _)| gain > 0).map(|(_, Reverse(entrant))| entrant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: Schedule = Schedule { qualifiers: 2, rounds_per_race: 500 };

    fn run_stage(tournament: &mut Tournament, score: impl Fn(usize) -> i64) {
        for heat in tournament.due() {
            let scores = tournament.heats[heat].players.iter().map(|&n| score(n)).collect();
            tournament.set_result(heat, HeatResult::Finished(scores));
        }
    }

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

    #[test]
    fn any_number_of_entrants_gets_even_heats_with_everyone_once_a_stage() {
        for entrants in 2..70 {
            let tournament = Tournament::draw(entrants, TWO, 1);
            let heats: Vec<_> =
                tournament.due().iter().map(|&n| tournament.heats[n].players.clone()).collect();
            let sizes = || heats.iter().map(Vec::len);
            assert!(sizes().max() <= sizes().min().map(|size| (size + 1).min(HEAT_SIZE)));
            let mut everyone = heats.concat();
            everyone.sort_unstable();
            assert!(everyone.into_iter().eq(0..entrants));
        }
    }

    #[test]
    fn the_best_reach_the_final_and_the_biggest_climber_is_named() {
        let mut tournament = Tournament::draw(19, TWO, 1);
        run_stage(&mut tournament, |n| n as i64);
        run_stage(&mut tournament, |n| if n == 2 { 10 } else { n as i64 });
        assert_eq!(tournament.heats[6].players, [18, 17, 16, 15, 14, 13, 12, 11]);

        let mut rerun = tournament.clone();
        rerun.set_result(0, HeatResult::Pending);
        assert_eq!((rerun.due(), rerun.heats[6].players.len()), (vec![0], 0));

        run_stage(&mut tournament, |n| if n == 11 { 9 } else { 0 });
        assert!(tournament.is_over());
        assert_eq!(tournament.podium(), [(1, 11), (2, 18), (3, 17)]);
        assert_eq!(tournament.most_improved(), Some(2));
        tournament.set_result(6, HeatResult::Void);
        assert_eq!(tournament.podium(), [(1, 18), (2, 17), (3, 16)]);
    }

    #[test]
    fn the_last_place_is_never_named() {
        let mut tournament = Tournament::draw(3, Schedule { qualifiers: 0, ..TWO }, 1);
        run_stage(&mut tournament, |n| n as i64);
        assert_eq!((tournament.podium(), tournament.most_improved()), (vec![(1, 2), (2, 1)], None));
    }
}
