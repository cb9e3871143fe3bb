//! The figures on a board: players and hunters.

use serde::{Deserialize, Serialize};

use crate::{Board, Dir, Gunnery, Pos, Round};

/// A player's place in the match's list of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What a player can ask for in one round. In JSON it is a bot's `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Stop,
    /// Blaster only, as is the next. Neither changes the player's heading.
    Fire,
    Warp,
    #[serde(untagged)]
    Go(Dir),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub at: Pos,
    pub dir: Dir,
    /// Whether it moved in the latest round.
    pub stepped: bool,
}

impl Figure {
    pub(crate) fn standing(at: Pos, dir: Dir) -> Self {
        Self { at, dir, stepped: false }
    }

    /// One cell on; back with a wall ahead; nowhere with a wall behind as well.
    pub(crate) fn step(&mut self, board: &Board) {
        if !board.is_open(self.at, self.dir) {
            if !board.is_open(self.at, self.dir.reverse()) {
                self.stepped = false;
                return;
            }
            self.dir = self.dir.reverse();
        }
        self.at = self.at.step(self.dir);
        self.stepped = true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HunterKind {
    Star,
    Killer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hunter {
    pub kind: HunterKind,
    pub figure: Figure,
    /// Shot, and so off the board for now.
    pub away: bool,
    pub(crate) wounds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Shielded,
    Racing,
    Caught,
    Finished,
    Out,
}

impl State {
    /// Whether a player in this state takes commands and moves.
    pub fn is_on_board(self) -> bool {
        matches!(self, Self::Shielded | Self::Racing)
    }
}

/// Someone about to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Counts from 0. In a match with teams, `None` joins the smallest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// Rounds added to every shield.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_shield: u16,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_lives: u16,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

impl Entrant {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// What a player has done so far in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub finishes: u32,
    pub first_finish: Option<Round>,
    /// The fewest rounds from the start, or the previous finish, to a finish.
    pub best_time: Option<u32>,
    pub caught: u32,
    /// The shortest route as a percentage of the steps taken, over all finishes.
    pub efficiency: Option<u8>,
    pub out_in: Option<Round>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub entrant: Entrant,
    pub figure: Figure,
    pub state: State,
    pub tally: Tally,
    pub gunnery: Gunnery,
    pub(crate) moving: bool,
    pub(crate) immortal: bool,
    /// Gone for good; in an endless match a newcomer may take the place.
    pub(crate) left: bool,
    /// Left while still in, and so scores nothing.
    pub(crate) forfeited: bool,
    /// `None` while a shield waits for the first move.
    pub(crate) shield_ends: Option<Round>,
    pub(crate) returns: Option<Round>,
    pub(crate) lap_began: Round,
    pub(crate) steps: u64,
    pub(crate) fewest_steps: u64,
}

impl Player {
    pub(crate) fn new(entrant: Entrant, start: Pos, round: Round) -> Self {
        Self {
            entrant,
            figure: Figure::standing(start, Dir::N),
            state: State::Shielded,
            tally: Tally::default(),
            gunnery: Gunnery::default(),
            moving: false,
            immortal: false,
            left: false,
            forfeited: false,
            shield_ends: None,
            returns: None,
            lap_began: round,
            steps: 0,
            fewest_steps: 0,
        }
    }

    /// The way the player keeps going without a command; `None` when stopped.
    pub fn heading(&self) -> Option<Dir> {
        self.moving.then_some(self.figure.dir)
    }

    /// Whether the player is on the board or will be again.
    pub fn is_still_in(&self) -> bool {
        self.state.is_on_board() || self.returns.is_some()
    }

    pub(crate) fn leave_board(&mut self, state: State, returns: Option<Round>) {
        self.state = state;
        self.moving = false;
        self.returns = returns;
    }

    pub(crate) fn put_on_start(&mut self, start: Pos) {
        self.figure = Figure::standing(start, Dir::N);
        self.state = State::Shielded;
        self.moving = false;
        self.shield_ends = None;
        self.returns = None;
        self.gunnery.stunned = false;
    }

    /// Shields the player until `round` at least.
    pub(crate) fn shield_until(&mut self, round: Round) {
        self.state = State::Shielded;
        self.shield_ends = self.shield_ends.max(Some(round));
    }

    pub(crate) fn count_finish(&mut self, round: Round, shortest: u32) {
        let time = round.0 - self.lap_began.0;
        self.lap_began = round.after(1);
        self.fewest_steps += u64::from(shortest);
        let tally = &mut self.tally;
        tally.finishes += 1;
        tally.first_finish.get_or_insert(round);
        tally.best_time = Some(tally.best_time.map_or(time, |best| best.min(time)));
        tally.efficiency = Some((self.fewest_steps * 100 / self.steps.max(1)).min(100) as u8);
    }
}
