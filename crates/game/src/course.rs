//! A script with its boards looked up: levels that are ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Board, Layout, Plan, PlanError, Rules};

/// Where a level gets its board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    /// The same board every time.
    Drawn(Arc<Board>),
    /// A fresh board for every seed.
    Generated(Layout),
}

/// A board and rules that make a plan for any seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedLevel")]
pub struct Level {
    name: String,
    ground: Ground,
    #[serde(rename = "settings")]
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    teaching: Option<String>,
}

impl Level {
    /// Checks that `rules` can be played on `ground`.
    pub fn new(name: String, ground: Ground, mut rules: Rules) -> Result<Self, PlanError> {
        rules.generated = match ground {
            Ground::Drawn(_) => None,
            Ground::Generated(layout) => Some(layout),
        };
        let level = Self { name, ground, rules, teaching: None };
        level.try_plan(0)?;
        Ok(level)
    }

    /// The same level under another name.
    pub fn with_name(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// The same level with this line for its players.
    pub fn with_teaching(self, teaching: Option<String>) -> Self {
        Self { teaching, ..self }
    }

    /// The same level with nobody helped and no place worth more, as for a mark.
    pub fn even_handed(mut self) -> Self {
        self.teaching.take_if(|_| self.rules.double_points);
        (self.rules.catch_up, self.rules.double_points) = (false, false);
        self
    }

    /// And with everyone ranked for themselves, as for a heat or a contest.
    pub fn for_individuals(mut self) -> Self {
        self.teaching.take_if(|_| self.rules.teams > 0);
        (self.rules.teams, self.rules.practice) = (0, false);
        self.even_handed()
    }

    /// A line that tells the players what is new in this level.
    pub fn teaching(&self) -> Option<&str> {
        self.teaching.as_deref()
    }

    /// The board's name, as a script or `--board` gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the board comes from.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// What its matches are set to.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The plan of its match with this seed.
    pub fn plan(&self, seed: u64) -> Plan {
        self.try_plan(seed).expect("checked in `new`; no seed changes the number of spawn spots")
    }

    fn try_plan(&self, seed: u64) -> Result<Plan, PlanError> {
        let board = match &self.ground {
            Ground::Drawn(board) => board.clone(),
            Ground::Generated(layout) => Arc::new(layout.classroom_board(seed)),
        };
        Plan::new(board, self.rules.clone(), seed)
    }
}

#[derive(Deserialize)]
struct UncheckedLevel {
    name: String,
    ground: Ground,
    settings: Rules,
    teaching: Option<String>,
}

impl TryFrom<UncheckedLevel> for Level {
    type Error = PlanError;

    fn try_from(level: UncheckedLevel) -> Result<Self, PlanError> {
        Ok(Self::new(level.name, level.ground, level.settings)?.with_teaching(level.teaching))
    }
}

/// One or more levels, with the name of the script or board that they came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    name: String,
    first: Level,
    rest: Vec<Level>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    cup: bool,
}

impl Course {
    /// `None` when there is no level.
    pub fn new(name: String, levels: impl IntoIterator<Item = Level>) -> Option<Self> {
        let mut levels = levels.into_iter();
        Some(Self { name, first: levels.next()?, rest: levels.collect(), cup: false })
    }

    /// The same levels as a cup.
    pub fn into_cup(self) -> Self {
        Self { cup: true, ..self }
    }

    /// Whether the last level is followed by a podium.
    pub fn is_cup(&self) -> bool {
        self.cup
    }

    /// The name of its script or board.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The levels, in order.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    /// How many levels there are.
    pub fn level_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// The level at `index`, which counts from 0 and starts again after the last level.
    pub fn level(&self, index: usize) -> &Level {
        (index % self.level_count()).checked_sub(1).map_or(&self.first, |index| &self.rest[index])
    }
}
