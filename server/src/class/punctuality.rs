//! Whether the server is keeping its rounds on time.

use std::time::Duration;

use tokio::time::Instant;

use crate::config::REPORTED;

pub(super) const OVERLOADED: &str = "Races are running slow, so students cannot open new rooms. \
                                     Close other programs, or use fewer rooms and bots.";

/// A third of the usual round, which players feel.
const LATE: Duration = Duration::from_millis(50);
const WINDOW: Duration = Duration::from_secs(1);
/// A window is bad if more than one round in so many is late.
const ONE_IN: u32 = 5;
/// A single stall, as when a laptop wakes, is no overload.
const BAD_WINDOWS: u32 = 3;
/// How long rounds must be on time again.
const RECOVERY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Punctuality {
    window_ends: Option<Instant>,
    rounds: u32,
    late_rounds: u32,
    bad_in_a_row: u32,
    overloaded_until: Option<Instant>,
}

impl Punctuality {
    pub(super) fn note_round(&mut self, due: Instant, now: Instant) {
        // Lateness from before an idle spell says nothing about now.
        if self.window_ends.is_some_and(|ends| due >= ends + RECOVERY) {
            *self = Self::default();
        }
        if self.window_ends.is_none_or(|ends| now >= ends) {
            self.close_window(now);
        }
        self.rounds += 1;
        self.late_rounds += u32::from(now >= due + LATE);
    }

    pub(super) fn is_overloaded(&self, now: Instant) -> bool {
        self.overloaded_until.is_some_and(|until| now < until)
    }

    fn close_window(&mut self, now: Instant) {
        let is_bad = self.late_rounds * ONE_IN > self.rounds;
        let bad_in_a_row = if is_bad { self.bad_in_a_row + 1 } else { 0 };
        let mut overloaded_until = self.overloaded_until;
        if bad_in_a_row >= BAD_WINDOWS {
            if !self.is_overloaded(now) {
                tracing::warn!(target: REPORTED, "{OVERLOADED}");
            }
            overloaded_until = Some(now + RECOVERY);
        }
        let window_ends = Some(now + WINDOW);
        *self = Self { window_ends, rounds: 0, late_rounds: 0, bad_in_a_row, overloaded_until };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the server is overloaded after each second, in which so many of ten rounds are late.
    fn verdicts(late_rounds: &[u32]) -> String {
        let mut punctuality = Punctuality::default();
        let mut now = Instant::now();
        let second = |&late: &u32| {
            for round in 0..10 {
                now += WINDOW / 10;
                punctuality.note_round(if round < late { now - LATE } else { now }, now);
            }
            if punctuality.is_overloaded(now) { '#' } else { '.' }
        };
        late_rounds.iter().map(second).collect()
    }

    #[test]
    fn only_lasting_lateness_is_an_overload_and_it_passes() {
        assert_eq!(verdicts(&[10, 10, 0, 10, 10, 0, 0]), ".......");
        assert_eq!(verdicts(&[2; 7]), ".......");
        assert_eq!(verdicts(&[3, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0]), "...######..");
    }

    #[test]
    fn an_overload_does_not_come_back_with_the_next_race() {
        let mut punctuality = Punctuality::default();
        let start = Instant::now();
        for second in 0..5 {
            punctuality.note_round(start + second * WINDOW, start + second * WINDOW + LATE);
        }
        assert!(punctuality.is_overloaded(start + 5 * WINDOW));
        let later = start + 600 * WINDOW;
        punctuality.note_round(later, later);
        assert!(!punctuality.is_overloaded(later));
    }
}
