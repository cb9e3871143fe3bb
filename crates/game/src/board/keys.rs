//! Keys: the X opens for a player who holds enough of them, whichever those are.

use super::{Board, UNREACHABLE};
use crate::Pos;

/// The most keys that a board may have.
pub const MAX_KEYS: usize = 8;

/// The keys that a player holds, by their places in [`Board::keys`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u8);

impl KeySet {
    /// The set with key `n` in it if bit `n` is set.
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Bit `n` is set if key `n` is held.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether the key at this place in [`Board::keys`] is held.
    pub fn holds(self, key: usize) -> bool {
        key < MAX_KEYS && self.0 >> key & 1 == 1
    }

    /// How many are held.
    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    fn with(self, key: usize) -> Self {
        Self(self.0 | 1 << key)
    }
}

/// A board's keys, and the shortest ways round them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Keys {
    cells: Vec<Pos>,
    needed: u8,
    /// For each key, the steps to it from every cell.
    steps_to: Vec<Vec<u32>>,
    /// For each set of keys held, the steps to a finish after taking each key next.
    onward: Vec<[u32; MAX_KEYS]>,
}

impl Board {
    /// Puts at most [`MAX_KEYS`] on a board that had none.
    pub(super) fn place_keys(&mut self, cells: Vec<Pos>, needed: u8) {
        let steps_to = cells.iter().map(|&key| self.flood([key])).collect();
        let sets = 1 << cells.len();
        self.keys = Keys { cells, needed, steps_to, onward: vec![[UNREACHABLE; MAX_KEYS]; sets] };
        // Larger sets first, since each set's ways lead through the sets with one key more.
        for held in (0..sets).rev().map(|bits| KeySet(bits as u8)) {
            for key in (0..self.keys.cells.len()).filter(|&key| !held.holds(key)) {
                let steps = self.steps_to_go(self.keys.cells[key], held.with(key));
                self.keys.onward[usize::from(held.0)][key] = steps.unwrap_or(UNREACHABLE);
            }
        }
    }

    /// Where the keys lie, row by row.
    pub fn keys(&self) -> &[Pos] {
        &self.keys.cells
    }

    /// How many keys open the X; 0 on a board that has none.
    pub fn keys_needed(&self) -> u8 {
        self.keys.needed
    }

    /// Whether these keys are enough for the X.
    pub fn opens_to(&self, held: KeySet) -> bool {
        self.keys.needed == 0 || held.count() >= self.keys.needed
    }

    pub(crate) fn key_at(&self, at: Pos) -> Option<u8> {
        self.keys().iter().position(|&key| key == at).map(|key| key as u8)
    }

    /// What a player holds after standing on `at`. Nobody takes more keys than they need.
    pub fn keys_after(&self, at: Pos, held: KeySet) -> KeySet {
        let key = self.key_at(at).filter(|_| !self.opens_to(held));
        key.map_or(held, |key| held.with(key.into()))
    }

    /// The fewest steps from `at` to a finish for a player who holds these keys, by way of enough
    /// of the others.
    pub fn steps_to_go(&self, at: Pos, held: KeySet) -> Option<u32> {
        if self.opens_to(held) || self.is_wall(at) {
            return self.steps_left(at);
        }
        let onward = self.keys.onward.get(usize::from(held.0))?;
        let by_way_of =
            |(to_key, &onward): (&Vec<u32>, &u32)| to_key[self.index(at)].saturating_add(onward);
        let fewest = self.keys.steps_to.iter().zip(onward).map(by_way_of).min()?;
        (fewest != UNREACHABLE).then_some(fewest)
    }

    /// A shortest route, as the cells stood on from the Y to a finish.
    pub fn route(&self) -> Vec<Pos> {
        self.route_from(self.start(), KeySet::default())
    }

    /// The same from any cell, for a player who holds these keys.
    pub fn route_from(&self, at: Pos, held: KeySet) -> Vec<Pos> {
        let onward = |&(at, held): &(Pos, KeySet)| {
            let next = self.next_step(at, held)?;
            Some((next, self.keys_after(next, held)))
        };
        std::iter::successors(Some((at, held)), onward).map(|(at, _)| at).collect()
    }

    /// The next cell on a shortest route from `at` for a player who holds these keys.
    pub(crate) fn next_step(&self, at: Pos, held: KeySet) -> Option<Pos> {
        let held = self.keys_after(at, held);
        let nearer = self.steps_to_go(at, held)?.checked_sub(1)?;
        self.neighbours(at)
            .map(|next| self.through(next))
            .find(|&next| self.steps_to_go(next, held) == Some(nearer))
    }
}
