//! What holds for a whole match.

use serde::{Deserialize, Serialize};

use crate::{Dir, Pos, Text};

/// What is being played, or is about to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    pub room: Text,
    pub title: Text,
    /// Where this match stands in a script or tournament, such as `Level 2/9`.
    pub caption: Text,
    /// The one new thing that this level teaches; empty if there is none.
    pub lesson: Text,
    /// The mode's name, such as `race`.
    pub mode: Text,
    /// What a player is trying to do.
    pub aim: Text,
    /// The length of a round in milliseconds.
    pub tick_ms: u32,
    /// The round after which the match ends whatever happens.
    pub round_limit: Option<u32>,
    /// The catches that put a player out; `None` is unlimited.
    pub lives: Option<u32>,
    /// How far a player sees in fog.
    pub fog: Option<u8>,
    /// False in practice.
    pub ranked: bool,
    /// Whether reaching the X is a finish.
    pub goal_counts: bool,
    /// Whether a finisher starts again, so that finishes are laps.
    pub has_laps: bool,
    /// Whether the match can be won without a finish, by having come furthest.
    pub distance_wins: bool,
    /// Whether turning stars make for the nearest player, or only wander.
    pub stars_hunt: bool,
    /// Whether players shoot.
    pub has_blaster: bool,
    /// Whether [`Command::Fire`](crate::Command::Fire) drops a decoy.
    pub has_decoys: bool,
    /// Each checkpoint is a line of cells across the route. They are in the order of the route.
    pub checkpoints: Vec<Vec<Pos>>,
    /// Where the keys lie. A key that is taken stays there for the other players.
    pub keys: Vec<Pos>,
    /// How many of the keys open the X.
    pub keys_needed: u8,
}

impl MatchInfo {
    /// As many as [`Player::keys`](crate::Player::keys) has bits.
    pub const MAX_KEYS: usize = u8::BITS as usize;

    /// What is being played, such as `Level 2/9: Harbour`.
    pub fn heading(&self) -> String {
        match &*self.caption {
            "" => self.title.to_string(),
            caption => format!("{caption}: {}", self.title),
        }
    }
}

/// `#` is a wall, `X` the goal; `Y` and `Z` are not drawn; anything else is floor, drawn dim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// The rows, from the top.
    pub lines: Vec<Text>,
    /// Where the `Y` is.
    pub start: Pos,
    /// Where the `X` is.
    pub goal: Pos,
    /// The two ends of each portal.
    pub portals: Vec<[Pos; 2]>,
}

impl Board {
    /// Whether a figure at `at` can step that way. All outside the grid is wall.
    pub fn is_open(&self, at: Pos, dir: Dir) -> bool {
        let cell = |(row, col): (usize, usize)| self.lines.get(row)?.chars().nth(col);
        at.step(dir).indexes().and_then(cell).is_some_and(|cell| cell != '#')
    }
}
