//! Seeded chance.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// Independent streams of one seed, so that a new use of chance never shifts an old one.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Hunters,
    Layout,
    Seeds,
    Blaster,
    Starts,
    HouseBot(u16),
}

/// PCG32 (XSH RR 64/32). Ranges are cut here and not by `rand`, whose methods may change
/// between versions and would change old traces with them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    /// Dice for anything outside a match, such as the seeds of a room's races.
    pub fn new(seed: u64) -> Self {
        Self::on(Stream::Seeds, seed)
    }

    pub(crate) fn on(stream: Stream, seed: u64) -> Self {
        let number = match stream {
            Stream::Hunters => 0,
            Stream::Layout => 1,
            Stream::Seeds => 2,
            Stream::Blaster => 4,
            Stream::Starts => 5,
            Stream::HouseBot(seat) => 1000 + u64::from(seat),
        };
        Self(Pcg32::new(seed, number))
    }

    /// A number in `0..bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// True one time in `chances`.
    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A seed small enough to survive JSON readers that use floats.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.0.next_u32())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_that_of_the_reference_pcg32() {
        let mut dice = Dice(Pcg32::new(42, 54));
        assert_eq!([dice.seed(), dice.seed()], [0xa15c_02b7, 0x7b47_f409]);
    }
}
