//! Ranked tables, as the server worked them out. Screens show them and rank nothing themselves.

use serde::{Deserialize, Serialize};

use crate::{Name, PlayerKind, SeatId, Text};

/// The results of one race, or the standings over several. Those who have left stay in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// What it ranks, such as `Cup standings`.
    pub title: Text,
    /// What decides the places besides the figures shown, if anything does.
    pub tie_break: Text,
    /// Whether a cup or tournament has ended with this table, so that its top is a podium.
    pub is_final: bool,
    /// Best first.
    pub lines: Vec<TableLine>,
    /// One for each line where they break ties, and otherwise none.
    pub tie_breakers: Vec<TieBreaker>,
    /// Those who would go on to a final, as it stands.
    pub finalists: Vec<SeatId>,
}

impl Table {
    /// More than any room holds; a longer table is cut to this before it is sent.
    pub const MAX_LINES: usize = 512;

    /// A table that is not final and breaks no ties.
    pub fn new(title: impl Into<Text>, lines: Vec<TableLine>) -> Self {
        Self { title: title.into(), lines, ..Self::default() }
    }

    /// A player's line.
    pub fn line(&self, seat: SeatId) -> Option<&TableLine> {
        self.lines.iter().find(|line| line.seat == seat)
    }
}

/// One player in a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableLine {
    pub seat: SeatId,
    pub name: Name,
    /// A person, a student's bot or a house bot.
    pub kind: PlayerKind,
    /// From 1, and shared on a tie.
    pub place: u16,
    /// Summed over the table's races, as the score is.
    pub place_points: i64,
    /// On each mode's own scale.
    pub score: i64,
    /// How many of the table's races they ran.
    pub races: u32,
    /// Whether they won the race, or lead the standings, alone or in a draw.
    pub won: bool,
}

/// What parts two players of a [`Table`] who have the same place points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TieBreaker {
    /// These count first.
    pub wins: u32,
    /// And then these.
    pub laps: u32,
}
