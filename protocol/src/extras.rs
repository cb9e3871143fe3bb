//! What Blaster, fog and portals add to a snapshot. A plain game has none, and sends none of it.

use serde::{Deserialize, Serialize};

use crate::{Dir, Pos, SeatId};

/// Wire 1 sends it whole whenever any of it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extras {
    /// The two ends of each portal.
    pub portals: Vec<[Pos; 2]>,
    /// Whether players shoot.
    pub blaster: bool,
    /// What Blaster has put on the board.
    pub things: Vec<Thing>,
    /// With Blaster, how each player in the match stands.
    pub gunnery: Vec<(SeatId, Gunnery)>,
    /// The X does nothing yet.
    pub sealed: bool,
    /// In fog, the cells that this player sees, as runs eastward. `None` for a watcher, who sees
    /// the whole board but no hunter.
    pub lit: Option<Vec<(Pos, u16)>>,
}

impl Extras {
    pub(crate) fn is_within_limits(&self) -> bool {
        let lit: usize =
            self.lit.iter().flatten().map(|&(_, length)| usize::from(length).max(1)).sum();
        self.portals.len() <= 10
            && self.things.len() <= 100_000
            && self.gunnery.len() <= 256
            && lit <= 1 << 16
    }

    /// `None` unless this is Blaster and the seat is in the match.
    pub fn gunnery(&self, seat: SeatId) -> Option<Gunnery> {
        self.gunnery.iter().find(|&&(id, _)| id == seat).map(|&(_, gunnery)| gunnery)
    }
}

/// Something that Blaster has put on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    /// What it is.
    pub kind: ThingKind,
    /// Its cell.
    pub at: Pos,
    /// The way that it faces.
    pub dir: Dir,
}

/// The kinds of [`Thing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingKind {
    /// A player's shot.
    Bolt,
    /// A gunner's or a boss's shot.
    Shell,
    /// Splits into medium rocks when it is shot.
    LargeRock,
    /// Splits into small rocks when it is shot.
    MediumRock,
    /// Goes with one hit.
    SmallRock,
    /// A foe that shoots.
    LargeGunner,
    /// A foe that shoots, and is worth more.
    SmallGunner,
    /// A pickup that shields a player.
    Shield,
    /// A pickup that gives back a life, or health.
    Repair,
    /// A pickup for faster fire.
    Rapid,
    /// A boss of the expedition.
    Boar,
    /// A boss of the expedition.
    Queen,
    /// A boss of the expedition.
    Monolith,
}

/// How a player stands with Blaster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gunnery {
    /// Bolts fired.
    pub shots: u32,
    /// Bolts that hit something.
    pub hits: u32,
    /// Pickups taken.
    pub pickups: u32,
    /// What the hits have earned.
    pub points: u32,
    /// Lives given back.
    pub repairs: u32,
    /// Whether a rival's bolt has stopped them for now.
    pub stunned: bool,
    /// Whether they have rapid fire.
    pub rapid: bool,
    /// Whether their warp is ready.
    pub can_warp: bool,
    /// In an encounter: the hero's health, and the boss's.
    pub health: Option<(u16, Option<u16>)>,
}

impl Gunnery {
    /// Hits as a percentage of shots.
    pub fn accuracy(&self) -> Option<u64> {
        (u64::from(self.hits) * 100).checked_div(self.shots.into())
    }
}
