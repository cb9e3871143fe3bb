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

/// A room at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// What is being played.
    pub stage: Arc<MatchInfo>,
    /// The walls, the start and the goal.
    pub board: Arc<Board>,
    /// Whether the room is waiting, racing or showing results.
    pub phase: Phase,
    /// A message over the whole screen, while the room's clocks are stopped.
    pub notice: Option<Text>,
    /// The latest round that was played; 0 before the first.
    pub round: u32,
    /// Everyone who has a seat.
    pub players: Vec<Player>,
    /// The stars and killers.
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
    pub(crate) const MAX_SIDE: usize = 512;

    /// The player in a seat.
    pub fn player(&self, id: SeatId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    /// The two ends of each portal.
    pub fn portals(&self) -> &[[Pos; 2]] {
        self.extras.as_ref().map_or(&[], |extras| &extras.portals)
    }

    /// `None` unless this is Blaster and the seat is in the match.
    pub fn gunnery(&self, id: SeatId) -> Option<crate::Gunnery> {
        self.extras.as_ref()?.gunnery(id)
    }

    /// Whether players shoot.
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
pub struct MatchInfo {
    /// The room's name.
    pub room: Text,
    /// The board's name.
    pub title: Text,
    /// Where this match stands in a script or tournament, such as `Level 2/9`.
    pub caption: Text,
    /// The mode's name, such as `race`.
    pub mode: Text,
    /// What a player is trying to do.
    pub aim: Text,
    /// Whether reaching the X is a finish.
    pub goal_counts: bool,
    /// False in practice.
    pub ranked: bool,
    /// The round after which the match ends whatever happens.
    pub round_limit: Option<u32>,
    /// The catches that put a player out; `None` is unlimited.
    pub lives: Option<u32>,
    /// The length of a round in milliseconds.
    pub tick_ms: u32,
    /// Lines to show between races, such as a tournament's podium.
    pub bulletin: Vec<Text>,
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
}

/// What a room is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// Waiting for the first race.
    Lobby(Start),
    /// Seconds to go.
    Countdown(u8),
    /// Playing rounds.
    Race,
    /// Showing how the race went.
    Results(Start),
}

impl Default for Phase {
    fn default() -> Self {
        Self::Lobby(Start::WhenReady)
    }
}

impl Phase {
    /// Its name in JSON.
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
    /// Once a player says that they are ready.
    WhenReady,
    /// Seconds to go, or sooner if all are ready.
    In(u8),
    /// When the teacher or the tournament says.
    Held,
}

/// Unique on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u32);

/// Someone with a seat in the room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Their seat.
    pub id: SeatId,
    /// What lasts from race to race.
    pub profile: Profile,
    /// How they stand in this match.
    pub status: Status,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
    /// What they have done in this match.
    pub record: Record,
}

/// Who a player is, and what they have scored so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// What screens call them.
    pub name: Name,
    /// Who or what steers.
    pub kind: PlayerKind,
    /// How they are drawn.
    pub badge: Badge,
    /// Their place in [`TEAMS`].
    pub team: Option<u8>,
    /// Whether they have said that they are ready for the next race.
    pub ready: bool,
    /// False while their seat is being held for them.
    pub connected: bool,
    /// The running total over this room's races.
    pub total: i64,
}

/// Who or what steers a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    /// Someone at a keyboard.
    Person,
    /// A student's program or pilot.
    Bot,
    /// A bot of the server's own.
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

    /// The character that stands for the player on the board.
    pub fn glyph(self) -> char {
        char::from(Self::GLYPHS[usize::from(self.0) % Self::GLYPHS.len()])
    }
}

/// How a player stands in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// In the room, but not in this match.
    Waiting,
    /// On the board, where nothing can catch them.
    Shielded,
    /// On the board.
    Racing,
    /// Away for some rounds after a catch.
    Caught,
    /// At the X.
    Finished,
    /// Will not be back in this match.
    Out,
}

impl Status {
    /// Whether the player moves and takes commands.
    pub fn is_on_board(self) -> bool {
        matches!(self, Self::Shielded | Self::Racing)
    }
}

/// A player's line on the scoreboard of one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// On the mode's own scale. It is 0 while it would change every round.
    pub score: i64,
    /// From 1, once a ranked match is over.
    pub place: Option<u8>,
    /// How often they have reached the X.
    pub finishes: u32,
    /// In rounds.
    pub best_time: Option<u32>,
    /// How often they have been caught.
    pub caught: u32,
    /// The shortest route as a percentage of the steps taken.
    pub efficiency: Option<u8>,
}

/// A star or a killer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    /// Which of the two.
    pub kind: HunterKind,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
}

/// The kinds of hunter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HunterKind {
    /// Seldom turns.
    Star,
    /// Aims at the nearest player.
    Killer,
}

/// Where a player or hunter stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    /// Its cell.
    pub at: Pos,
    /// The way that it faces.
    pub dir: Dir,
    /// Whether it moved in the latest round.
    pub stepped: bool,
}

/// A cell of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos {
    /// From 0 at the top.
    pub row: u16,
    /// From 0 at the left.
    pub col: u16,
}

impl Pos {
    /// Wraps at the edges, to a cell that is on no board.
    pub fn step(self, dir: Dir) -> Self {
        let [rows, cols] = [[-1, 0], [0, 1], [1, 0], [0, -1]][dir as usize];
        Self { row: self.row.wrapping_add_signed(rows), col: self.col.wrapping_add_signed(cols) }
    }
}

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    /// Up.
    N,
    /// Right.
    E,
    /// Down.
    S,
    /// Left.
    W,
}

impl Dir {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// This direction after some quarter turns to the right.
    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }
}
