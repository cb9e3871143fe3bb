//! How many of a connection's messages are heeded.

use std::time::Duration;

use smallvec::SmallVec;
use tokio::time::Instant;

const SECOND: Duration = Duration::from_secs(1);
/// Beyond the two a round that a bot needs.
const MESSAGES_PER_SECOND: usize = 100;
/// This many times the rate ends the connection.
const FLOOD: usize = 10;

pub(super) struct Rate {
    per_second: usize,
    began: Instant,
    /// Those of the last second, in milliseconds since it began. A count that started afresh each
    /// second would let a burst across the start have twice the rate.
    heeded: SmallVec<[u32; 6]>,
    counting_since: Instant,
    count: usize,
}

impl Rate {
    pub(super) fn new(tick: Duration, now: Instant) -> Self {
        let per_second = MESSAGES_PER_SECOND + (2 * SECOND.as_millis() / tick.as_millis()) as usize;
        Self { per_second, began: now, heeded: SmallVec::new(), counting_since: now, count: 0 }
    }

    /// Counts a message of any kind.
    pub(super) fn is_flooded_by_another(&mut self, now: Instant) -> bool {
        if now - self.counting_since >= SECOND {
            self.counting_since = now;
            self.count = 0;
        }
        self.count += 1;
        self.count > FLOOD * self.per_second
    }

    /// Whether one more message may be heeded, which it then counts.
    pub(super) fn allows(&mut self, now: Instant) -> bool {
        let now = (now - self.began).as_millis() as u32;
        let old = self.heeded.iter().take_while(|&&at| now.wrapping_sub(at) >= 1000).count();
        self.heeded.drain(..old);
        let is_allowed = self.heeded.len() < self.per_second;
        if is_allowed {
            self.heeded.push(now);
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use escape_protocol::ROUND_LENGTH;

    use super::*;

    /// When the messages that were heeded came, of `burst` sent at each `gap` for ten seconds.
    fn heeded(tick: Duration, burst: usize, gap: Duration) -> Vec<Instant> {
        let start = Instant::now();
        let mut rate = Rate::new(tick, start);
        let moments =
            (1..).map(|nth| start + gap * nth).take_while(|&at| at <= start + 10 * SECOND);
        let messages = moments.flat_map(|at| std::iter::repeat_n(at, burst));
        messages.filter(|&at| rate.allows(at)).collect()
    }

    #[test]
    fn no_second_has_more_than_the_stated_rate_however_bursts_are_timed() {
        for gap in (330..1500).step_by(10).map(Duration::from_millis) {
            let heeded = heeded(ROUND_LENGTH, 200, gap);
            assert!(heeded.len() >= 4 * 113, "{gap:?}: {}", heeded.len());
            assert!(heeded.windows(114).all(|run| run[113] - run[0] >= SECOND), "{gap:?}");
        }
    }

    #[test]
    fn a_steady_stream_at_the_stated_rate_is_all_heeded() {
        assert_eq!(heeded(ROUND_LENGTH, 113, SECOND).len(), 1130);
        assert_eq!(heeded(SECOND / 100, 3, SECOND / 100).len(), 3000);
    }

    #[test]
    fn ten_times_the_rate_is_a_flood() {
        let now = Instant::now();
        let mut rate = Rate::new(ROUND_LENGTH, now);
        assert_eq!((0..).position(|_| rate.is_flooded_by_another(now)), Some(1130));
        assert!(!rate.is_flooded_by_another(now + SECOND));
    }
}
