//! What a match is set to, and the parts of the game that those settings bring in.

use serde::{Deserialize, Serialize};

use crate::blaster::{self, Combat};
use crate::expedition::{self, Encounter};
use crate::round::{self, Kit};
use crate::{GameMode, Layout, decoy};

/// How a star chooses between left and right.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum StarRule {
    /// Whichever brings it nearer its target.
    #[default]
    Hunt,
    /// Either, with equal chance.
    Wander,
}

/// Everything but the board and the seed that is decided before a match starts.
///
/// A new field is left out of the JSON while it has its default, so that older traces stay valid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// What the players are trying to do.
    pub mode: GameMode,
    /// Stars per spawn spot.
    pub stars: u32,
    /// Killers per spawn spot.
    pub killers: u32,
    /// What a finish in a race is worth, before the bonus for speed.
    pub points: u32,
    /// How stars turn.
    pub star_rule: StarRule,
    /// Catches that put a player out; `None` leaves it to the mode.
    pub lives: Option<u32>,
    /// The round limit; `None` leaves it to the mode.
    pub max_rounds: Option<u32>,
    /// Nobody is caught and nothing is ranked.
    pub practice: bool,
    /// How many teams there are; 0 is everyone for themselves.
    pub teams: u8,
    /// How the board was generated, so that an endless match can renew it.
    pub generated: Option<Layout>,
    /// Whether Blaster was asked for. [`Self::has_blaster`] says whether it is on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blaster: bool,
    /// How far a player sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<u8>,
    /// Makes a Blaster match one of an expedition's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounter: Option<Encounter>,
    /// Whether decoys were asked for. [`Self::has_decoys`] says whether there are any.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub decoys: bool,
    /// Whether a player who is behind is shielded where they are held up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub catch_up: bool,
    /// The steps between a rally's checkpoints; `None` is a fifth of the lap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint_gap: Option<u8>,
    /// Whether its places are worth twice the usual points.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub double_points: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            mode: GameMode::Race,
            stars: 5,
            killers: 1,
            points: 0,
            star_rule: StarRule::Hunt,
            lives: None,
            max_rounds: None,
            practice: false,
            teams: 0,
            generated: None,
            blaster: false,
            fog: None,
            encounter: None,
            decoys: false,
            catch_up: false,
            checkpoint_gap: None,
            double_points: false,
        }
    }
}

impl Rules {
    /// The usual rules of `mode`.
    pub fn of(mode: GameMode) -> Self {
        Self { mode, star_rule: mode.rules().star_rule, ..Self::default() }
    }

    /// Whether players shoot, because it was asked for or because the mode is about shooting.
    pub fn has_blaster(&self) -> bool {
        self.blaster || self.mode.rules().combat.is_some()
    }

    /// Whether players have decoys. Blaster takes their key, so the two never go together.
    pub fn has_decoys(&self) -> bool {
        self.decoys && !self.has_blaster()
    }

    pub(crate) fn stars_hunt(&self) -> bool {
        self.star_rule == StarRule::Hunt
    }

    pub(crate) fn kit(&self) -> &'static Kit {
        if self.has_blaster() {
            &blaster::KIT
        } else if self.has_decoys() {
            &decoy::KIT
        } else {
            &round::PLAIN_KIT
        }
    }

    pub(crate) fn combat(&self) -> &'static Combat {
        match self.encounter {
            Some(_) => &expedition::COMBAT,
            None => self.mode.rules().combat.unwrap_or(&blaster::ARCADE),
        }
    }
}
