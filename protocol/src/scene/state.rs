//! A room at one moment.

use std::sync::Arc;

use escape_base::MAX_SIDE;
use serde::{Deserialize, Serialize};

use crate::{
    Board, Decoy, Figure, HunterKind, MatchInfo, Player, Pos, Results, SeatId, TEAMS, Table, Team,
    Text, Thing,
};

const MAX_PLAYERS: usize = 256;
const MAX_HUNTERS: usize = 10_000;
const MAX_THINGS: usize = 100_000;
/// On a very short lap a player has several standing at once.
const MAX_DECOYS: usize = 16 * MAX_PLAYERS;
const MAX_PORTALS: usize = 10;
const MAX_LIT_CELLS: usize = 1 << 16;
const MAX_BULLETIN_LINES: usize = 32;

/// A room at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// What is being played.
    pub info: Arc<MatchInfo>,
    /// The walls, the start, the goal and the portals.
    pub board: Arc<Board>,
    /// Whether the room is waiting, racing or showing results.
    pub phase: Phase,
    /// The latest round that was played; 0 before the first.
    pub round: u32,
    /// Whether the next round comes by the clock, so that a client may draw ahead. It does not in a
    /// countdown, a pause, turn-based play or a replay.
    pub ticking: bool,
    /// A message over the whole screen, while the room's clocks are stopped.
    pub notice: Option<Text>,
    /// Lines to show between races, such as what is played next.
    pub bulletin: Vec<Text>,
    /// Everyone who has a seat.
    pub players: Vec<Player>,
    /// The stars and killers.
    pub hunters: Vec<Hunter>,
    /// What Blaster has put on the board.
    pub things: Vec<Thing>,
    /// Oldest first.
    pub decoys: Vec<Decoy<SeatId>>,
    /// In the order of [`TEAMS`]; empty without teams.
    pub teams: Vec<Team>,
    /// The wave of a score attack, from 1.
    pub wave: Option<u32>,
    /// In an encounter with a boss, its health.
    pub boss_health: Option<u16>,
    /// Whether the X does nothing yet.
    pub sealed: bool,
    /// In fog, the cells that this player sees, as runs eastward. A watcher sees only the edge of
    /// the board, since their screen may be the projector.
    pub lit: Option<Vec<(Pos, u16)>>,
    /// The room's last race, until another has ended. Practice has none.
    pub last_race: Option<Arc<Results>>,
    /// The cup, the tournament or the class so far, once a race has counted.
    pub standings: Option<Arc<Table>>,
    /// In a replay, what bots said as they looked at this round.
    pub annotations: Vec<Annotation>,
}

impl Scene {
    /// The player in a seat.
    pub fn player(&self, id: SeatId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    /// The race that has just ended, while its results show.
    pub fn results(&self) -> Option<&Results> {
        self.last_race.as_deref().filter(|_| matches!(self.phase, Phase::Results(_)))
    }

    /// Keeps what a server can make a client hold, and loop over, within bounds.
    pub fn is_within_limits(&self) -> bool {
        let lit = self.lit.iter().flatten().map(|&(_, length)| usize::from(length).max(1));
        let checkpoints = self.info.checkpoints.iter().map(|cells| cells.len().max(1));
        self.players.len() <= MAX_PLAYERS
            && self.hunters.len() <= MAX_HUNTERS
            && self.things.len() <= MAX_THINGS
            && self.decoys.len() <= MAX_DECOYS
            && self.teams.len() <= TEAMS.len()
            && self.bulletin.len() <= MAX_BULLETIN_LINES
            && self.annotations.len() <= MAX_PLAYERS
            && self.board.lines.len() <= MAX_SIDE
            && self.board.portals.len() <= MAX_PORTALS
            && self.info.keys.len() <= MatchInfo::MAX_KEYS
            && lit.sum::<usize>() <= MAX_LIT_CELLS
            && checkpoints.sum::<usize>() <= MAX_SIDE.pow(2)
            && self.last_race.iter().all(|race| race.is_within_limits())
            && self.standings.iter().all(|table| table.lines.len() <= Table::MAX_LINES)
    }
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

/// A star or a killer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    pub kind: HunterKind,
    /// `None` when there is nothing to show.
    pub figure: Option<Figure>,
}

/// What a bot sent with a move, to show its author what it was thinking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    pub seat: SeatId,
    /// It may be empty.
    pub note: Text,
    /// Cells to highlight.
    pub marks: Vec<Pos>,
}
