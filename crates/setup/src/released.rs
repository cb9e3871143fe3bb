//! What the first release offered in place of [`MatchOptions`], and the conversions between them.

#![allow(deprecated)]

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};
use escape_game::{BotStrength, GameMode, Mode, Rules, Settings, StarRule, Strength};

use crate::files::read_script;
use crate::{MatchOptions, Script, Setup, SetupError};

/// The match flags, with a field for each that the first release had. It carries the newer ones
/// too, and [`Self::options`] gives them all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatchFlags {
    /// See [`MatchOptions::board`].
    pub board: Option<String>,
    /// See [`MatchOptions::script`].
    pub script: Option<PathBuf>,
    /// See [`MatchOptions::stars`].
    pub stars: Option<u32>,
    /// See [`MatchOptions::killers`].
    pub killers: Option<u32>,
    /// See [`MatchOptions::star_rule`].
    pub star_rule: Option<StarRule>,
    /// See [`MatchOptions::lives`].
    pub lives: Option<u32>,
    /// See [`MatchOptions::max_rounds`].
    pub max_rounds: Option<u32>,
    /// See [`MatchOptions::seed`].
    pub seed: Option<u64>,
    /// See [`MatchOptions::bots`].
    pub bots: Option<u8>,
    /// See [`MatchOptions::bot_strength`]. It is `None` for a newer strength.
    pub bot_strength: Option<Strength>,
    /// See [`MatchOptions::practice`].
    pub practice: bool,
    /// See [`MatchOptions::mode`]. It is `None` for a newer mode.
    pub mode: Option<Mode>,
    /// See [`MatchOptions::teams`].
    pub teams: Option<u8>,
    /// See [`MatchOptions::blaster`].
    pub blaster: bool,
    /// See [`MatchOptions::fog`].
    pub fog: Option<u8>,
    /// What the fields cannot hold.
    newer: MatchOptions,
}

impl MatchFlags {
    /// Everything that was asked for.
    pub fn options(&self) -> MatchOptions {
        MatchOptions {
            board: self.board.clone(),
            script: self.script.clone(),
            stars: self.stars,
            killers: self.killers,
            star_rule: self.star_rule,
            lives: self.lives,
            max_rounds: self.max_rounds,
            seed: self.seed,
            bots: self.bots,
            bot_strength: self.bot_strength.map(BotStrength::from).or(self.newer.bot_strength),
            practice: self.practice,
            mode: self.mode.map(GameMode::from).or(self.newer.mode),
            teams: self.teams,
            blaster: self.blaster,
            fog: self.fog,
            ..self.newer.clone()
        }
    }

    /// See [`MatchOptions::or_cup`].
    pub fn or_cup(self) -> Self {
        self.options().or_cup().into()
    }

    /// See [`MatchOptions::load`].
    pub fn load(&self) -> Result<Setup, SetupError> {
        self.options().load()
    }
}

/// Moves a value out of `newer` if the released type can hold it exactly.
fn take_released<New, Old>(newer: &mut Option<New>) -> Option<Old>
where
    New: Copy + PartialEq + From<Old>,
    Old: From<New>,
{
    newer.take_if(|&mut value| New::from(Old::from(value)) == value).map(Old::from)
}

impl From<MatchOptions> for MatchFlags {
    fn from(mut options: MatchOptions) -> Self {
        Self {
            board: options.board.take(),
            script: options.script.take(),
            stars: options.stars,
            killers: options.killers,
            star_rule: options.star_rule,
            lives: options.lives,
            max_rounds: options.max_rounds,
            seed: options.seed,
            bots: options.bots,
            bot_strength: take_released(&mut options.bot_strength),
            practice: options.practice,
            mode: take_released(&mut options.mode),
            teams: options.teams,
            blaster: options.blaster,
            fog: options.fog,
            newer: options,
        }
    }
}

impl clap::Args for MatchFlags {
    fn group_id() -> Option<clap::Id> {
        MatchOptions::group_id()
    }

    fn augment_args(command: Command) -> Command {
        MatchOptions::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        MatchOptions::augment_args_for_update(command)
    }
}

impl clap::FromArgMatches for MatchFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        MatchOptions::from_arg_matches(matches).map(Self::from)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let mut options = self.options();
        options.update_from_arg_matches(matches)?;
        *self = options.into();
        Ok(())
    }
}

/// Reads a script (the classic one for `None`) and all its boards, listing every fault.
/// `adjust` has the last word on each level's settings.
pub fn load_script(
    path: Option<&Path>,
    adjust: impl Fn(Settings) -> Settings,
) -> Result<Script, SetupError> {
    let adjust = |rules: Rules| {
        let settings = adjust(Settings::from(&rules));
        rules.with_settings(settings)
    };
    read_script(path, Rules::default(), adjust).map(|(script, _)| script)
}
