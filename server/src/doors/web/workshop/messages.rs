//! What the workshop page asks, and what it is told.

use serde::{Deserialize, Serialize};

use crate::doors::web::room::{Cell, Changes, Words};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request {
    /// Reads a board file into a sketch.
    Open {
        text: String,
    },
    /// `version` comes back with the answer.
    Check {
        version: u32,
        sketch: Sketch,
    },
    Rate {
        text: String,
    },
    /// Starts a race of the student's own.
    Try {
        text: String,
    },
    Steer {
        word: String,
    },
    EndTry,
    /// Runs a pilot, and compares it with the `last` attempt's standards.
    Run {
        source: String,
        last: Vec<Standard>,
    },
    /// One level of the latest run, from 0.
    Replay {
        level: usize,
    },
    HandIn {
        kind: Kind,
        text: String,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Board,
    Pilot,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Answer {
    Welcome {
        name: String,
        starter: &'static str,
    },
    Sketch {
        sketch: Sketch,
    },
    Checked(Checked),
    Rated {
        words: String,
    },
    Attempt(Attempt),
    Replay {
        frames: Vec<Changes>,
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

/// A board while it is being drawn.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sketch {
    /// All of one length.
    lines: Vec<String>,
    /// The digits that stand for portals.
    portals: String,
    /// How many keys the X needs.
    keys: u8,
}

impl From<escape_game::Sketch> for Sketch {
    fn from(sketch: escape_game::Sketch) -> Self {
        Self { lines: sketch.lines, portals: sketch.portals, keys: sketch.keys_needed }
    }
}

/// Portals and keys that have been rubbed out of the grid leave the header too.
impl From<Sketch> for escape_game::Sketch {
    fn from(drawn: Sketch) -> Self {
        let is_drawn = |mark: char| drawn.lines.iter().any(|line| line.contains(mark));
        let is_portal = |&digit: &char| drawn.portals.contains(digit) && is_drawn(digit);
        let mut sketch = Self::default();
        sketch.portals = ('0'..='9').filter(is_portal).collect();
        sketch.keys_needed = if is_drawn('$') { drawn.keys } else { 0 };
        sketch.lines = drawn.lines;
        sketch
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Checked {
    pub(crate) version: u32,
    /// The sketch as a board file.
    pub(crate) text: String,
    pub(crate) summary: String,
    pub(crate) route: Vec<Cell>,
    pub(crate) faults: Vec<BoardFault>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BoardFault {
    pub(crate) at: Option<Cell>,
    pub(crate) message: String,
    /// Whether it keeps the board from being played.
    pub(crate) is_fatal: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Attempt {
    pub(crate) verdict: String,
    pub(crate) fault: Option<PilotFault>,
    pub(crate) levels: Vec<LevelResult>,
    pub(crate) printed: Vec<String>,
    /// For the page to keep, and send with the next run.
    pub(crate) standards: Vec<Standard>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PilotFault {
    pub(crate) line: usize,
    pub(crate) message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LevelResult {
    pub(crate) name: String,
    pub(crate) outcome: String,
    pub(crate) caught: u32,
    /// Since the last attempt.
    pub(crate) change: Words,
}

/// How far a pilot got on one level.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standard {
    /// Differs if the teacher has changed the level.
    pub(crate) level: String,
    pub(crate) score: i64,
    pub(crate) steps_to_go: Option<u32>,
}
