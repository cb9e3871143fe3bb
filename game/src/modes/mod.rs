//! Modes. Each is a [`Rules`] value in a file of its own that says how it differs from a race.

mod endless;
mod race;
mod solo;
mod survival;
mod timed;

use serde::{Deserialize, Serialize};

use crate::{Match, Plan, Player};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Race,
    Timed,
    Survival,
    Endless,
    /// One attempt at a level of the campaign.
    Solo,
}

impl Mode {
    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::Race => &race::RULES,
            Self::Timed => &timed::RULES,
            Self::Survival => &survival::RULES,
            Self::Endless => &endless::RULES,
            Self::Solo => &solo::RULES,
        }
    }

    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// What a player is trying to do, in a few words.
    pub fn aim(self) -> &'static str {
        self.rules().aim
    }

    pub fn goal_counts(self) -> bool {
        self.rules().goal_counts
    }

    /// Whether players may join a match under way.
    pub fn has_open_door(self) -> bool {
        self.rules().open_door
    }
}

pub(crate) struct Rules {
    name: &'static str,
    aim: &'static str,
    pub(crate) goal_counts: bool,
    pub(crate) finishers_return: bool,
    pub(crate) caught_return: bool,
    pub(crate) open_door: bool,
    /// Adjusts a new player, whose shield would otherwise wait for their first move.
    pub(crate) opening_shield: fn(&mut Player),
    /// The lives in force, given the lives asked for.
    pub(crate) lives: fn(Option<u32>) -> Option<u32>,
    /// The round limit for this many players when none is asked for.
    pub(crate) limit: fn(&Plan, usize) -> Option<u32>,
    /// Stages that run after every round.
    pub(crate) afterwards: &'static [fn(&mut Match)],
    pub(crate) is_decided: fn(&Match) -> bool,
    pub(crate) score: fn(&Match, &Player) -> i64,
    /// A team's score from its members' scores and the size of the largest team.
    pub(crate) team_score: fn(&[i64], usize) -> i64,
}
