//! How a race ended, and why. It needs nothing else of the scene, so it can be read during the next.

use serde::{Deserialize, Serialize};

use crate::{Pos, SeatId, TEAMS, Table, Team, Text};

/// One race's results. Times are in rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// Such as `Cup 2/10: bullseye`.
    pub heading: Text,
    /// The length of a round in milliseconds.
    pub tick_ms: u32,
    pub measure: Measure,
    pub table: Table,
    /// One for each line of the table.
    pub runs: Vec<Run>,
    /// In the order of [`TEAMS`]; empty without teams.
    pub teams: Vec<Team>,
    pub awards: Vec<(SeatId, Feat)>,
    /// The cells of the first player's quickest lap, or of as much of one as they ran.
    pub route: Vec<Pos>,
    /// Where players were caught and how often, the worst cell first.
    pub catches: Vec<(Pos, u16)>,
}

impl Results {
    pub const MAX_ROUTE: usize = 1024;
    pub const MAX_CATCHES: usize = 64;

    pub(super) fn is_within_limits(&self) -> bool {
        let lists = [self.table.lines.len(), self.runs.len(), self.awards.len()];
        lists.iter().all(|&length| length <= Table::MAX_LINES)
            && self.teams.len() <= TEAMS.len()
            && self.route.len() <= Self::MAX_ROUTE
            && self.catches.len() <= Self::MAX_CATCHES
    }
}

/// What a race's score counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Points for one finish, which are more for a quicker one.
    #[default]
    Finish,
    Laps,
    /// Between equal laps, fewer steps to go are better.
    LapsAndSteps,
    RoundsSurvived,
    /// Points for hits.
    Hits,
}

/// What one player did, beyond their score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// Their index in [`TEAMS`].
    pub team: Option<u8>,
    /// Why they have no points, if they have none.
    pub absence: Option<Absence>,
    /// The round of their first finish.
    pub finish: Option<u32>,
    /// To their next finish, when the race ended.
    pub steps_to_go: Option<u32>,
    /// What stood out in their race, and what would have gained them most.
    pub comment: Option<(Remark, Tip)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    NeverMoved,
    /// They left, or were removed, before they were done.
    Left,
}

/// One true thing about a player's race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// The rounds off the board, and the steps lost. `at_one_spot` is the most within two cells.
    CatchesCost {
        rounds: u32,
        catches: u32,
        at_one_spot: u32,
    },
    /// Spent going the wrong way, and coming back.
    DetoursCost {
        rounds: u32,
    },
    StoodStill {
        rounds: u32,
    },
    /// How much quicker their best lap was than their first.
    QuickerLap {
        rounds: u32,
    },
    /// Catches, detours and standing still together cost no more than this.
    LostLittle {
        rounds: u32,
    },
    CaughtAfter {
        rounds: u32,
        by_killer: bool,
    },
    NeverCaught,
    Shooting {
        shots: u32,
        hits: u32,
    },
}

/// What to try in the next race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tip {
    GoRound,
    DropDecoy,
    LetStarsPass,
    DodgeKillers,
    TurnEarly,
    FindTheWay,
    FetchKeys,
    KeepMoving,
    KeepAway,
    LineUpShots,
    KeepGoing,
}

/// What an award is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    /// Their best lap was this much quicker than their first.
    Improved { rounds: u32 },
    /// With no catch, and this many steps more than the shortest way.
    CleanLap { extra_steps: u32 },
    /// So many hunters came up to it from further off, and its owner was not caught meanwhile.
    Decoy { hunters: u32 },
    /// A hunter was on the next cell, with so many within two, and they got away.
    Escape { hunters: u32 },
    /// Their lowest place once the race had settled, and their last.
    Comeback { from: u16, to: u16 },
}
