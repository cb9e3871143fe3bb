//! A script with its boards looked up: levels that are ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Board, Layout, Plan, PlanError, Settings};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Drawn(Arc<Board>),
    /// A fresh board for every seed.
    Generated(Layout),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedLevel")]
pub struct Level {
    name: String,
    ground: Ground,
    settings: Settings,
}

impl Level {
    pub fn new(name: String, ground: Ground, mut settings: Settings) -> Result<Self, PlanError> {
        settings.generated = match ground {
            Ground::Drawn(_) => None,
            Ground::Generated(layout) => Some(layout),
        };
        let level = Self { name, ground, settings };
        level.try_plan(0)?;
        Ok(level)
    }

    /// The board's name, as a script or `--board` gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn plan(&self, seed: u64) -> Plan {
        self.try_plan(seed).expect("checked in `new`; no seed changes the number of spawn spots")
    }

    fn try_plan(&self, seed: u64) -> Result<Plan, PlanError> {
        let board = match &self.ground {
            Ground::Drawn(board) => board.clone(),
            Ground::Generated(layout) => Arc::new(layout.classroom_board(seed)),
        };
        Plan::new(board, self.settings.clone(), seed)
    }
}

#[derive(Deserialize)]
struct UncheckedLevel {
    name: String,
    ground: Ground,
    settings: Settings,
}

impl TryFrom<UncheckedLevel> for Level {
    type Error = PlanError;

    fn try_from(level: UncheckedLevel) -> Result<Self, PlanError> {
        Self::new(level.name, level.ground, level.settings)
    }
}

/// One or more levels, with the name of the script or board that they came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    name: String,
    first: Level,
    rest: Vec<Level>,
}

impl Course {
    /// `None` when there is no level.
    pub fn new(name: String, levels: impl IntoIterator<Item = Level>) -> Option<Self> {
        let mut levels = levels.into_iter();
        Some(Self { name, first: levels.next()?, rest: levels.collect() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    pub fn level_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// Counts from 0, and starts again after the last level.
    pub fn level(&self, index: usize) -> &Level {
        (index % self.level_count()).checked_sub(1).map_or(&self.first, |index| &self.rest[index])
    }
}
