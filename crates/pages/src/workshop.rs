//! What the workshop page asks, and what it is told.

use escape_protocol::{MAX_HAND_IN_BYTES, WorkKind};
use serde::{Deserialize, Serialize};

use crate::exercises::{Checking, PilotFault, Playback, Reference, Task};
use crate::room::{Cell, Words};
use crate::steer::Steer;

/// A file, with room for JSON's escapes. A longer request ends the connection.
pub const MAX_REQUEST_BYTES: usize = 4 * MAX_HAND_IN_BYTES;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// Reads a board file into a sketch.
    Open {
        text: String,
    },
    /// `version` comes back with the answer.
    Check {
        version: u32,
        sketch: Drawing,
    },
    Rate {
        text: String,
    },
    /// Starts a race of the student's own.
    Try {
        text: String,
    },
    Steer {
        steer: Steer,
    },
    EndTry,
    /// Runs a pilot, and compares it with the `last` attempt's standards.
    Run {
        source: String,
        last: Vec<Standard>,
    },
    /// Runs a pilot on an exercise's cases.
    Solve {
        exercise: String,
        source: String,
    },
    /// One level of the latest run, from 0.
    Replay {
        level: usize,
    },
    HandIn {
        #[cfg_attr(test, ts(type = r#""board" | "pilot""#))]
        kind: WorkKind,
        text: String,
        /// Whether to take a pilot that crashes at once.
        #[serde(default)]
        is_sure: bool,
    },
    /// Only where the server keeps the drafts.
    SaveDraft {
        /// Comes back once it is stored.
        serial: u32,
        draft: Draft,
        /// Whether what it replaces is to stay among the earlier drafts.
        is_new_version: bool,
    },
    /// One of the welcome's `earlier`.
    OpenDraft {
        id: i64,
        is_hand_in: bool,
    },
    LogOut,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Answer {
    Welcome {
        name: String,
        starter: &'static str,
        tasks: Vec<Task>,
        reference: Box<Reference>,
        /// The names of the exercises, if the server keeps this student's.
        passed: Vec<String>,
        keeper: Keeper,
        /// Those under which this browser may have drafts that are this student's, the best first.
        draft_names: Vec<String>,
        /// The latest of each kind that the server has.
        drafts: Vec<Draft>,
        /// Newest first.
        earlier: Vec<EarlierDraft>,
        max_request_bytes: usize,
        /// What to say of a request that is over that.
        too_large: String,
    },
    Draft {
        draft: Draft,
    },
    /// One that another tab or computer has saved.
    NewerDraft {
        draft: Draft,
        earlier: Vec<EarlierDraft>,
    },
    DraftKept {
        serial: u32,
        /// If it began a version.
        earlier: Option<Vec<EarlierDraft>>,
    },
    /// Sending it again would not help.
    DraftRefused {
        serial: u32,
        why: String,
    },
    Sketch {
        sketch: Drawing,
    },
    Checked(Checked),
    Rated {
        words: String,
    },
    /// From a few short races. An `Estimate` follows.
    RoughEstimate(Estimate),
    Estimate(Estimate),
    Solved {
        exercise: String,
        checking: Box<Checking>,
        /// Why the server has no record of it.
        unstored: Option<String>,
    },
    Replay(Playback),
    /// A pilot was not handed in, since it crashes at once.
    Crashes {
        fault: PilotFault,
    },
    /// The teacher's message, or `None` when the freeze ends.
    Frozen {
        message: Option<String>,
    },
    /// The real answer will follow.
    Busy {
        words: String,
    },
    /// A receipt, or why something was not done.
    Said {
        words: Words,
    },
}

/// Who keeps a student's drafts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Keeper {
    /// For a student on the roster.
    Server,
    /// In a class with no roster.
    Browser,
    /// For a guest.
    Nobody,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Draft {
    Board { sketch: Drawing },
    Pilot { source: String },
    Exercise { name: String, source: String },
}

/// A version of a draft, or a hand-in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EarlierDraft {
    pub id: i64,
    pub is_hand_in: bool,
    /// `board`, `pilot`, or `exercise` and its name.
    pub kind: String,
    /// In seconds since 1970.
    pub saved: i64,
}

/// A board while it is being drawn.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    /// All of one length.
    pub lines: Vec<String>,
    /// The digits that stand for portals.
    pub portals: String,
    /// How many keys the X needs.
    pub keys: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    pub version: u32,
    /// The sketch as a board file.
    pub text: String,
    pub summary: String,
    pub route: Vec<Cell>,
    pub faults: Vec<BoardFault>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardFault {
    pub at: Option<Cell>,
    pub message: String,
    /// Whether it keeps the board from being played.
    pub is_fatal: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimate {
    pub verdict: String,
    pub fault: Option<PilotFault>,
    pub warnings: Vec<PilotFault>,
    pub levels: Vec<LevelResult>,
    pub printed: Vec<String>,
    /// For the page to keep, and send with the next run.
    pub standards: Vec<Standard>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LevelResult {
    pub name: String,
    /// From 0 to 100.
    pub mark: u32,
    pub caught: u32,
    /// Since the last attempt.
    pub change: Words,
}

/// A pilot's estimated mark.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standard {
    /// Its name, or nothing for all the levels together.
    pub level: String,
    pub mark: u32,
}
