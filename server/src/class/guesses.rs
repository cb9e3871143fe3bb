//! Slowing those who guess at codes, without shutting out a class behind the same address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

/// Each wrong guess delays the next answer to its address by this much.
const PENALTY: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
/// Wrong guesses waiting at one address. With the longest delay, that caps the rate of guessing.
const MAX_WAITING: usize = 128;
const MAX_GUESSERS: usize = 4096;

/// The guess was not looked at.
pub(super) struct TooManyGuesses;

/// For each address, when its wrong guesses stop delaying it.
#[derive(Default)]
pub(super) struct Guesses(Mutex<HashMap<IpAddr, Vec<Instant>>>);

impl Guesses {
    /// Right and wrong guesses wait alike, or a guesser would learn from the silence and not wait.
    pub(super) async fn wait_turn(
        &self,
        from: IpAddr,
        is_right: bool,
    ) -> Result<(), TooManyGuesses> {
        sleep_until(self.take_turn(from, is_right, Instant::now())?).await;
        Ok(())
    }

    fn take_turn(
        &self,
        from: IpAddr,
        is_right: bool,
        now: Instant,
    ) -> Result<Instant, TooManyGuesses> {
        let mut penalties = self.0.lock();
        penalties.retain(|_, ends| ends.last() > Some(&now));
        let is_crowded = penalties.len() >= MAX_GUESSERS;
        let ends = penalties.entry(from).or_default();
        ends.retain(|&end| end > now);
        if is_crowded || ends.len() >= MAX_WAITING {
            return Err(TooManyGuesses);
        }
        let turn = ends.last().map_or(now, |&end| end.min(now + LONGEST_DELAY));
        ends.extend((!is_right).then_some(turn + PENALTY));
        Ok(turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// docs/term.md works out a guesser's chance from this rate.
    #[test]
    fn one_address_gets_under_30_guesses_a_second_however_many_it_sends() {
        let guesses = Guesses::default();
        let start = Instant::now();
        let every_two_ms = (0..60_000).map(|step| start + Duration::from_millis(2 * step));
        let answered = every_two_ms
            .filter(|&now| guesses.take_turn([192, 0, 2, 1].into(), false, now).is_ok());
        let a_second = answered.count() as f64 / 120.0;
        assert!((20.0..30.0).contains(&a_second), "{a_second}");
    }
}
