//! Everything that a client needs to draw a room. A client that skips rounds loses nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Extras, Name, Text};

/// Each team's name and colour, the one palette that every screen uses.
pub const TEAMS: [(&str, [u8; 3]); 8] = [
    ("Blue", [0x56, 0xb4, 0xe9]),
    ("Pink", [0xf0, 0x7c, 0xd0]),
    ("Sand", [0xc8, 0xb0, 0x8a]),
    ("Teal", [0x2e, 0xd3, 0xc0]),
    ("Violet", [0xa0, 0x8c, 0xff]),
    ("Snow", [0xe8, 0xe8, 0xe8]),
    ("Navy", [0x4a, 0x78, 0xe8]),
    ("Slate", [0x8a, 0xa0, 0xb0]),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub stage: Arc<Stage>,
    pub board: Arc<Board>,
    pub phase: Phase,
    /// A message over the whole screen, while the room's clocks are stopped.
    pub notice: Option<Text>,
    pub round: u32,
    pub players: Vec<Player>,
    pub hunters: Vec<Hunter>,
    /// A score for each team; empty without teams.
    pub teams: Vec<i64>,
    /// It travels beside the rest: see [`ToClient::full`](crate::ToClient::full).
    #[serde(skip)]
    pub extras: Option<Arc<Extras>>,
}

impl Snapshot {
    pub(crate) const MAX_PLAYERS: usize = 256;
    pub(crate) const MAX_HUNTERS: usize = 10_000;
    const MAX_SIDE: usize = 512;

    pub fn player(&self, id: SeatId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn portals(&self) -> &[[Pos; 2]] {
        self.extras.as_ref().map_or(&[], |extras| &extras.portals)
    }

    /// `None` unless this is Blaster and the seat is in the match.
    pub fn gunnery(&self, id: SeatId) -> Option<crate::Gunnery> {
        self.extras.as_ref()?.gunnery(id)
    }

    pub fn is_blaster(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.blaster)
    }

    /// Keeps what a server can make a client hold, and loop over, within bounds.
    pub(crate) fn is_within_limits(&self) -> bool {
        self.players.len() <= Self::MAX_PLAYERS
            && self.hunters.len() <= Self::MAX_HUNTERS
            && self.board.lines.len() <= Self::MAX_SIDE
            && self.teams.len() <= TEAMS.len()
            && self.stage.bulletin.len() <= 32
            && self.extras.as_ref().is_none_or(|extras| extras.is_within_limits())
    }
}

/// What is being played, or is about to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub room: Text,
    /// The board's name.
    pub title: Text,
    /// Where this match stands in a script or tournament, such as `Level 2/9`.
    pub caption: Text,
    pub mode: Text,
    /// What a player is trying to do.
    pub aim: Text,
    pub goal_counts: bool,
    pub ranked: bool,
    pub round_limit: Option<u32>,
    pub lives: Option<u32>,
    pub tick_ms: u32,
    /// Lines to show between races, such as a tournament's podium.
    pub bulletin: Vec<Text>,
}

/// `#` is a wall, `X` the goal; `Y` and `Z` are not drawn; anything else is floor, drawn dim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub lines: Vec<Text>,
    pub start: Pos,
    pub goal: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Lobby(Start),
    /// Seconds to go.
    Countdown(u8),
    Race,
    Results(Start),
}

impl Default for Phase {
    fn default() -> Self {
        Self::Lobby(Start::WhenReady)
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby(_) => "lobby",
            Self::Countdown(_) => "countdown",
            Self::Race => "race",
            Self::Results(_) => "results",
        }
    }
}

/// When the next race starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    WhenReady,
    /// Seconds to go, or sooner if all are ready.
    In(u8),
    /// When the teacher or the tournament says.
    Held,
}

/// Unique on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: SeatId,
    pub profile: Profile,
    pub status: Status,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Name,
    pub kind: PlayerKind,
    pub badge: Badge,
    pub team: Option<u8>,
    pub ready: bool,
    pub connected: bool,
    /// The running total over this room's races.
    pub total: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    Person,
    Bot,
    House,
}

/// How rivals tell a player apart: a glyph, and a colour when glyphs run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge(pub u8);

impl Badge {
    /// Nothing that reads as `P`, `K`, `X`, `Y`, `Z`, a wall, a star or an arrow.
    const GLYPHS: &[u8; 43] = b"abcdefghijmnorstuwzABDEFGJLMNRSTUW23456789l";

    /// The first free badge, preferring one that shows a letter of `name`.
    pub fn pick(name: &Name, taken: &[Self]) -> Self {
        let small = name.bytes().map(|letter| letter.to_ascii_lowercase());
        let letters = small.flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
        let own = letters.filter_map(|letter| Self::GLYPHS.iter().position(|&g| g == letter));
        let mut badges = own.map(|index| index as u8).chain(0..=u8::MAX).map(Self);
        badges.find(|badge| !taken.contains(badge)).unwrap_or(Self(0))
    }

    pub fn glyph(self) -> char {
        char::from(Self::GLYPHS[usize::from(self.0) % Self::GLYPHS.len()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// In the room, but not in this match.
    Waiting,
    Shielded,
    Racing,
    Caught,
    Finished,
    Out,
}

impl Status {
    pub fn is_on_board(self) -> bool {
        matches!(self, Self::Shielded | Self::Racing)
    }
}

/// A player's line on the scoreboard of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub score: i64,
    /// From 1, once a ranked match is over.
    pub place: Option<u8>,
    pub finishes: u32,
    /// In rounds.
    pub best_time: Option<u32>,
    pub caught: u32,
    /// The shortest route as a percentage of the steps taken.
    pub efficiency: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    pub kind: HunterKind,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HunterKind {
    Star,
    Killer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub at: Pos,
    pub dir: Dir,
    /// Whether it moved in the latest round.
    pub stepped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos {
    pub row: u16,
    pub col: u16,
}

impl Pos {
    /// Wraps at the edges, to a cell that is on no board.
    pub fn step(self, dir: Dir) -> Self {
        let (rows, cols) = [(-1, 0), (0, 1), (1, 0), (0, -1)][dir as usize];
        Self { row: self.row.wrapping_add_signed(rows), col: self.col.wrapping_add_signed(cols) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    N,
    E,
    S,
    W,
}

impl Dir {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }
}
