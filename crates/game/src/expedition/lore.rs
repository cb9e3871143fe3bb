//! The events and equipment of `lore.json`.

use std::sync::LazyLock;

use escape_base::counted;
use serde::{Deserialize, Serialize};

use super::{Attributes, Equipment};

/// Something that happens on the way, and asks for a choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tale {
    pub title: String,
    /// What the hero finds.
    pub text: String,
    /// What the hero can do; at least one is free.
    pub choices: Vec<Choice>,
}

/// One answer to a tale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// What the hero does.
    pub label: String,
    /// Coins that it takes.
    #[serde(default)]
    pub price: u32,
    /// What usually comes of it.
    pub outcome: Effect,
    /// The per cent chance that this happens instead.
    #[serde(default)]
    pub mishap: Option<(u32, Effect)>,
}

/// What something does to the hero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effect {
    /// What happened, in words.
    pub text: String,
    /// Health gained, or lost if negative.
    pub health: i32,
    /// Coins gained.
    pub coins: u32,
    /// Experience gained.
    pub experience: u32,
    /// Attributes gained for good.
    pub bonus: Attributes,
}

/// In numbers, so that a choice can be weighed: `8 damage, +2 attack`.
impl std::fmt::Display for Effect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            (self.health > 0, format!("heal {}", self.health)),
            (self.health < 0, format!("{} damage", -self.health)),
            (self.coins > 0, format!("+{}", counted(self.coins, "coin"))),
            (self.experience > 0, format!("+{} experience", self.experience)),
            (self.bonus != Attributes::default(), self.bonus.to_string()),
        ];
        let parts: Vec<_> =
            parts.into_iter().filter_map(|(has, part)| has.then_some(part)).collect();
        f.write_str(&if parts.is_empty() { "nothing".into() } else { parts.join(", ") })
    }
}

#[derive(Deserialize)]
pub(super) struct Lore {
    pub(super) events: Vec<Tale>,
    /// What the shops of each act sell.
    pub(super) equipment: Vec<Vec<Equipment>>,
}

pub(super) static LORE: LazyLock<Lore> = LazyLock::new(|| {
    serde_json::from_str(include_str!("lore.json")).expect("every test of an expedition reads it")
});
