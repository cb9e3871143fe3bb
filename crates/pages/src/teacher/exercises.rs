//! How far a class has come with the exercises.

use serde::Serialize;

use crate::exercises::{Checking, Task};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub exercises: Vec<Heading>,
    pub lines: Vec<ProgressLine>,
    /// Where a teacher puts their own.
    pub folder: String,
    /// Why some of those were left out.
    pub faults: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heading {
    pub name: String,
    pub title: String,
    pub lesson: u8,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressLine {
    pub name: String,
    pub passed: usize,
    /// For each exercise. `None` if it is untried.
    pub efforts: Vec<Option<Effort>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effort {
    pub runs: u32,
    pub has_passed: bool,
    pub minutes_stuck: Option<i64>,
    /// What asks for the latest attempt, even after another run.
    pub key: AttemptKey,
}

#[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttemptKey {
    pub student: Option<i64>,
    pub lesson: Option<i64>,
    pub seat: i64,
    pub exercise: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LatestAttempt {
    pub source: String,
    #[cfg_attr(test, ts(type = "import(\"../messages.js\").Checking"))]
    pub checking: Checking,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseText {
    #[cfg_attr(test, ts(type = "import(\"../messages.js\").Task"))]
    pub task: Task,
    /// What comes of its start, to show the class.
    #[cfg_attr(test, ts(type = "import(\"../messages.js\").Checking"))]
    pub checking: Checking,
}
