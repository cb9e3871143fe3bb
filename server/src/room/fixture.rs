//! A match for a room to run, and what comes of it.

use std::sync::Arc;

use escape_game::{Level, Match, Order, Plan, Recording};
use escape_protocol::{SeatId, Text};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

const COUNTDOWN_SECONDS: u8 = 3;

/// A match for a room to run.
#[derive(Clone)]
pub struct Fixture {
    /// The board, rules and seed.
    pub plan: Plan,
    pub title: Text,
    /// Where the match stands in a script or tournament.
    pub caption: Text,
    /// The one new thing that the level teaches.
    pub lesson: Text,
    /// Seconds before the start, and after a pause.
    pub countdown: u8,
    /// The world moves only when a command comes.
    pub turn_based: bool,
    /// Rounds that were played before a save.
    pub played: Vec<Vec<Order>>,
    pub(super) origin: Origin,
}

/// Why a match is run, which decides whether it counts and what follows it.
#[derive(Clone)]
pub(super) enum Origin {
    /// A director's own, such as a level of the campaign.
    Director,
    Heat {
        tag: Arc<str>,
        /// Who takes part while the others watch.
        runners: Vec<SeatId>,
    },
    TryOut(Arc<Level>),
    Programme {
        /// Where the room will be once it is over.
        next: Progress,
        cup: Option<Arc<str>>,
        ends_cup: bool,
    },
}

/// How far a room has got through the teacher's script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The policy's, when `level` was last set back.
    pub(super) course_serial: u32,
    /// The policy's, when `races` was last set back.
    pub(super) seed_serial: u32,
    /// The next level, counting on through each repeat of the script.
    pub(super) level: usize,
    /// What is added to the seed for the next race.
    pub(super) races: u64,
    /// All that have been played here, whatever was picked.
    #[serde(default)]
    pub(super) played: usize,
}

impl Progress {
    /// For finding the room that is furthest on.
    pub(crate) fn level(&self) -> usize {
        self.level
    }
}

/// The races that a table of standings is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contest {
    /// All that count.
    Class,
    Cup(Arc<str>),
    Tournament,
}

impl Fixture {
    /// A match that starts after the usual countdown.
    pub fn new(plan: Plan, title: &str, caption: &str) -> Self {
        Self {
            plan,
            title: title.into(),
            caption: caption.into(),
            lesson: Text::default(),
            countdown: COUNTDOWN_SECONDS,
            turn_based: false,
            played: Vec::new(),
            origin: Origin::Director,
        }
    }

    pub(crate) fn of_level(level: &Level, seed: u64, caption: &str) -> Self {
        let lesson = level.teaching().unwrap_or_default().into();
        Self { lesson, ..Self::new(level.plan(seed), level.name(), caption) }
    }

    /// Makes it a tournament's heat, which is stored under `tag`.
    pub(crate) fn into_heat(self, tag: Arc<str>, runners: Vec<SeatId>) -> Self {
        Self { origin: Origin::Heat { tag, runners }, ..self }
    }

    pub(super) fn is_open_to(&self, seat: SeatId) -> bool {
        match &self.origin {
            Origin::Heat { runners, .. } => runners.contains(&seat),
            Origin::Director | Origin::TryOut(_) | Origin::Programme { .. } => true,
        }
    }

    /// Whether its results are stored. If so, the class says whether they count.
    pub(super) fn is_recorded(&self) -> bool {
        match self.origin {
            Origin::Heat { .. } | Origin::Programme { .. } => !self.plan.rules().practice,
            Origin::Director | Origin::TryOut(_) => false,
        }
    }

    pub(super) fn heat(&self) -> Option<Arc<str>> {
        if let Origin::Heat { tag, .. } = &self.origin { Some(tag.clone()) } else { None }
    }

    pub(super) fn cup(&self) -> Option<Arc<str>> {
        if let Origin::Programme { cup, .. } = &self.origin { cup.clone() } else { None }
    }
}

/// A match that is over.
pub struct Outcome {
    /// As it ended.
    pub game: Match,
    /// `None` for an endless match that nobody asked to trace.
    pub recording: Option<Recording>,
}

/// The room shows the results once this is dropped, or has waited too long: whoever holds it can
/// store them first.
pub struct Finished {
    /// What came of the match.
    pub outcome: Arc<Outcome>,
    pub(super) _hold: oneshot::Sender<()>,
}
