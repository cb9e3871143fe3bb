//! Counting bytes, missed rounds and lateness.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_util::io::InspectReader;

/// The socket, and a count of the bytes read from it.
pub(super) fn metered(socket: TcpStream) -> (impl escape_protocol::Pipe, Arc<AtomicU64>) {
    let received = Arc::new(AtomicU64::new(0));
    let counter = received.clone();
    (
        InspectReader::new(socket, move |bytes| {
            _ = counter.fetch_add(bytes.len() as u64, Ordering::Relaxed)
        }),
        received,
    )
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) rounds: u64,
    pub(super) bytes: u64,
    pub(super) missed: u64,
    pub(super) disconnected: bool,
    /// For each race, when each round came, in microseconds after its place on an even beat.
    offsets: Vec<Vec<i64>>,
    /// The latest round, and its beat.
    last: Option<(u32, i64)>,
    /// The smallest offset of this race, which is taken to have been on time.
    earliest: i64,
}

impl Tally {
    /// A round is missed if its number is skipped, or if a whole beat passes without one.
    pub(super) fn count(&mut self, round: Option<u32>, at: Duration, tick: Duration, bytes: u64) {
        let (at, tick) = (at.as_micros() as i64, tick.as_micros() as i64);
        let (Some(round), last) = (round, self.last.take()) else { return };
        let Some((last_round, last_beat)) = last.filter(|&(last, _)| last < round) else {
            (self.last, self.earliest) = (Some((round, 0)), at);
            return self.offsets.push(vec![at]);
        };
        let beat = (last_beat + i64::from(round - last_round)).max((at - self.earliest) / tick);
        self.missed += (beat - last_beat - 1) as u64;
        self.rounds += 1;
        self.bytes += bytes;
        self.earliest = self.earliest.min(at - beat * tick);
        self.offsets.last_mut().into_iter().for_each(|race| race.push(at - beat * tick));
        self.last = Some((round, beat));
    }

    /// In microseconds, against the earliest round of the same race.
    pub(super) fn lateness(&self) -> impl Iterator<Item = u64> {
        self.offsets.iter().flat_map(|race| {
            let earliest = race.iter().copied().min().unwrap_or(0);
            race.iter().map(move |offset| offset.abs_diff(earliest))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipped_numbers_and_empty_beats_are_missed_rounds() {
        let mut tally = Tally::default();
        for (round, ms) in [(1, 12), (2, 110), (3, 217), (5, 410), (6, 710), (7, 810)] {
            tally.count(Some(round), Duration::from_millis(ms), Duration::from_millis(100), 20);
        }
        assert_eq!((tally.rounds, tally.missed, tally.bytes), (5, 3, 100));
        assert_eq!(tally.lateness().collect::<Vec<_>>(), [2000, 0, 7000, 0, 0, 0]);
    }
}
