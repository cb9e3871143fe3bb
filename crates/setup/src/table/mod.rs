//! Every match option. A new one is a field of [`MatchOptions`], a row of [`OPTIONS`] and a line
//! of [`MatchOptions::applied_to`].

mod error;
mod kind;
mod option;

use std::path::PathBuf;

use escape_game::{BotStrength, GameMode, MAX_FOG, MAX_PLAYERS, MAX_TEAMS, Rules, StarRule};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

pub use self::error::OptionError;
pub(crate) use self::error::excerpt;
pub(crate) use self::kind::Scope;
pub use self::kind::ValueKind;
use self::option::option;
pub use self::option::{DEFAULT, MatchOption};
pub(crate) use self::option::{OFF, ON};

/// What was asked for. An option that is not set is left to the level, and then to the mode.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchOptions {
    /// A board's file or name. It wins over `script`.
    pub board: Option<String>,
    /// A script's file or name.
    pub script: Option<PathBuf>,
    /// What the players are trying to do.
    pub mode: Option<GameMode>,
    /// Stars per spawn spot.
    pub stars: Option<u32>,
    /// Killers per spawn spot.
    pub killers: Option<u32>,
    /// How stars turn.
    pub star_rule: Option<StarRule>,
    /// Catches that put a player out.
    pub lives: Option<u32>,
    pub max_rounds: Option<u32>,
    /// The seed of the first match.
    pub seed: Option<u64>,
    pub bots: Option<u8>,
    /// The strength of all house bots.
    pub bot_strength: Option<BotStrength>,
    /// Nobody is caught and nothing is ranked.
    pub practice: bool,
    pub teams: Option<u8>,
    /// Players shoot.
    pub blaster: bool,
    /// Players have a decoy in each lap.
    pub decoys: bool,
    /// How far a player sees.
    pub fog: Option<u8>,
    /// Those who are behind are shielded where they are held up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub catch_up: bool,
    /// In steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint_gap: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub double_points: bool,
}

const ANY: u64 = u32::MAX as u64;

/// Every option, in the order of the help.
pub const OPTIONS: &[MatchOption] = &[
    option!(
        board,
        "Board",
        ValueKind::Board,
        Scope::Course,
        "A board file, a built-in board's name, or `maze` or `arena` for a fresh one every race"
    ),
    option!(
        script,
        "Script",
        ValueKind::Script,
        Scope::Course,
        "A script of levels: a file, `cup`, `homework`, or `classic` for the nine races of the campaign"
    ),
    option!(
        mode,
        "Mode",
        ValueKind::Choice(GameMode::OFFERED),
        Scope::Level,
        "What the players are trying to do [default: the level's, or race]"
    ),
    option!(
        stars,
        "Stars",
        ValueKind::Number { least: 0, most: ANY },
        Scope::Level,
        "Stars per spawn spot [default: the level's, or 5]"
    ),
    option!(
        killers,
        "Killers",
        ValueKind::Number { least: 0, most: ANY },
        Scope::Level,
        "Killers per spawn spot [default: the level's, or 1]"
    ),
    option!(
        star_rule,
        "Star rule",
        ValueKind::Choice(StarRule::VARIANTS),
        Scope::Level,
        "How stars turn [default: hunt; wander in the campaign]"
    ),
    option!(
        lives,
        "Lives",
        ValueKind::Number { least: 1, most: ANY },
        Scope::Level,
        "Catches that put a player out [default: unlimited; 3 in the campaign and a score attack]"
    ),
    option!(
        max_rounds,
        "Round limit",
        ValueKind::Number { least: 1, most: ANY },
        Scope::Level,
        "End every match after this many rounds [default: 500, or 400 in a rally; more on a long \
         route]"
    ),
    option!(
        seed,
        "Seed",
        ValueKind::Number { least: 0, most: u64::MAX },
        Scope::Course,
        "Seed of the first match; each later one adds 1 [default: random]"
    ),
    option!(
        bots,
        "House bots",
        ValueKind::Number { least: 0, most: MAX_PLAYERS as u64 },
        Scope::Course,
        "House bots in every match"
    ),
    option!(
        bot_strength,
        "Bot strength",
        ValueKind::Choice(BotStrength::VARIANTS),
        Scope::Course,
        "Strength of all house bots [default: rookie, scout and ace in turn]"
    ),
    option!(
        practice,
        "Practice",
        ValueKind::Switch,
        Scope::Level,
        "Nobody is caught and nothing is ranked"
    ),
    option!(
        teams,
        "Teams",
        ValueKind::Number { least: 2, most: MAX_TEAMS as u64 },
        Scope::Level,
        "Split the players into this many teams"
    ),
    option!(
        blaster,
        "Blaster",
        ValueKind::Switch,
        Scope::Level,
        "Players shoot; rocks, gunners and pickups join the hunters"
    ),
    option!(
        decoys,
        "Decoys",
        ValueKind::Switch,
        Scope::Level,
        "Players have a decoy, one a lap, that hunters chase instead of them (not with Blaster)"
    ),
    option!(
        fog,
        "Fog",
        ValueKind::Number { least: 1, most: MAX_FOG as u64 },
        Scope::Level,
        "Players see only this many cells, along lines of sight"
    ),
    option!(
        catch_up,
        "Catch-up",
        ValueKind::Switch,
        Scope::Level,
        "A player who is behind, and is held up at one spot, is shielded until they are past it"
    ),
    option!(
        checkpoint_gap,
        "Checkpoint gap",
        ValueKind::Number { least: 4, most: 50 },
        Scope::Level,
        "Steps between the checkpoints of a rally [default: a fifth of the lap]"
    ),
    option!(
        double_points,
        "Double points",
        ValueKind::Switch,
        Scope::Level,
        "Places are worth twice the usual points, but count as usual in a league"
    ),
];

impl MatchOptions {
    /// A level's rules, overruled by whatever is set here.
    pub fn applied_to(&self, mut rules: Rules) -> Rules {
        rules.mode = self.mode.unwrap_or(rules.mode);
        rules.stars = self.stars.unwrap_or(rules.stars);
        rules.killers = self.killers.unwrap_or(rules.killers);
        rules.star_rule = self.star_rule.unwrap_or(rules.star_rule);
        rules.lives = self.lives.or(rules.lives);
        rules.max_rounds = self.max_rounds.or(rules.max_rounds);
        rules.practice |= self.practice;
        rules.teams = self.teams.unwrap_or(rules.teams);
        rules.blaster |= self.blaster;
        rules.decoys |= self.decoys;
        rules.checkpoint_gap = self.checkpoint_gap.or(rules.checkpoint_gap);
        rules.catch_up |= self.catch_up;
        rules.double_points |= self.double_points;
        rules.fog = self.fog.or(rules.fog);
        rules
    }
}
