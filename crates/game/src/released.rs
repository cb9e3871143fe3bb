//! The first release's types, which were exhaustive and so could not grow, and their conversions
//! to and from the types that took their place. No rule depends on them.

#![allow(deprecated)]

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::expedition::Encounter;
use crate::{
    Board, BotStrength, Fault, GameMode, Ground, Layout, Level, Match, Plan, PlanError, Rules,
    ScriptEntry, ScriptLine, ScriptText, StarRule,
};

/// The modes of the first release. [`GameMode`] has them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// [`GameMode::Race`].
    #[default]
    Race,
    /// [`GameMode::Timed`], and what a rally looks like.
    Timed,
    /// [`GameMode::Survival`], and what a score attack looks like.
    Survival,
    /// [`GameMode::Endless`].
    Endless,
    /// [`GameMode::Solo`].
    Solo,
}

impl Mode {
    /// See [`GameMode::name`].
    pub fn name(self) -> &'static str {
        GameMode::from(self).name()
    }

    /// See [`GameMode::aim`].
    pub fn aim(self) -> &'static str {
        GameMode::from(self).aim()
    }

    /// See [`GameMode::goal_counts`].
    pub fn goal_counts(self) -> bool {
        GameMode::from(self).goal_counts()
    }

    /// See [`GameMode::has_open_door`].
    pub fn has_open_door(self) -> bool {
        GameMode::from(self).has_open_door()
    }
}

impl From<Mode> for GameMode {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Race => Self::Race,
            Mode::Timed => Self::Timed,
            Mode::Survival => Self::Survival,
            Mode::Endless => Self::Endless,
            Mode::Solo => Self::Solo,
        }
    }
}

/// The released mode that is most like it.
impl From<GameMode> for Mode {
    fn from(mode: GameMode) -> Self {
        mode.rules().looks_like
    }
}

/// The settings of the first release. [`Rules`] has them all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[deprecated = "use `Rules`"]
pub struct Settings {
    /// See [`Rules::mode`].
    pub mode: Mode,
    /// See [`Rules::stars`].
    pub stars: u32,
    /// See [`Rules::killers`].
    pub killers: u32,
    /// See [`Rules::points`].
    pub points: u32,
    /// See [`Rules::star_rule`].
    pub star_rule: StarRule,
    /// See [`Rules::lives`].
    pub lives: Option<u32>,
    /// See [`Rules::max_rounds`].
    pub max_rounds: Option<u32>,
    /// See [`Rules::practice`].
    pub practice: bool,
    /// See [`Rules::teams`].
    pub teams: u8,
    /// See [`Rules::generated`].
    pub generated: Option<Layout>,
    /// See [`Rules::has_blaster`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blaster: bool,
    /// See [`Rules::fog`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<u8>,
    /// See [`Rules::encounter`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encounter: Option<Encounter>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::from(&Rules::default())
    }
}

impl From<&Rules> for Settings {
    fn from(rules: &Rules) -> Self {
        Self {
            mode: rules.mode.into(),
            stars: rules.stars,
            killers: rules.killers,
            points: rules.points,
            star_rule: rules.star_rule,
            lives: rules.lives,
            max_rounds: rules.max_rounds,
            practice: rules.practice,
            teams: rules.teams,
            generated: rules.generated,
            blaster: rules.has_blaster(),
            fog: rules.fog,
            encounter: rules.encounter,
        }
    }
}

impl From<Settings> for Rules {
    fn from(settings: Settings) -> Self {
        Self::default().with_settings(settings)
    }
}

impl Rules {
    /// These rules after a change to their [`Settings`], keeping what settings cannot say.
    pub fn with_settings(self, settings: Settings) -> Self {
        let keeps_mode = settings.mode == self.mode.into();
        Self {
            mode: if keeps_mode { self.mode } else { settings.mode.into() },
            stars: settings.stars,
            killers: settings.killers,
            points: settings.points,
            star_rule: settings.star_rule,
            lives: settings.lives,
            max_rounds: settings.max_rounds,
            practice: settings.practice,
            teams: settings.teams,
            generated: settings.generated,
            blaster: settings.blaster,
            fog: settings.fog,
            encounter: settings.encounter,
            ..self
        }
    }
}

/// The [`Settings`] that a plan or a level keeps beside its rules, so that it can lend them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeptSettings(Settings);

impl From<&Rules> for KeptSettings {
    fn from(rules: &Rules) -> Self {
        Self(rules.into())
    }
}

impl Plan {
    /// As [`Self::with_rules`].
    #[deprecated = "use `with_rules`"]
    pub fn new(board: Arc<Board>, settings: Settings, seed: u64) -> Result<Self, PlanError> {
        Self::with_rules(board, settings.into(), seed)
    }

    /// As much of [`Self::rules`] as the first release could say.
    #[deprecated = "use `rules`"]
    pub fn settings(&self) -> &Settings {
        &self.released.0
    }
}

impl Level {
    /// As [`Self::with_rules`].
    #[deprecated = "use `with_rules`"]
    pub fn new(name: String, ground: Ground, settings: Settings) -> Result<Self, PlanError> {
        Self::with_rules(name, ground, settings.into())
    }

    /// As much of [`Self::rules`] as the first release could say.
    #[deprecated = "use `rules`"]
    pub fn settings(&self) -> &Settings {
        &self.released.0
    }
}

impl Match {
    /// As much of [`Self::rules`] as the first release could say.
    #[deprecated = "use `rules`"]
    pub fn settings(&self) -> &Settings {
        &self.plan.released.0
    }
}

/// The house bots of the first release. [`BotStrength`] has them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[deprecated = "use `BotStrength`"]
pub enum Strength {
    /// [`BotStrength::Rookie`].
    Rookie,
    /// [`BotStrength::Scout`].
    Scout,
    /// [`BotStrength::Ace`], and what a champion looks like.
    Ace,
}

impl Strength {
    /// Weakest first.
    pub const ALL: [Self; 3] = [Self::Rookie, Self::Scout, Self::Ace];

    /// See [`BotStrength::mixed`].
    pub fn mixed(nth: usize) -> Self {
        BotStrength::mixed(nth).into()
    }

    /// See [`BotStrength::name`].
    pub fn name(self) -> &'static str {
        BotStrength::from(self).name()
    }

    /// See [`BotStrength::bot_name`].
    pub fn bot_name(self, nth: usize) -> String {
        BotStrength::from(self).bot_name(nth)
    }
}

impl From<Strength> for BotStrength {
    fn from(strength: Strength) -> Self {
        match strength {
            Strength::Rookie => Self::Rookie,
            Strength::Scout => Self::Scout,
            Strength::Ace => Self::Ace,
        }
    }
}

/// The released strength that is most like it.
impl From<BotStrength> for Strength {
    fn from(strength: BotStrength) -> Self {
        match strength {
            BotStrength::Rookie => Self::Rookie,
            BotStrength::Scout => Self::Scout,
            BotStrength::Ace | BotStrength::Champion => Self::Ace,
        }
    }
}

/// Every level or fault of a script, in order. There is at least one of them. A [`ScriptLine`]
/// cannot hold options, so a level that has some is a fault here; [`ScriptText`] reads them.
#[deprecated = "use `ScriptText::parse`"]
pub fn parse_script(bytes: &[u8]) -> Vec<Result<ScriptLine, Fault>> {
    let plain = |entry: ScriptEntry| match entry.options.is_empty() {
        true => Ok(entry.level),
        false => Err(Fault::new(
            entry.level.line,
            entry.options_column,
            "this program takes nothing after the points; remove the rest of the line",
        )),
    };
    ScriptText::parse(bytes).entries.into_iter().map(|entry| entry.and_then(plain)).collect()
}
