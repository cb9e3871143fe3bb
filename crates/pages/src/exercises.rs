//! Exercises, and replays that show what a pilot was thinking.

use escape_protocol::Command;
use serde::Serialize;

use crate::room::{Cell, Changes};

/// An exercise, as a student sees it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Task {
    pub name: String,
    pub title: String,
    pub lesson: u8,
    pub text: Vec<Block>,
    pub goal: String,
    pub hints: Vec<Vec<Block>>,
    /// The pilot to start from.
    pub start: String,
    /// The name of the exercise whose answer is a good start.
    pub builds_on: Option<String>,
    /// The helpers that are switched off.
    pub lacks: Vec<&'static str>,
    /// Its first case before the first round.
    pub example: Vec<Changes>,
}

/// A paragraph, which has any code between backticks, or else some lines of code.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Block {
    pub is_code: bool,
    pub text: String,
}

/// What came of running a pilot on an exercise.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checking {
    pub is_passed: bool,
    pub tally: String,
    /// Empty after a pass.
    pub reason: String,
    pub fault: Option<PilotFault>,
    pub warnings: Vec<PilotFault>,
    /// The number of the one that `playback` shows.
    pub case: Option<usize>,
    pub playback: Option<Playback>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PilotFault {
    pub line: usize,
    pub message: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playback {
    pub frames: Vec<Changes>,
    /// For each frame but perhaps the last.
    pub minds: Vec<Mind>,
    /// The one to open at.
    pub round: u32,
    /// Cells to draw attention to.
    pub rings: Vec<Cell>,
}

/// A pilot in one round. Each list of pairs has names and their values.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mind {
    pub saw: Vec<(String, String)>,
    pub variables: Vec<(String, String)>,
    pub memory: Vec<(String, String)>,
    pub printed: Vec<String>,
    #[cfg_attr(test, ts(type = "Command | null"))]
    pub command: Option<Command>,
}

/// What a pilot can use.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reference {
    pub game: Vec<ReferenceEntry>,
    pub language: Vec<ReferenceEntry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReferenceEntry {
    pub name: &'static str,
    pub meaning: &'static str,
    pub example: &'static str,
    /// Its name in a task's `lacks`, if it can be switched off.
    pub helper: Option<&'static str>,
}
