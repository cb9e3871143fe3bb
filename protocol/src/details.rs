//! What wire 2 adds to a snapshot, whose own fields were released and cannot grow.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Pos, SeatId, Snapshot, Table, Text, ThingKind};

/// The facts of a [`Scene`](crate::Scene) that only wire 2 carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    /// What holds for the whole match. `None` on wire 1.
    pub brief: Option<Arc<Brief>>,
    /// More about each of the snapshot's players.
    pub players: BTreeMap<SeatId, PlayerDetails>,
    /// The decoys that stand on the board, oldest first.
    pub decoys: Vec<Decoy>,
    /// The wave of a score attack, from 1.
    pub wave: Option<u32>,
    /// The race that has just ended, while its results show.
    pub results: Option<Arc<Table>>,
    /// The cup, the tournament or the class so far, once a race has counted.
    pub standings: Option<Arc<Table>>,
    /// In a replay, what bots said as they looked at this round.
    pub annotations: Vec<Annotation>,
}

impl Details {
    /// Keeps what a server can make a client hold, and loop over, within bounds.
    pub(crate) fn is_within_limits(&self) -> bool {
        let mut tables = self.results.iter().chain(&self.standings);
        self.brief.as_ref().is_none_or(|brief| brief.is_within_limits())
            && self.players.len() <= Snapshot::MAX_PLAYERS
            && self.decoys.len() <= Decoy::MAX
            && self.annotations.len() <= Snapshot::MAX_PLAYERS
            && tables.all(|table| table.lines.len() <= Table::MAX_LINES)
    }
}

/// What is being played, beyond what the snapshot says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    /// The mode's true name. The snapshot has the nearest that wire 1 knows: `timed` for `rally`.
    pub mode: Text,
    /// The one new thing that this level teaches; empty if there is none.
    pub lesson: Text,
    /// Whether a finisher starts again, so that finishes are laps.
    pub has_laps: bool,
    /// Whether turning stars make for the nearest player, or only wander.
    pub stars_hunt: bool,
    /// How far a player sees in fog.
    pub fog: Option<u8>,
    /// The steps from the start to a finish, by way of the keys. It is 0 before a match is set up.
    pub lap_length: u32,
    /// Each checkpoint is a line of cells across the route. They are in the order of the route.
    pub checkpoints: Vec<Vec<Pos>>,
    /// Where the keys lie. A key that is taken stays there for the other players.
    pub keys: Vec<Pos>,
    /// How many of the keys open the X.
    pub keys_needed: u8,
    /// Whether [`Command::Fire`](crate::Command::Fire) drops a decoy.
    pub has_decoys: bool,
    /// Whether the leader wins even with no score, by having come furthest.
    pub distance_wins: bool,
}

impl Brief {
    /// As many as [`PlayerDetails::keys`] has bits.
    pub const MAX_KEYS: usize = u8::BITS as usize;

    fn is_within_limits(&self) -> bool {
        let cells: usize = self.checkpoints.iter().map(|cells| cells.len().max(1)).sum();
        self.keys.len() <= Self::MAX_KEYS && cells <= Snapshot::MAX_SIDE.pow(2)
    }
}

/// What wire 2 adds to a [`Player`](crate::Player). Of a rival whom fog hides, whatever would say
/// where they are is left at its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerDetails {
    /// Over the class's races that count.
    pub total_place_points: i64,
    /// What this match earned them, once it is over.
    pub place_points: Option<u32>,
    /// The round of their first finish.
    pub first_finish: Option<u32>,
    /// The catches that would put them out; `None` is unlimited.
    pub lives_left: Option<u32>,
    /// The coming rounds in which they are safe. A new shield runs down from the first move.
    pub shield_left: u32,
    /// What caught them last.
    pub caught_by: Option<Catcher>,
    /// Bit `n` is set if they hold key `n` of [`Brief::keys`].
    pub keys: u8,
    /// How many checkpoints they have passed in this lap.
    pub checkpoints_passed: u8,
    /// While they wait to return, the steps to a finish from where they will, which is how the
    /// rules rank them. `None` if that is as far as from the board's start.
    pub steps_on_return: Option<u32>,
    /// Whether they still have this lap's decoy to drop.
    pub has_decoy: bool,
    /// With Blaster, while they cannot warp, the round from which they can again.
    pub warps_from: Option<u32>,
}

impl PlayerDetails {
    /// Whether they hold the key at this place in [`Brief::keys`].
    pub fn holds(&self, key: usize) -> bool {
        key < Brief::MAX_KEYS && self.keys >> key & 1 == 1
    }
}

/// What catches a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Catcher {
    /// A star.
    Star,
    /// A killer.
    Killer,
    /// A rock, gunner, shell or boss of Blaster.
    Thing(ThingKind),
}

/// What hunters chase in place of the player who dropped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decoy {
    /// Who dropped it.
    pub owner: SeatId,
    /// Where it stands.
    pub at: Pos,
    /// The last round in which hunters chase it.
    pub ends: u32,
}

impl Decoy {
    /// On a very short lap a player has several standing at once.
    const MAX: usize = 16 * Snapshot::MAX_PLAYERS;

    /// A decoy of `owner` that stands until the round `ends`.
    pub fn new(owner: SeatId, at: Pos, ends: u32) -> Self {
        Self { owner, at, ends }
    }
}

/// What a bot sent with a move, to show its author what it was thinking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    /// Whose it is.
    pub seat: SeatId,
    /// It may be empty.
    pub note: Text,
    /// Cells to highlight.
    pub marks: Vec<Pos>,
}

impl Annotation {
    /// A note and marks of the bot in `seat`.
    pub fn new(seat: SeatId, note: Text, marks: Vec<Pos>) -> Self {
        Self { seat, note, marks }
    }
}
