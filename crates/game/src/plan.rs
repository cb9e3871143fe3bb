//! A board, rules and a seed that fit together.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Board, MAX_FOG, Rules};

/// The most hunters that a match may have.
pub const MAX_HUNTERS: usize = 10_000;
/// The most players that a match may have.
pub const MAX_PLAYERS: usize = 128;
/// The most teams that a match may have.
pub const MAX_TEAMS: u8 = 8;

/// Why a board and rules do not make a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// The board would start with this many hunters.
    #[error(
        "{0} hunters are over the limit of 10,000; use fewer stars, killers or spawn spots (Z)"
    )]
    TooManyHunters(u64),
    /// Hunters keep arriving in this mode, and have nowhere to arrive.
    #[error("this mode needs a spawn spot for hunters to arrive on; add a Z to the board")]
    NoSpawnSpot,
    /// This is too few teams, or too many.
    #[error("{0} is not a number of teams; use 2 to {MAX_TEAMS}")]
    Teams(u8),
    /// The fog's reach is out of range.
    #[error("fog lets a player see 1 to {MAX_FOG} cells")]
    Fog,
    /// The setting that is named is 0.
    #[error("{0} must be at least 1")]
    Zero(&'static str),
}

/// A board, rules and a seed that fit together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedPlan")]
pub struct Plan {
    board: Arc<Board>,
    #[serde(rename = "settings")]
    rules: Rules,
    seed: u64,
}

impl Plan {
    /// Checks that `rules` can be played on `board`.
    pub fn new(board: Arc<Board>, rules: Rules, seed: u64) -> Result<Self, PlanError> {
        let per_spot = u64::from(rules.stars) + u64::from(rules.killers);
        let hunters = per_spot * board.spawns().len() as u64;
        if hunters > MAX_HUNTERS as u64 {
            Err(PlanError::TooManyHunters(hunters))
        } else if rules.mode.rules().needs_spawn_spot && board.spawns().is_empty() {
            Err(PlanError::NoSpawnSpot)
        } else if rules.teams == 1 || rules.teams > MAX_TEAMS {
            Err(PlanError::Teams(rules.teams))
        } else if rules.fog.is_some_and(|fog| !(1..=MAX_FOG).contains(&fog)) {
            Err(PlanError::Fog)
        } else if rules.lives == Some(0) {
            Err(PlanError::Zero("lives"))
        } else if rules.max_rounds == Some(0) {
            Err(PlanError::Zero("the round limit"))
        } else {
            Ok(Self { board, rules, seed })
        }
    }

    /// The board that the match starts on.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// What the match is set to.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed of all the match's dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The round after which a match of `players` ends whatever happens.
    pub fn round_limit(&self, players: usize) -> Option<u32> {
        self.rules.max_rounds.or_else(|| (self.rules.mode.rules().limit)(self, players))
    }

    /// Catches that put a player out; `None` is unlimited.
    pub fn lives(&self) -> Option<u32> {
        (self.rules.mode.rules().lives)(self.rules.lives)
    }

    /// The same plan, ending after `rounds` at the latest.
    pub fn limited_to(mut self, rounds: u32) -> Self {
        let usual = self.round_limit(MAX_PLAYERS).unwrap_or(u32::MAX);
        self.rules.max_rounds = Some(usual.min(rounds).max(1));
        self
    }
}

#[derive(Deserialize)]
struct UncheckedPlan {
    board: Arc<Board>,
    settings: Rules,
    seed: u64,
}

impl TryFrom<UncheckedPlan> for Plan {
    type Error = PlanError;

    fn try_from(plan: UncheckedPlan) -> Result<Self, PlanError> {
        Self::new(plan.board, plan.settings, plan.seed)
    }
}
