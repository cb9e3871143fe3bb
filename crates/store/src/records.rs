//! What is stored of a class, its students, its races and its tournaments.

use std::sync::Arc;

use escape_game::{Placing, Recording};
use escape_protocol::{Name, PlayerKind, SeatId, TEAMS, Text};
use serde::{Deserialize, Serialize};

use crate::counting::Grounds;
use crate::members::MemberId;
use crate::totals::{Ranked, Total};

/// How a class came to a stop. A class that has neither was cut short by a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// By a signal, so it may go on.
    Interrupted,
    /// For good. Only its results are kept.
    Ended,
}

pub struct StudentRecord {
    pub name: Name,
    pub kind: PlayerKind,
    /// Who they are on the class's roster.
    pub member: Option<MemberId>,
    /// Whether they have used the workshop.
    pub in_workshop: bool,
    /// What the class needs to seat them again, as JSON. `None` once it has forgotten them.
    pub seat: Option<String>,
    /// Whether a race or a tournament names them. If not, they go with their seat.
    pub has_results: bool,
}

/// One student's result in one race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Their index in the race's trace, unless someone else took it over.
    pub player: Option<u16>,
    pub team: Option<u8>,
    pub placing: Placing,
    pub finishes: u32,
    pub best_time: Option<u32>,
    pub caught: u32,
    pub efficiency: Option<u8>,
}

impl Score {
    /// From a row that has the columns of `scores`. Only what totals are made from is read.
    pub(crate) fn read(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        let placing = Placing {
            place: row.get::<_, u32>("place")? as usize,
            score: row.get("score")?,
            place_points: row.get("place_points")?,
            won: row.get("won")?,
        };
        Ok(Self {
            placing,
            finishes: row.get("finishes")?,
            caught: row.get("caught")?,
            ..Self::default()
        })
    }
    pub(crate) fn team_name(&self) -> Option<&'static str> {
        Some(TEAMS.get(usize::from(self.team?))?.0)
    }

    pub fn total(&self) -> Total {
        Total {
            place_points: self.placing.place_points.into(),
            score: self.placing.score,
            races: 1,
            wins: self.placing.won.into(),
            finishes: self.finishes.into(),
            caught: self.caught.into(),
        }
    }
}

/// A race that is neither practice nor a try-out. An endless one is stored again and again under the same key.
pub struct RaceRecord {
    pub room: Name,
    pub board: Text,
    pub mode: &'static str,
    /// Names the tournament's heat that it was.
    pub heat: Option<Arc<str>>,
    /// Names the cup that it was part of.
    pub cup: Option<Arc<str>>,
    pub grounds: Grounds,
    pub scores: Vec<(SeatId, Score)>,
    pub recording: Option<Recording>,
}

/// A tournament's tables, as its class was shown them.
#[derive(Serialize, Deserialize)]
pub struct TournamentRecord {
    pub format: u32,
    pub tie_break: Text,
    pub qualifying: Vec<Ranked<SeatId>>,
    /// Once it is over, the table whose top is the podium.
    pub outcome: Option<Vec<Ranked<SeatId>>>,
    /// Whether it was ended before its final.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_final: bool,
    pub most_improved: Option<SeatId>,
}

impl TournamentRecord {
    pub const FORMAT: u32 = 1;
}

pub(crate) fn kind_name(kind: PlayerKind) -> &'static str {
    match kind {
        PlayerKind::Person => "person",
        PlayerKind::Bot => "bot",
        PlayerKind::House => "house",
    }
}

/// From the word that is stored, as [`ResultRow::kind`](crate::ResultRow::kind) is.
pub fn kind_named(name: &str) -> PlayerKind {
    let mut kinds = [PlayerKind::Bot, PlayerKind::House].into_iter();
    kinds.find(|&kind| kind_name(kind) == name).unwrap_or(PlayerKind::Person)
}
