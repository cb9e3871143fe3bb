//! What Blaster puts on the board, and what can hit or be hit.

use serde::{Deserialize, Serialize};

use crate::{Dir, Figure, HunterKind, PlayerId, Round, Thing, ThingKind};

/// What a rock splits into when it is shot.
pub(super) fn half_of(rock: ThingKind) -> Option<ThingKind> {
    use ThingKind::*;
    let splits = [(LargeRock, MediumRock), (MediumRock, SmallRock)];
    splits.into_iter().find_map(|(whole, half)| (whole == rock).then_some(half))
}

fn points_for(kind: ThingKind) -> u32 {
    use ThingKind::*;
    match kind {
        LargeRock => 1,
        MediumRock => 2,
        SmallRock => 4,
        LargeGunner => 5,
        SmallGunner => 10,
        Bolt | Shell | Shield | Repair | Rapid | Boar | Queen | Monolith => 0,
    }
}

/// What a bolt hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Star,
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
            Self::Thing(kind) => points_for(kind),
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

/// A bolt, shell, rock, gunner, pickup or boss, with what the rules remember of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThingState {
    /// Its own for the whole match.
    pub id: u32,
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

impl ThingState {
    /// What can be seen of it.
    pub fn thing(&self) -> Thing {
        Thing { kind: self.kind, at: self.figure.at, dir: self.figure.dir }
    }
}
