//! What a rehearsing player heard: bytes, missed rounds and lateness.

use std::time::Duration;

#[derive(Default)]
pub struct LoadTally {
    pub rounds: u64,
    pub bytes: u64,
    pub disconnected: bool,
    /// Those that the server has played, and those of them that missed their round.
    pub turns: u64,
    pub late_turns: u64,
    pub delay_ms: Option<u16>,
    skipped: u64,
    races: Vec<Arrivals>,
    last_round: Option<u32>,
}

impl LoadTally {
    pub fn count(&mut self, round: Option<u32>, at: Duration, tick: Duration, bytes: u64) {
        let at = at.as_micros() as i64;
        let tick = tick.as_micros() as i64;
        let last = std::mem::replace(&mut self.last_round, round);
        let Some(round) = round else { return };
        let offset = at - i64::from(round) * tick;
        match (last, self.races.last_mut()) {
            (Some(last), Some(race)) if last < round => {
                self.skipped += u64::from(round - last - 1);
                self.rounds += 1;
                self.bytes += bytes;
                race.offsets.push(offset);
            }
            _ => self.races.push(Arrivals { tick, offsets: vec![offset] }),
        }
    }

    /// Rounds whose number was skipped, and beats that the server let pass without one.
    pub fn missed(&self) -> u64 {
        let lost = |race: &Arrivals| race.delays().next().map(|delay| delay.lost_beats);
        self.skipped + self.races.iter().filter_map(lost).sum::<u64>()
    }

    /// Gives the lateness in milliseconds at any quantile of all their rounds.
    pub fn lateness_of(all: &[Self]) -> impl Fn(f64) -> f64 + use<> {
        let mut micros: Vec<_> = all.iter().flat_map(Self::lateness).collect();
        micros.sort_unstable();
        move |quantile| {
            let rank = (quantile * micros.len() as f64).ceil() as usize;
            micros.get(rank.saturating_sub(1)).map_or(0.0, |&late| late as f64 / 1000.0)
        }
    }

    /// In microseconds.
    fn lateness(&self) -> impl Iterator<Item = u64> {
        self.races.iter().flat_map(Arrivals::delays).map(|delay| delay.late)
    }
}

/// When each round of a race came, in microseconds from its place on an even beat.
struct Arrivals {
    tick: i64,
    offsets: Vec<i64>,
}

struct Delay {
    lost_beats: u64,
    late: u64,
}

impl Arrivals {
    /// From the last round back, against the earliest. A network makes up a delay in a burst and a
    /// server never does, so a delay that every later round shares is a lost beat, not lateness.
    fn delays(&self) -> impl Iterator<Item = Delay> {
        let earliest = self.offsets.iter().copied().min().unwrap_or(0);
        let jitter = self.tick / 10;
        self.offsets.iter().rev().scan(i64::MAX, move |lasting, offset| {
            *lasting = (offset - earliest).min(*lasting);
            let lost = (*lasting + jitter) / self.tick;
            let late = (offset - earliest - lost * self.tick).max(0);
            Some(Delay { lost_beats: lost as u64, late: late as u64 })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Missed rounds, and each round's lateness in milliseconds, at 100 ms a round.
    fn measure(arrivals: &[(u32, u64)]) -> (u64, Vec<u64>) {
        let mut tally = LoadTally::default();
        for &(round, ms) in arrivals {
            tally.count(Some(round), Duration::from_millis(ms), Duration::from_millis(100), 20);
        }
        let mut lateness: Vec<_> = tally.lateness().map(|micros| micros / 1000).collect();
        lateness.reverse();
        (tally.missed(), lateness)
    }

    #[test]
    fn skipped_numbers_and_empty_beats_are_missed_rounds() {
        let arrivals = [(1, 12), (2, 110), (3, 217), (5, 410), (6, 710), (7, 809)];
        assert_eq!(measure(&arrivals), (3, vec![2, 0, 7, 0, 0, 0]));
    }

    #[test]
    fn rounds_that_the_network_held_up_are_late_and_not_missed() {
        let arrivals = [(1, 10), (2, 350), (3, 350), (4, 350), (5, 410), (6, 512)];
        assert_eq!(measure(&arrivals), (0, vec![0, 240, 140, 40, 0, 2]));
    }

    #[test]
    fn quantiles_are_over_everyones_rounds() {
        let tallies = [0, 2, 4, 8].map(|late| {
            let mut tally = LoadTally::default();
            for (round, ms) in [(1, 100 + late), (2, 200)] {
                tally.count(Some(round), Duration::from_millis(ms), Duration::from_millis(100), 20);
            }
            tally
        });
        assert_eq!([0.5, 0.75, 1.0].map(LoadTally::lateness_of(&tallies)), [0.0, 2.0, 8.0]);
        assert_eq!(LoadTally::lateness_of(&[])(0.99), 0.0);
    }

    #[test]
    fn each_race_has_its_own_beat() {
        assert_eq!(measure(&[(8, 10), (9, 110), (1, 5055), (2, 5155)]), (0, vec![0; 4]));
    }
}
