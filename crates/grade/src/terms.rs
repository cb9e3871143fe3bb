//! Which races a bot is marked on. A mark and an estimate differ only in their seed and number.

use escape_setup::{MatchOptions, Setup, SetupError};
use serde::{Deserialize, Serialize};

use crate::marking::{ESTIMATE_RACES_PER_LEVEL, MARKING_SCRIPT, RACES_PER_LEVEL};

/// Not secret. It gives the example bots estimates that are close to their marks.
const ESTIMATE_SEED: u64 = 6000;
const CONTEST_RACES_PER_LEVEL: usize = 6;

/// The match flags and the number of races.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub options: MatchOptions,
    /// `None` is the usual number on each level.
    pub races: Option<u16>,
}

impl Terms {
    /// The setup and the number of races of a mark.
    pub fn load(&self) -> Result<(Setup, usize), SetupError> {
        self.load_with(RACES_PER_LEVEL)
    }

    /// The same for an estimate, which is the same every time so that a change is the bot's doing.
    pub fn load_for_estimate(mut self) -> Result<(Setup, usize), SetupError> {
        self.options.seed.get_or_insert(ESTIMATE_SEED);
        self.load_with(ESTIMATE_RACES_PER_LEVEL)
    }

    /// The same for each entrant of a contest.
    pub fn load_for_contest(&self) -> Result<(Setup, usize), SetupError> {
        self.load_with(CONTEST_RACES_PER_LEVEL)
    }

    fn load_with(&self, per_level: usize) -> Result<(Setup, usize), SetupError> {
        let mut options = self.options.clone();
        options.script.get_or_insert(MARKING_SCRIPT.into());
        let setup = options.load()?;
        let races = self.races.map_or(per_level * setup.course.level_count(), usize::from);
        Ok((setup, races))
    }
}
