//! The figures on a board: players and hunters.

use serde::{Deserialize, Serialize};

use crate::catch_up::Advance;
use crate::round::SHIELD_ROUNDS;
use crate::{Catcher, Dir, Figure, Gunnery, HunterKind, KeySet, Pos, Round, Status};

/// A player's place in the match's list of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    /// Its place in [`Match::players`](crate::Match::players).
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A star or a killer, with what the rules remember of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HunterState {
    /// Which of the two it is.
    pub kind: HunterKind,
    pub figure: Figure,
    /// Shot, and so off the board for now.
    pub away: bool,
    pub(crate) wounds: u16,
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
    /// Lives added to the match's.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_lives: u16,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

impl Entrant {
    /// An entrant with no team and no assists.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// What a player has done so far in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Times at the X, which in a rally are laps.
    pub finishes: u32,
    /// The round of the first finish.
    pub first_finish: Option<Round>,
    /// The fewest rounds from the start, or the previous finish, to a finish.
    pub best_time: Option<u32>,
    /// Times caught.
    pub caught: u32,
    /// The shortest route as a percentage of the steps taken, over all finishes.
    pub efficiency: Option<u8>,
    /// The round in which they went out.
    pub out_in: Option<Round>,
}

/// What a player has gathered and spent since they last set out from a start. A catch keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lap {
    pub(crate) keys: KeySet,
    pub(crate) checkpoint: Option<Pos>,
    pub(crate) checkpoints_passed: u8,
    pub(crate) decoy_dropped: bool,
}

/// Someone in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// Who they are, with the team that they were put in.
    pub entrant: Entrant,
    /// Where they are, or last were.
    pub figure: Figure,
    /// Whether they are on the board.
    pub status: Status,
    /// What they have done so far.
    pub tally: Tally,
    /// Their part in Blaster.
    pub gunnery: Gunnery,
    pub(crate) lap: Lap,
    pub(crate) advance: Advance,
    pub(crate) caught_by: Option<Catcher>,
    pub(crate) has_acted: bool,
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
            status: Status::Shielded,
            tally: Tally::default(),
            gunnery: Gunnery::default(),
            lap: Lap::default(),
            advance: Advance::default(),
            caught_by: None,
            has_acted: false,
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
        self.status.is_on_board() || self.returns.is_some()
    }

    /// Whether they left before they were done, and so have no score.
    pub fn has_forfeited(&self) -> bool {
        self.forfeited
    }

    /// The keys taken in this lap.
    pub fn keys(&self) -> KeySet {
        self.lap.keys
    }

    /// In a rally, the cell on which the player passed this lap's latest checkpoint or took its
    /// latest key. They return there after a catch.
    pub fn checkpoint(&self) -> Option<Pos> {
        self.lap.checkpoint
    }

    /// How many checkpoints the player has passed in this lap.
    pub fn checkpoints_passed(&self) -> u8 {
        self.lap.checkpoints_passed
    }

    /// What caught the player the last time.
    pub fn caught_by(&self) -> Option<Catcher> {
        self.caught_by
    }

    /// Whether the player has moved, fired or finished in this match.
    pub fn has_played(&self) -> bool {
        self.has_acted || self.tally.finishes > 0
    }

    pub(crate) fn is_rival_of(&self, other: &Self) -> bool {
        self.entrant.team.is_none() || self.entrant.team != other.entrant.team
    }

    /// The rounds that a shield lasts after the player sets out.
    pub(crate) fn full_shield(&self) -> u32 {
        SHIELD_ROUNDS + u32::from(self.entrant.extra_shield)
    }

    pub(crate) fn begin_lap(&mut self) {
        self.lap = Lap::default();
    }

    pub(crate) fn leave_board(&mut self, status: Status, returns: Option<Round>) {
        self.status = status;
        self.moving = false;
        self.returns = returns;
    }

    pub(crate) fn put_on(&mut self, cell: Pos) {
        self.figure = Figure::standing(cell, Dir::N);
        self.status = Status::Shielded;
        self.moving = false;
        self.shield_ends = None;
        self.returns = None;
        self.gunnery.stunned = false;
    }

    /// Shields the player until `round` at least.
    pub(crate) fn shield_until(&mut self, round: Round) {
        self.status = Status::Shielded;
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
