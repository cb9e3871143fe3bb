//! What Blaster, fog and portals add to a snapshot. A plain game has none, and sends none of it.

use serde::{Deserialize, Serialize};

use crate::{Dir, Pos, SeatId};

/// Sent whole whenever any of it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extras {
    pub portals: Vec<[Pos; 2]>,
    pub blaster: bool,
    pub things: Vec<Thing>,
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

    pub fn gunnery(&self, seat: SeatId) -> Option<Gunnery> {
        self.gunnery.iter().find(|&&(id, _)| id == seat).map(|&(_, gunnery)| gunnery)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: ThingKind,
    pub at: Pos,
    pub dir: Dir,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingKind {
    Bolt,
    Shell,
    LargeRock,
    MediumRock,
    SmallRock,
    LargeGunner,
    SmallGunner,
    Shield,
    Repair,
    Rapid,
    Boar,
    Queen,
    Monolith,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gunnery {
    pub shots: u32,
    pub hits: u32,
    pub pickups: u32,
    pub points: u32,
    /// Lives given back.
    pub repairs: u32,
    pub stunned: bool,
    pub rapid: bool,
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
