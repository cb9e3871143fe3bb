//! What is on a board besides its figures.

use serde::{Deserialize, Serialize};

use crate::{Dir, HunterKind, Pos};

/// Something that Blaster has put on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: ThingKind,
    pub at: Pos,
    pub dir: Dir,
}

/// A kind of thing that Blaster puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingKind {
    /// A player's shot.
    Bolt,
    /// A gunner's or a boss's shot.
    Shell,
    /// Drifts slowly, and splits into two medium rocks.
    LargeRock,
    /// Splits into two small rocks.
    MediumRock,
    /// The fastest rock.
    SmallRock,
    /// Wanders, and fires at random.
    LargeGunner,
    /// Stalks the nearest player, and aims.
    SmallGunner,
    /// A pickup that shields for a while.
    Shield,
    /// A pickup that gives back a life, or health.
    Repair,
    /// A pickup that shortens reloading for a while.
    Rapid,
    /// An expedition's first boss.
    Boar,
    /// An expedition's second boss.
    Queen,
    /// An expedition's last boss.
    Monolith,
}

impl ThingKind {
    /// Whether a player can pick it up.
    pub fn is_pickup(self) -> bool {
        matches!(self, Self::Shield | Self::Repair | Self::Rapid)
    }

    /// Of any size.
    pub fn is_rock(self) -> bool {
        matches!(self, Self::LargeRock | Self::MediumRock | Self::SmallRock)
    }

    /// Whether it was fired.
    pub fn is_missile(self) -> bool {
        matches!(self, Self::Bolt | Self::Shell)
    }

    /// Whether it is one of the expedition's three.
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Boar | Self::Queen | Self::Monolith)
    }

    /// Harmful to touch, and can be shot.
    pub fn is_foe(self) -> bool {
        !self.is_pickup() && !self.is_missile()
    }
}

/// What catches a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Catcher {
    Star,
    Killer,
    /// A rock, gunner, shell or boss of Blaster.
    Thing(ThingKind),
}

impl From<HunterKind> for Catcher {
    fn from(kind: HunterKind) -> Self {
        match kind {
            HunterKind::Star => Self::Star,
            HunterKind::Killer => Self::Killer,
        }
    }
}

/// What hunters chase in place of the player who dropped it. A match and a room each have their
/// own `Id` for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decoy<Id> {
    /// Who dropped it.
    #[serde(rename = "player")]
    pub owner: Id,
    pub at: Pos,
    /// The last round in which hunters chase it.
    pub ends: u32,
}

impl<Id> Decoy<Id> {
    /// The same decoy, with its owner under another kind of id.
    pub fn owned_by<Other>(self, owner: Other) -> Decoy<Other> {
        Decoy { owner, at: self.at, ends: self.ends }
    }
}
