//! One fight: a generated Blaster board, and the numbers of both sides.

use std::fmt;
use std::sync::Arc;

use escape_base::counted;
use serde::{Deserialize, Serialize};

use super::Attributes;
use crate::{GameMode, Layout, Plan, Rules, ThingKind};

/// Each boss that has been passed counts for this many more stops.
const THREAT_PER_BOSS: u16 = 2;
const BOSS_LEVELS: u16 = 4;

/// The numbers of both sides in one fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub(crate) stops_passed: u8,
    pub(crate) boss: Option<ThingKind>,
    pub(crate) hero: Attributes,
    pub(crate) health: u16,
}

impl Encounter {
    /// The boss that seals the X, if there is one.
    pub fn boss(&self) -> Option<ThingKind> {
        self.boss
    }

    fn threat(&self) -> u16 {
        let stops = u16::from(self.stops_passed);
        stops + stops / super::STOPS_PER_ACT as u16 * THREAT_PER_BOSS
    }

    /// The level of the boss, or of any other enemy.
    pub fn enemy_level(&self, is_boss: bool) -> u16 {
        1 + self.threat() / 3 + if is_boss { BOSS_LEVELS } else { 0 }
    }

    /// The health of the boss, or of any other enemy.
    pub fn enemy_health(&self, is_boss: bool) -> u16 {
        (4 + self.threat()) * if is_boss { 6 } else { 1 }
    }

    /// What a hit costs the hero; a boss's has a `force` of 2. Armour never stops all of it.
    pub fn damage(&self, force: u16) -> u16 {
        let blow = (7 + self.threat() * 2 / 3) * force;
        blow.saturating_sub(self.hero.armour).max(blow / 5)
    }

    fn experience(&self, is_boss: bool) -> u32 {
        2u32.saturating_pow((self.enemy_level(is_boss) / 2).into())
            .saturating_add(self.stops_passed.into())
    }

    /// What getting out is worth after this many kills, of which a boss is one.
    pub(super) fn spoils(&self, kills: u32) -> Spoils {
        let bosses = u32::from(self.boss.is_some());
        let experience =
            kills.saturating_sub(bosses) * self.experience(false) + bosses * self.experience(true);
        let coins = 8 + u32::from(self.stops_passed) + 2 * kills + 20 * bosses;
        Spoils { enemies: kills, experience, coins }
    }

    pub(super) fn plan(self, seed: u64) -> Plan {
        let layout = if self.boss.is_none() && seed.is_multiple_of(3) {
            Layout::Maze
        } else {
            Layout::Arena
        };
        let act = u32::from(self.stops_passed) / super::STOPS_PER_ACT as u32;
        let (stars, killers) = if self.boss.is_some() { (1, 0) } else { (3 + act, 1 + act / 2) };
        let rules = Rules {
            mode: GameMode::Solo,
            stars,
            killers,
            blaster: true,
            encounter: Some(self),
            ..Rules::default()
        };
        Plan::new(Arc::new(layout.board(19, 55, seed)), rules, seed)
            .expect("a handful of hunters is within every limit")
    }
}

/// What felling some enemies is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spoils {
    pub enemies: u32,
    /// The experience for them.
    pub experience: u32,
    /// The coins for them.
    pub coins: u32,
}

/// As what was left behind.
impl fmt::Display for Spoils {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { enemies, experience, coins } = *self;
        let coins = counted(coins, "coin");
        write!(f, "Felling {enemies} more would have earned {experience} experience and {coins}.")
    }
}
