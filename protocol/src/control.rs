//! The control plane: JSON lines that `--control` and the teacher's console both speak. None of
//! it can be sent over a player's connection.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Name, PlayerKind, Text};

/// The longest line that a server reads.
pub const MAX_LINE: usize = 8 << 10;

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Op {
    Status,
    /// Starts every waiting room, on one level and one seed.
    Start,
    /// Abandons the races under way and starts them again.
    Restart,
    /// Changes what is played from the next race on.
    Match(Box<MatchChange>),
    /// Plays a board for one race in every room, then goes back to the script.
    Try {
        board: String,
    },
    /// While on, races start only on `start`.
    Hold {
        #[serde(default = "yes")]
        on: bool,
    },
    Freeze {
        #[serde(default)]
        message: Text,
    },
    Resume,
    Rename {
        name: Name,
        to: Name,
    },
    Move {
        name: Name,
        room: Name,
    },
    Kick {
        name: Name,
    },
    Readmit {
        name: Name,
    },
    /// While on, everyone goes by a generated name.
    Aliases {
        #[serde(default = "yes")]
        on: bool,
    },
    Lock {
        #[serde(default = "yes")]
        on: bool,
    },
    /// While on, newcomers need a join code, which `status` gives.
    Code {
        #[serde(default = "yes")]
        on: bool,
    },
    /// Extra rounds of shield and extra lives for one player, from their next race on.
    Assist {
        name: Name,
        #[serde(default)]
        shield: u16,
        #[serde(default)]
        lives: u16,
    },
    /// Sends everyone away and opens a new class.
    Reset,
    Tournament {
        minutes: u32,
        /// A folder of `.rhai` files to enter as well.
        #[serde(default)]
        pilots: Option<PathBuf>,
    },
    /// Leaves a heat out of the tournament's standings.
    Void {
        heat: usize,
    },
    Rerun {
        heat: usize,
    },
    /// Ends the tournament without a podium.
    Cancel,
    Quit,
}

/// The match flags; whatever is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchChange {
    pub board: Option<String>,
    /// An empty path is the built-in script.
    pub script: Option<PathBuf>,
    pub mode: Option<String>,
    /// Seconds, as a round limit. 0 goes back to the default, as it does for the next three.
    pub duration: Option<u32>,
    pub max_rounds: Option<u32>,
    pub lives: Option<u32>,
    pub teams: Option<u8>,
    pub stars: Option<u32>,
    pub killers: Option<u32>,
    pub star_rule: Option<String>,
    pub seed: Option<u64>,
    pub bots: Option<u8>,
    pub practice: Option<bool>,
    pub blaster: Option<bool>,
    /// 0 lifts it.
    pub fog: Option<u8>,
}

/// What the server says, apart from the trace's events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reply {
    Status(Box<ClassStatus>),
    Ok { message: Text },
    Error { message: Text },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassStatus {
    pub rooms: Vec<RoomStatus>,
    /// What students type, one line for each way in.
    pub ways_in: Vec<Text>,
    /// The board or script, and the mode.
    pub playing: Text,
    pub hold: bool,
    pub frozen: Option<Text>,
    pub locked: bool,
    pub aliases: bool,
    pub code: Option<Text>,
    pub kicked: Vec<Name>,
    pub tournament: Option<TournamentStatus>,
    /// Something that the teacher should know, such as results not being stored.
    pub warning: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomStatus {
    pub name: Name,
    pub phase: Text,
    pub round: u32,
    pub board: Text,
    pub watchers: usize,
    pub players: Vec<PlayerStatus>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerStatus {
    pub name: Name,
    /// The name that the player chose, while they go by a generated one.
    pub chosen_name: Option<Name>,
    pub kind: PlayerKind,
    pub state: crate::Status,
    pub ready: bool,
    pub team: Option<u8>,
    pub total: i64,
    pub trouble: Option<Trouble>,
    pub extra_shield: u16,
    pub extra_lives: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trouble {
    Disconnected,
    Lagging,
    /// Has pressed nothing for a while.
    Idle,
    /// Is trying, but has come no nearer the X for a while.
    Stuck,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentStatus {
    pub heats: Vec<HeatStatus>,
    /// Places and names, once it is over.
    pub podium: Vec<(usize, Name)>,
    pub most_improved: Option<Name>,
    pub over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeatStatus {
    /// From 1; what `void` and `rerun` take.
    pub heat: usize,
    /// `Qualifier 2/3` or `Final`.
    pub stage: Text,
    pub state: HeatState,
    /// Best first once it is finished.
    pub players: Vec<(Name, Option<i64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeatState {
    Pending,
    Finished,
    Void,
}

/// How to reach a running server's console port. It is kept in [`ConsoleKey::path`], which only
/// the server's user can read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleKey {
    pub format: u32,
    pub port: u16,
    pub key: String,
}

impl ConsoleKey {
    pub fn path(data: &Path, game_port: u16) -> PathBuf {
        data.join(format!("console-{game_port}.key"))
    }
}

/// The first line on a console connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleHello {
    pub key: String,
    /// Goes on with the game's wire, past any lock or join code, and not with operations.
    #[serde(default)]
    pub watch: bool,
}
