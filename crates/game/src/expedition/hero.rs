//! The character: attributes, equipment, coins and experience.

use serde::{Deserialize, Serialize};

use crate::Dice;

const FIRST_LEVEL_EXPERIENCE: u32 = 12;
const POINTS_PER_LEVEL: u32 = 2;
/// How many times the usual damage a critical hit does.
pub const CRITICAL_FACTOR: u16 = 3;

/// A hero's numbers, or what something adds to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attributes {
    /// Health when unhurt.
    pub max_health: u16,
    /// Taken off every blow.
    pub armour: u16,
    /// The damage of a hit.
    pub attack: u16,
    /// Per cent of hits that are critical.
    pub critical: u16,
}

impl Attributes {
    const NONE: Self = Self { max_health: 0, armour: 0, attack: 0, critical: 0 };
    const AT_FIRST: Self = Self { max_health: 40, armour: 1, attack: 6, critical: 5 };
    /// What one attribute point can buy.
    pub const UPGRADES: [Self; 4] = [
        Self { max_health: 10, ..Self::NONE },
        Self { armour: 1, ..Self::NONE },
        Self { attack: 1, ..Self::NONE },
        Self { critical: 12, ..Self::NONE },
    ];

    fn plus(self, more: Self) -> Self {
        Self {
            max_health: self.max_health.saturating_add(more.max_health),
            armour: self.armour.saturating_add(more.armour),
            attack: self.attack.saturating_add(more.attack),
            critical: self.critical.saturating_add(more.critical).min(100),
        }
    }

    /// The mean damage of a hundred hits.
    pub(super) fn damage_of_a_hundred(self) -> u32 {
        let extra = u32::from(self.critical) * u32::from(CRITICAL_FACTOR - 1);
        u32::from(self.attack) * (100 + extra)
    }

    pub(crate) fn roll_damage(self, dice: &mut Dice) -> u16 {
        self.attack.saturating_mul(if dice.percent(self.critical.into()) {
            CRITICAL_FACTOR
        } else {
            1
        })
    }
}

/// As a bonus: `+2 attack, +12% critical`.
impl std::fmt::Display for Attributes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            (self.max_health, " health"),
            (self.armour, " armour"),
            (self.attack, " attack"),
            (self.critical, "% critical"),
        ];
        let parts: Vec<_> = parts
            .iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|(amount, name)| format!("+{amount}{name}"))
            .collect();
        f.write_str(&parts.join(", "))
    }
}

/// Something that a hero carries for its bonus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Equipment {
    pub name: String,
    /// A hero carries one thing in each slot.
    pub slot: String,
    /// In coins.
    pub price: u32,
    /// What it adds.
    pub bonus: Attributes,
}

/// The player's character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub name: String,
    pub health: u16,
    /// What they have to spend.
    pub coins: u32,
    /// From 1.
    pub level: u32,
    /// Towards the next level.
    pub experience: u32,
    /// Attribute points yet to be assigned.
    pub points: u32,
    /// What they carry.
    pub equipment: Vec<Equipment>,
    own: Attributes,
}

impl Hero {
    pub(super) fn new(name: String) -> Self {
        let own = Attributes::AT_FIRST;
        Self {
            name,
            health: own.max_health,
            coins: 15,
            level: 1,
            experience: 0,
            points: POINTS_PER_LEVEL,
            equipment: Vec::new(),
            own,
        }
    }

    /// The hero's numbers, equipment included.
    pub fn attributes(&self) -> Attributes {
        self.equipment.iter().fold(self.own, |sum, item| sum.plus(item.bonus))
    }

    /// The most health that a rest gives back.
    pub fn health_from_rest(&self) -> i32 {
        i32::from(self.attributes().max_health) * 2 / 3
    }

    /// Each level needs one and a half times the last.
    pub fn experience_needed(&self) -> u32 {
        (1..self.level.min(48)).fold(FIRST_LEVEL_EXPERIENCE, |needed, _| needed + needed / 2)
    }

    /// Gives the levels gained.
    pub(super) fn learn(&mut self, experience: u32) -> u32 {
        let before = self.level;
        self.experience = self.experience.saturating_add(experience);
        while let Some(rest) = self.experience.checked_sub(self.experience_needed()) {
            self.experience = rest;
            self.level += 1;
            self.points += POINTS_PER_LEVEL;
        }
        self.level - before
    }

    pub(super) fn improve(&mut self, bonus: Attributes) {
        self.own = self.own.plus(bonus);
        self.heal(bonus.max_health.into());
    }

    pub(super) fn equip(&mut self, item: Equipment) {
        let extra_health = item.bonus.max_health;
        self.equipment.retain(|held| held.slot != item.slot);
        self.equipment.push(item);
        self.heal(extra_health.into());
    }

    /// Only an encounter can take the last point of health.
    pub(super) fn heal(&mut self, amount: i32) {
        self.health = (i32::from(self.health) + amount)
            .min(self.attributes().max_health.into())
            .max(1) as u16;
    }
}
