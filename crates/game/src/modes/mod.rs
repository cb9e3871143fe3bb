//! Modes. Each is a [`ModeRules`] value in a file of its own that says how it differs from a race.

mod endless;
mod race;
mod rally;
mod score_attack;
mod solo;
mod survival;
mod timed;

use serde::{Deserialize, Serialize};

use crate::blaster::Combat;
use crate::round::Pass;
use crate::track::Track;
use crate::{Match, Plan, Player, PlayerId, StarRule};

/// What the players are trying to do.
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
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum GameMode {
    /// Everyone runs for the X once.
    #[default]
    Race,
    /// Laps for about a minute, with a wide start and checkpoints.
    Rally,
    /// The most finishes by the deadline.
    Timed,
    /// The last one left.
    Survival,
    /// Laps with no end, which anyone may join.
    Endless,
    /// Blaster against waves of hunters, for points.
    ScoreAttack,
    /// One attempt at a level of the campaign. It stays last; see [`Self::OFFERED`].
    Solo,
}

impl GameMode {
    /// The names of the modes that can be asked for, which is all but the campaign's.
    pub const OFFERED: &[&str] = match <Self as strum::VariantNames>::VARIANTS {
        [offered @ .., _solo] => offered,
        [] => &[],
    };

    pub(crate) fn rules(self) -> &'static ModeRules {
        match self {
            Self::Race => &race::RULES,
            Self::Rally => &rally::RULES,
            Self::Timed => &timed::RULES,
            Self::Survival => &survival::RULES,
            Self::Endless => &endless::RULES,
            Self::ScoreAttack => &score_attack::RULES,
            Self::Solo => &solo::RULES,
        }
    }

    /// Its name in flags, scripts and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What a player is trying to do, in a few words.
    pub fn aim(self) -> &'static str {
        self.rules().aim
    }

    /// Whether reaching the X is a finish.
    pub fn goal_counts(self) -> bool {
        self.rules().goal_counts
    }

    /// Whether a finisher starts again, so that finishes are laps.
    pub fn has_laps(self) -> bool {
        self.rules().has_laps
    }

    /// Whether the leader wins even with no score, by having come furthest.
    pub fn distance_wins(self) -> bool {
        self.rules().distance_wins
    }

    /// Whether players may join a match under way.
    pub fn has_open_door(self) -> bool {
        self.rules().open_door
    }
}

pub(crate) struct ModeRules {
    aim: &'static str,
    pub(crate) goal_counts: bool,
    pub(crate) has_laps: bool,
    distance_wins: bool,
    /// How long a caught player is away; `None` is for good.
    pub(crate) rounds_away: Option<u32>,
    pub(crate) open_door: bool,
    pub(crate) needs_spawn_spot: bool,
    /// How stars turn when nothing else is asked for.
    pub(crate) star_rule: StarRule,
    /// For a mode that is played with Blaster, how the fighting goes.
    pub(crate) combat: Option<&'static Combat>,
    /// Lays out the starts and checkpoints.
    pub(crate) track: fn(&Plan) -> Track,
    /// Adjusts a new player, whose shield would otherwise wait for their first move.
    pub(crate) opening_shield: fn(&mut Player),
    /// The lives in force, given the lives asked for.
    pub(crate) lives: fn(Option<u32>) -> Option<u32>,
    /// The round limit for this many players when none is asked for.
    pub(crate) limit: fn(&Plan, usize) -> Option<u32>,
    /// Passes that end every round.
    pub(crate) afterwards: &'static [Pass],
    pub(crate) is_decided: fn(&Match) -> bool,
    pub(crate) score: fn(&Match, &Player) -> i64,
    /// Of two players with the same score, the one with more of this places higher.
    pub(crate) tie_break: fn(&Match, PlayerId) -> i64,
    /// A team's score from its members' scores and the size of the largest team.
    pub(crate) team_score: fn(&[i64], usize) -> i64,
}
