//! Classes, work and results. Full names and marks are in these, and the page shows them only when
//! it is asked to. Codes are only ever on slips.

use serde::Serialize;

use super::lesson::Picture;
use crate::room::Changes;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Classes {
    pub classes: Vec<Class>,
    /// Whether any is stored, with a class or without.
    pub has_lessons: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Class {
    pub name: String,
    pub students: Vec<Student>,
    /// Those who were removed, and can be added again or erased.
    pub removed: Vec<Student>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Student {
    pub id: i64,
    pub name: String,
    pub school_id: String,
    pub screen_name: String,
}

/// A line of the log.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub number: i64,
    pub made: String,
    pub words: String,
    pub is_undone: bool,
    pub is_final: bool,
}

/// What was found in a class list.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// Why it cannot be read with these columns.
    pub error: Option<String>,
    pub headings: Vec<String>,
    /// What each column that was taken holds, and its heading.
    pub columns: Vec<(String, String)>,
    /// Each has its place in the list for an id.
    pub students: Vec<Student>,
    /// Lines that were skipped, and guesses.
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Doubt {
    pub known: String,
    pub listed: String,
    pub is_same: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    /// Newest first.
    pub hand_ins: Vec<HandIn>,
    /// The folder of the pilots among them.
    pub pilots: Option<String>,
    pub assignments: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandIn {
    pub name: String,
    pub is_pilot: bool,
    pub version: u32,
    pub path: String,
}

/// A hand-in, to look at.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Exhibit {
    Board {
        picture: Picture,
    },
    Pilot {
        source: String,
    },
    Race {
        words: String,
        #[cfg_attr(test, ts(type = "import(\"../messages.js\").Changes[]"))]
        frames: Vec<Changes>,
    },
}

/// Of one assignment.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marks {
    pub rows: Vec<MarkRow>,
    pub warning: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRow {
    pub key: String,
    /// `None` for an entry that is nobody's.
    pub student: Option<i64>,
    pub name: String,
    pub file: String,
    pub mark: String,
    /// Why the teacher set the mark, if they did.
    pub reason: Option<String>,
    pub status: String,
    pub note: String,
    pub needs_a_look: bool,
    pub is_unmatched: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub headings: Vec<String>,
    pub text_columns: usize,
    pub rows: Vec<Vec<String>>,
}

/// Of a class, or of the lessons that had none.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Results {
    pub lessons: Vec<LessonLine>,
    pub league: Option<League>,
    pub has_homework: bool,
    pub has_exercises: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonLine {
    pub id: i64,
    pub name: String,
    pub began: String,
    pub title: String,
    pub races: i64,
    pub is_void: bool,
    /// As `28 of 30`.
    pub came: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct League {
    pub rule: String,
    /// How many lessons count, if the teacher has said.
    pub best: Option<u32>,
    pub sheet: Sheet,
    pub most_improved: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredLesson {
    pub standings: Sheet,
    pub races: Vec<Race>,
    pub tournaments: Vec<StoredTournament>,
    pub absent: Vec<Absence>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Race {
    pub number: i64,
    pub words: String,
    pub why_uncounted: Option<&'static str>,
    pub can_count: bool,
    pub sheet: Sheet,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredTournament {
    pub podium: Vec<String>,
    pub qualifying: Option<Sheet>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Absence {
    pub student: Student,
    pub is_excused: bool,
}

/// Someone in a lesson that is being given to a class.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat {
    pub number: i64,
    pub name: String,
    /// Whom they seem to be.
    pub student: Option<i64>,
}

/// One student's.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Term {
    pub summary: String,
    pub lessons: Sheet,
    pub homework: Sheet,
}

/// One that was made automatically.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Backup {
    pub name: String,
    pub path: String,
}
