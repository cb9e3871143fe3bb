//! What goes into a match each round, and what comes out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Command, Entrant, PlayerId, Pos, Target, ThingKind};

/// A round's number. The first step is round 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Round(pub u32);

impl Round {
    /// The round that many later.
    pub fn after(self, rounds: u32) -> Self {
        Self(self.0.saturating_add(rounds))
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whatever reaches a match from outside. An order that makes no sense is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Takes the place given by [`Match::vacancies`](crate::Match::vacancies).
    Join(Entrant),
    /// The player is gone for good.
    Leave(PlayerId),
    /// Whether nothing can catch the player from now on.
    Immortal(PlayerId, bool),
    /// Makes this round the last.
    End,
    /// A player's move.
    #[serde(untagged)]
    Command(PlayerId, Command),
}

/// Something that happened in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    /// A player was caught. [`Player::caught_by`](crate::Player::caught_by) says by what.
    Caught { player: PlayerId, at: Pos },
    /// A player reached the X.
    Finish { player: PlayerId, at: Pos },
    /// A player is back on the board, at their start or their checkpoint.
    Return { player: PlayerId },
    /// A player will not be back.
    Out { player: PlayerId },
    /// A player joined a match under way.
    Join { player: PlayerId },
    /// There is a new board, and everyone is on its start.
    Renew,
    /// A player fired.
    Shot { player: PlayerId, bolt: u32 },
    /// A bolt hit something.
    Hit {
        /// Who fired it.
        player: PlayerId,
        bolt: u32,
        target: Target,
        at: Pos,
        /// What the hit earned.
        points: u32,
        /// Whether that was the end of the target.
        destroyed: bool,
    },
    /// A player took a pickup.
    Pickup { player: PlayerId, kind: ThingKind },
    /// A player warped.
    Warp {
        player: PlayerId,
        /// Where they landed.
        at: Pos,
    },
    /// In an encounter, instead of being caught.
    Hurt {
        /// Who.
        player: PlayerId,
        /// The health that it cost.
        damage: u16,
    },
    /// A player took a key, which stays on the board for the others.
    Key {
        player: PlayerId,
        /// Its place in [`Board::keys`](crate::Board::keys).
        key: u8,
        at: Pos,
    },
    /// A player passed a checkpoint.
    Checkpoint {
        player: PlayerId,
        /// The cell that they will return to.
        at: Pos,
    },
    /// A player dropped a decoy.
    Decoy { player: PlayerId, at: Pos },
    /// A new wave of a score attack arrived.
    Wave {
        /// Its number; the match starts with wave 1.
        wave: u32,
    },
}
