//! A game under way, as a save holds it.

use escape_game::expedition::Expedition;
use escape_game::{Campaign, Ground, Order};
use escape_setup::Setup;
use serde::{Deserialize, Serialize};

pub(crate) const AUTOSAVE: &str = "autosave";

/// Whatever a save can hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Game {
    Campaign(Box<Run>),
    Expedition(Box<Journey>),
}

impl Game {
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::Campaign(run) => run.summary(),
            Self::Expedition(journey) => journey.summary(),
        }
    }
}

pub(crate) const EXPEDITION_AUTOSAVE: &str = "expedition";

/// An expedition as it is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub(crate) run: Expedition,
    /// The orders of the fight under way.
    pub(crate) played: Vec<Vec<Order>>,
    pub(crate) turn_based: bool,
}

impl Journey {
    pub(crate) fn summary(&self) -> String {
        format!(
            "{}, level {}, act {}",
            self.run.hero().name,
            self.run.hero().level,
            self.run.act() + 1
        )
    }

    pub(crate) fn saved(&self) -> Game {
        Game::Expedition(Box::new(self.clone()))
    }
}

/// A campaign as it is saved. It holds its script and boards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) campaign: Campaign,
    /// The orders of the attempt under way.
    pub(crate) played: Vec<Vec<Order>>,
    /// The score of each level cleared.
    pub(crate) scores: Vec<i64>,
    pub(crate) immortal: bool,
    /// Once any of it has been turn-based, it is ranked as such.
    pub(crate) turn_based: bool,
}

impl Run {
    pub(crate) fn new(setup: &Setup) -> Self {
        let campaign = Campaign::new((*setup.course).clone(), setup.seed);
        Self {
            campaign,
            played: Vec::new(),
            scores: Vec::new(),
            immortal: false,
            turn_based: false,
        }
    }

    pub(crate) fn summary(&self) -> String {
        format!(
            "{}, {}, total {}",
            self.campaign.course().name(),
            self.progress(),
            self.campaign.total()
        )
    }

    pub(crate) fn progress(&self) -> String {
        format!("Level {}/{}", self.campaign.level_number(), self.campaign.course().level_count())
    }

    /// Generated boards are never the same twice, so they have no ghost.
    pub(crate) fn ghost_key(&self) -> Option<String> {
        let Ground::Drawn(board) = self.campaign.level().ground() else { return None };
        Some(crate::chart::fingerprint(&format!("{board}{}", self.turn_based)))
    }
}
