//! Everything that is decided before a match starts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::expedition::Encounter;
use crate::{Board, Layout, MAX_FOG, Mode};

pub const MAX_HUNTERS: usize = 10_000;
pub const MAX_PLAYERS: usize = 128;
pub const MAX_TEAMS: u8 = 8;

/// How a star chooses between left and right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StarRule {
    /// Whichever brings it nearer its target.
    #[default]
    Hunt,
    /// Either, with equal chance.
    Wander,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub mode: Mode,
    /// Per spawn spot.
    pub stars: u32,
    /// Per spawn spot.
    pub killers: u32,
    pub points: u32,
    pub star_rule: StarRule,
    /// `None` is unlimited.
    pub lives: Option<u32>,
    /// `None` leaves the limit to the mode.
    pub max_rounds: Option<u32>,
    /// Nobody is caught and nothing is ranked.
    pub practice: bool,
    /// 0 is everyone for themselves.
    pub teams: u8,
    /// How the board was generated, so that an endless match can renew it.
    pub generated: Option<Layout>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blaster: bool,
    /// How far a player sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<u8>,
    /// Makes a Blaster match one of an expedition's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounter: Option<Encounter>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Race,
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
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    #[error(
        "{0} hunters are over the limit of 10,000; use fewer stars, killers or spawn spots (Z)"
    )]
    TooManyHunters(u64),
    #[error("survival needs a spawn spot for hunters to arrive on; add a Z to the board")]
    NoSpawnSpot,
    #[error("{0} is not a number of teams; use 2 to {MAX_TEAMS}")]
    Teams(u8),
    #[error("fog lets a player see 1 to {MAX_FOG} cells")]
    Fog,
    #[error("{0} must be at least 1")]
    Zero(&'static str),
}

/// A board, settings and a seed that fit together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedPlan")]
pub struct Plan {
    board: Arc<Board>,
    settings: Settings,
    seed: u64,
}

impl Plan {
    pub fn new(board: Arc<Board>, settings: Settings, seed: u64) -> Result<Self, PlanError> {
        let per_spot = u64::from(settings.stars) + u64::from(settings.killers);
        let hunters = per_spot * board.spawns().len() as u64;
        if hunters > MAX_HUNTERS as u64 {
            Err(PlanError::TooManyHunters(hunters))
        } else if settings.mode == Mode::Survival && board.spawns().is_empty() {
            Err(PlanError::NoSpawnSpot)
        } else if settings.teams == 1 || settings.teams > MAX_TEAMS {
            Err(PlanError::Teams(settings.teams))
        } else if settings.fog.is_some_and(|fog| !(1..=MAX_FOG).contains(&fog)) {
            Err(PlanError::Fog)
        } else if settings.lives == Some(0) {
            Err(PlanError::Zero("lives"))
        } else if settings.max_rounds == Some(0) {
            Err(PlanError::Zero("the round limit"))
        } else {
            Ok(Self { board, settings, seed })
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The round after which a match of `players` ends whatever happens.
    pub fn round_limit(&self, players: usize) -> Option<u32> {
        self.settings.max_rounds.or_else(|| (self.settings.mode.rules().limit)(self, players))
    }

    /// Catches that put a player out; `None` is unlimited.
    pub fn lives(&self) -> Option<u32> {
        (self.settings.mode.rules().lives)(self.settings.lives)
    }

    /// The same plan, ending after `rounds` at the latest.
    pub fn limited_to(mut self, rounds: u32) -> Self {
        let usual = self.round_limit(MAX_PLAYERS).unwrap_or(u32::MAX);
        self.settings.max_rounds = Some(usual.min(rounds).max(1));
        self
    }
}

#[derive(Deserialize)]
struct UncheckedPlan {
    board: Arc<Board>,
    settings: Settings,
    seed: u64,
}

impl TryFrom<UncheckedPlan> for Plan {
    type Error = PlanError;

    fn try_from(plan: UncheckedPlan) -> Result<Self, PlanError> {
        Self::new(plan.board, plan.settings, plan.seed)
    }
}
