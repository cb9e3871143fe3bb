//! One student, or one room's house bot.

use escape_protocol::{Name, PlayerKind, SeatId, Token};
use escape_store::{MemberId, RaceKey, Score, StudentRecord, Total};
use serde::{Deserialize, Serialize};

use crate::room::{Assist, Card};

#[derive(Clone)]
pub(super) struct Student {
    /// What they chose, or the teacher changed it to. It is only a label.
    pub(super) name: Name,
    pub(super) kind: PlayerKind,
    pub(super) seating: Seating,
    /// Their results in the class's races, oldest first.
    pub(super) scores: Vec<RaceScore>,
    /// Whether any stored race or tournament names them, even one that no longer counts.
    pub(super) has_results: bool,
}

/// What it takes to seat a student again. It is stored until the class ends.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Seating {
    pub(super) token: Token,
    /// What an SSH visitor types in place of the token.
    pub(super) rejoin_code: String,
    /// What screens show while generated names are on.
    pub(super) alias: Name,
    /// The room that they are in, or were last in.
    pub(super) room: Name,
    pub(super) attendance: Attendance,
    pub(super) assist: Assist,
    /// The rude name that the filter replaced.
    pub(super) filtered_name: Option<Name>,
    /// For a house bot, the seat by which its room knows it.
    pub(super) house_seat: Option<SeatId>,
    /// In a class with a roster, whose personal code seated them.
    #[serde(rename = "pass")]
    pub(super) owner: Option<CodeOwner>,
    /// That code, as it was when the roster was last read.
    #[serde(default)]
    pub(super) code: Option<String>,
    /// Those of their pages, oldest first.
    #[serde(default)]
    pub(super) logins: Vec<Token>,
    /// The login that last took the seat, unless a terminal did.
    #[serde(default)]
    pub(super) seated_by: Option<Token>,
    /// They have only looked on, and have neither had a seat nor used the workshop.
    #[serde(default)]
    pub(super) is_visitor: bool,
    #[serde(default)]
    pub(super) in_workshop: bool,
    /// They had no seat when they were kicked, so readmitting them gives them none.
    #[serde(default)]
    pub(super) was_kicked_unseated: bool,
    /// The name that they came with, in a class with no roster.
    #[serde(default)]
    pub(super) asked_name: Option<Name>,
    /// Whose personal code they came with, in a class with no roster.
    #[serde(default)]
    pub(super) stray: Option<MemberId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Attendance {
    /// They have a seat, whether or not they are connected.
    Seated,
    /// They have no seat, as it was not held any longer or they have only just come. A client that
    /// is still trying gets one.
    Lapsed,
    Left,
    Kicked,
}

impl Attendance {
    /// Someone who has gone has no claim to their name.
    pub(super) fn is_gone(self) -> bool {
        matches!(self, Self::Lapsed | Self::Left)
    }
}

impl Seating {
    /// All that stand for this student.
    pub(super) fn tokens(&self) -> impl Iterator<Item = Token> {
        self.logins.iter().copied().chain([self.token])
    }
}

/// The owner of a personal code. Their bot has a line of its own in the results.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CodeOwner {
    Member(MemberId),
    /// By the name under which they were let in.
    Guest(Name),
}

#[derive(Clone)]
pub(super) struct RaceScore {
    pub(super) race: RaceKey,
    pub(super) score: Score,
}

impl Student {
    /// Who they are in the store, by their personal code.
    pub(super) fn member(&self) -> Option<MemberId> {
        match &self.seating.owner {
            Some(CodeOwner::Member(member)) => Some(*member),
            Some(CodeOwner::Guest(_)) => None,
            None => self.seating.stray,
        }
    }

    /// The same, if they count as having come to this class.
    pub(super) fn attendee(&self) -> Option<MemberId> {
        self.member().filter(|_| !self.seating.is_visitor)
    }

    /// Never true of a house bot.
    pub(super) fn is_seated(&self) -> bool {
        self.kind != PlayerKind::House && self.seating.attendance == Attendance::Seated
    }

    /// Whether they have a seat, or have used the workshop and may come back to it.
    pub(super) fn is_here(&self) -> bool {
        self.is_seated()
            || self.seating.attendance == Attendance::Lapsed && self.seating.in_workshop
    }

    pub(super) fn drop_score(&mut self, race: RaceKey) {
        self.scores.retain(|scored| scored.race != race);
    }

    /// A kicked student keeps their line in every table, but their name may be why they went.
    pub(super) fn shown_name(&self, aliases: bool) -> Name {
        let is_hidden = aliases || self.seating.attendance == Attendance::Kicked;
        if is_hidden { self.seating.alias.clone() } else { self.name.clone() }
    }

    pub(super) fn card(&self, aliases: bool, total: Total) -> Card {
        Card {
            name: self.name.clone(),
            shown_name: self.shown_name(aliases),
            token: (self.kind != PlayerKind::House).then_some(self.seating.token),
            total,
            assist: self.seating.assist,
            filtered_name: self.seating.filtered_name.clone(),
            personal: Vec::new(),
        }
    }

    pub(super) fn record(&self) -> StudentRecord {
        StudentRecord {
            name: self.name.clone(),
            kind: self.kind,
            member: self.attendee(),
            in_workshop: self.seating.in_workshop,
            seat: serde_json::to_string(&self.seating).ok(),
            has_results: self.has_results,
        }
    }
}
