//! The match flags, the same wherever a match is set up.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use escape_game::{Course, Level, MAX_PLAYERS, MAX_TEAMS, Mode, Settings, StarRule, Strength};

use crate::files::title;
use crate::{Note, SetupError, load_board, load_script};

const MODES: &[(&str, Mode)] = &[
    ("race", Mode::Race),
    ("timed", Mode::Timed),
    ("survival", Mode::Survival),
    ("endless", Mode::Endless),
];
const STAR_RULES: &[(&str, StarRule)] = &[("hunt", StarRule::Hunt), ("wander", StarRule::Wander)];
const STRENGTHS: &[(&str, Strength)] =
    &[("rookie", Strength::Rookie), ("scout", Strength::Scout), ("ace", Strength::Ace)];

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Match")]
#[non_exhaustive]
pub struct MatchFlags {
    /// A board file, a built-in board's name, or `maze` or `arena` for a fresh one every race
    #[arg(long, value_name = "FILE|NAME", conflicts_with = "script")]
    pub board: Option<String>,
    /// A script of levels [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Stars per spawn spot [default: the level's, or 5]
    #[arg(long, value_name = "N")]
    pub stars: Option<u32>,
    /// Killers per spawn spot [default: the level's, or 1]
    #[arg(long, value_name = "N")]
    pub killers: Option<u32>,
    /// How stars turn [default: hunt; wander in the campaign]
    #[arg(long, value_parser = one_of(STAR_RULES))]
    pub star_rule: Option<StarRule>,
    /// Catches that put a player out [default: unlimited; 3 in the campaign]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub lives: Option<u32>,
    /// End every match after this many rounds [default: 500, or 3 × the shortest route]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_rounds: Option<u32>,
    /// Seed of the first match; each later one adds 1 [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// House bots in every match
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=MAX_PLAYERS as i64))]
    pub bots: Option<u8>,
    /// Strength of all house bots [default: each in turn]
    #[arg(long, value_parser = one_of(STRENGTHS))]
    pub bot_strength: Option<Strength>,
    /// Nobody is caught and nothing is ranked
    #[arg(long)]
    pub practice: bool,
    /// What the players are trying to do [default: race]
    #[arg(long, value_parser = one_of(MODES))]
    pub mode: Option<Mode>,
    /// Split the players into this many teams
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=i64::from(MAX_TEAMS)))]
    pub teams: Option<u8>,
    /// Space fires; rocks, gunners and pickups join the hunters
    #[arg(long)]
    pub blaster: bool,
    /// Players see only this many cells, along lines of sight
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(escape_game::MAX_FOG)))]
    pub fog: Option<u8>,
}

fn one_of<T: Copy + Send + Sync>(table: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).try_map(move |word| {
        table.iter().find(|&&(name, _)| name == word).map(|&(_, value)| value).ok_or("unknown")
    })
}

/// Small enough to type again, and to survive JSON readers that use floats.
pub fn random_seed() -> u64 {
    getrandom::u32().unwrap_or_default().into()
}

/// What the flags came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    pub course: Arc<Course>,
    pub seed: u64,
    pub bots: Vec<Strength>,
    pub warnings: Vec<Note>,
}

impl MatchFlags {
    /// Reads every file that play will need.
    pub fn load(&self) -> Result<Setup, SetupError> {
        let mut warnings = Vec::new();
        let (name, levels) = if let Some(board) = &self.board {
            let ground = load_board(board, Path::new(""), &mut warnings)?;
            let level = Level::new(title(board), ground, self.adjust(Settings::default()));
            (title(board), vec![level.map_err(|error| Note::about(board, error))?])
        } else {
            let script = load_script(self.script.as_deref(), |settings| self.adjust(settings))?;
            warnings = script.warnings;
            let name = self.script.as_ref().map_or("built-in".into(), title);
            (name, script.levels.into_iter().map(|entry| entry.level).collect())
        };
        let course = Course::new(name.clone(), levels).ok_or(Note::about(name, "has no level"))?;
        // Bots are dealt to the teams in turn, so each round of the deal has one strength.
        let teams = usize::from(self.teams.unwrap_or(1).max(1));
        let strength = |nth| self.bot_strength.unwrap_or(Strength::mixed(nth / teams));
        Ok(Setup {
            course: Arc::new(course),
            seed: self.seed.unwrap_or_else(random_seed),
            bots: (0..usize::from(self.bots.unwrap_or(0))).map(strength).collect(),
            warnings,
        })
    }

    fn adjust(&self, level: Settings) -> Settings {
        let mode = self.mode.unwrap_or_default();
        let usual_stars = if mode == Mode::Solo { StarRule::Wander } else { StarRule::Hunt };
        Settings {
            mode,
            stars: self.stars.unwrap_or(level.stars),
            killers: self.killers.unwrap_or(level.killers),
            star_rule: self.star_rule.unwrap_or(usual_stars),
            lives: self.lives,
            max_rounds: self.max_rounds,
            practice: self.practice,
            teams: self.teams.unwrap_or(0),
            blaster: self.blaster,
            fog: self.fog,
            ..level
        }
    }
}
