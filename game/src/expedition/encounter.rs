//! One fight: a generated Blaster board, and the numbers of both sides.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Attributes;
use crate::{Layout, Mode, Plan, Settings, ThingKind};

/// Each boss that has been passed counts for this many more stops.
const THREAT_PER_BOSS: u16 = 2;
const BOSS_LEVELS: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub(crate) stops_passed: u8,
    pub(crate) boss: Option<ThingKind>,
    pub(crate) hero: Attributes,
    pub(crate) health: u16,
}

impl Encounter {
    pub fn boss(&self) -> Option<ThingKind> {
        self.boss
    }

    fn threat(&self) -> u16 {
        let stops = u16::from(self.stops_passed);
        stops + stops / super::STOPS_PER_ACT as u16 * THREAT_PER_BOSS
    }

    pub fn enemy_level(&self, is_boss: bool) -> u16 {
        1 + self.threat() / 3 + if is_boss { BOSS_LEVELS } else { 0 }
    }

    pub fn enemy_health(&self, is_boss: bool) -> u16 {
        (4 + self.threat()) * if is_boss { 6 } else { 1 }
    }

    /// What a hit costs the hero; a boss's has a `force` of 2. Armour never stops all of it.
    pub fn damage(&self, force: u16) -> u16 {
        let blow = (7 + self.threat() * 2 / 3) * force;
        blow.saturating_sub(self.hero.armour).max(blow / 5)
    }

    pub(super) fn experience(&self, is_boss: bool) -> u32 {
        2u32.saturating_pow((self.enemy_level(is_boss) / 2).into())
            .saturating_add(self.stops_passed.into())
    }

    pub(super) fn plan(self, seed: u64) -> Plan {
        let layout = if self.boss.is_none() && seed.is_multiple_of(3) {
            Layout::Maze
        } else {
            Layout::Arena
        };
        let act = u32::from(self.stops_passed) / super::STOPS_PER_ACT as u32;
        let (stars, killers) = if self.boss.is_some() { (1, 0) } else { (3 + act, 1 + act / 2) };
        let settings = Settings {
            mode: Mode::Solo,
            stars,
            killers,
            blaster: true,
            encounter: Some(self),
            ..Settings::default()
        };
        Plan::new(Arc::new(layout.board(19, 55, seed)), settings, seed)
            .expect("a handful of hunters is within every limit")
    }
}
