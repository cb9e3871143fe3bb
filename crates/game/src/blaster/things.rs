//! What Blaster puts on the board, and what can hit or be hit.

use serde::{Deserialize, Serialize};

use crate::{Dir, Figure, HunterKind, PlayerId, Round};

/// A kind of thing that Blaster puts on the board. The bosses are named here because the list was
/// released with them; only the expedition knows what they do.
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
    pub(crate) fn is_pickup(self) -> bool {
        matches!(self, Self::Shield | Self::Repair | Self::Rapid)
    }

    pub(super) fn is_rock(self) -> bool {
        matches!(self, Self::LargeRock | Self::MediumRock | Self::SmallRock)
    }

    pub(super) fn is_missile(self) -> bool {
        matches!(self, Self::Bolt | Self::Shell)
    }

    /// Harmful to touch, and can be shot.
    pub(crate) fn is_foe(self) -> bool {
        !self.is_pickup() && !self.is_missile()
    }

    /// What it splits into when it is shot.
    pub(super) fn half(self) -> Option<Self> {
        let splits = [(Self::LargeRock, Self::MediumRock), (Self::MediumRock, Self::SmallRock)];
        splits.into_iter().find_map(|(whole, half)| (whole == self).then_some(half))
    }

    fn points(self) -> u32 {
        match self {
            Self::LargeRock => 1,
            Self::MediumRock => 2,
            Self::SmallRock => 4,
            Self::LargeGunner => 5,
            Self::SmallGunner => 10,
            Self::Bolt | Self::Shell | Self::Shield | Self::Repair | Self::Rapid => 0,
            Self::Boar | Self::Queen | Self::Monolith => 0,
        }
    }
}

/// What a bolt hit, or what caught a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// A star.
    Star,
    /// A killer.
    Killer,
    /// A rival, who is stunned.
    Player(PlayerId),
    /// One of Blaster's things.
    #[serde(untagged)]
    Thing(ThingKind),
}

impl Target {
    /// For destroying it.
    pub(super) fn points(self) -> u32 {
        match self {
            Self::Star => 2,
            Self::Killer => 4,
            Self::Player(_) => 0,
            Self::Thing(kind) => kind.points(),
        }
    }

    /// Whether it is alive and hostile, so that it takes wounds and counts as a kill.
    pub(crate) fn is_enemy(self) -> bool {
        match self {
            Self::Star | Self::Killer => true,
            Self::Player(_) => false,
            Self::Thing(kind) => kind.is_foe() && !kind.is_rock(),
        }
    }
}

impl From<HunterKind> for Target {
    fn from(kind: HunterKind) -> Self {
        match kind {
            HunterKind::Star => Self::Star,
            HunterKind::Killer => Self::Killer,
        }
    }
}

/// A bolt, shell, rock, gunner, pickup or boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// Its own for the whole match.
    pub id: u32,
    /// What it is.
    pub kind: ThingKind,
    /// Where it is, and the way that it faces.
    pub figure: Figure,
    /// A bolt's.
    pub(super) owner: Option<PlayerId>,
    /// A rock's other direction; it takes the two in turn.
    pub(super) drift: Dir,
    pub(crate) wounds: u16,
    /// When a gunner can next fire.
    pub(super) ready: Round,
    pub(super) gone: bool,
}
