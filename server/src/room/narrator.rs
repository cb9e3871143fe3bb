//! How a room has its races put into words, without knowing the format.

use escape_game::{Match, Order};
use escape_protocol::Name;
use escape_store::{RaceKey, Score};

use super::card::Who;

/// Each gives lines for the control plane.
pub(crate) trait Narrator: Sync {
    fn opening(&self, room: &Name, game: &Match) -> Vec<Vec<u8>>;
    fn round(&self, room: &Name, game: &Match, orders: &[Order]) -> Vec<Vec<u8>>;
    /// For a race that was played out, or abandoned.
    fn ending(&self, room: &Name, race: &Ending) -> Vec<u8>;
}

pub(crate) struct Ending<'a> {
    pub(crate) key: RaceKey,
    pub(crate) counts: bool,
    pub(crate) game: &'a Match,
    pub(crate) scores: Vec<(Who, Score)>,
}
