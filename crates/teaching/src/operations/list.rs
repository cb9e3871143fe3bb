//! Every change that a teacher can make to the records. Those to a lesson under way are the control
//! plane's [`Op`](escape_protocol::control::Op).

use std::path::PathBuf;

use escape_protocol::Name;
use escape_store::{LessonName, Member, MemberId, Who};
use serde::Deserialize;

use crate::import::Import;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Operation {
    Import(Import),
    Add {
        roster: String,
        name: String,
        /// The school's. It may be empty.
        id: String,
    },
    Remove {
        roster: String,
        student: Who,
    },
    /// The opposite. It takes an id, since a name may be a namesake's too.
    BringBack {
        roster: String,
        student: MemberId,
    },
    Move {
        roster: String,
        student: Who,
        to: String,
    },
    Merge {
        roster: String,
        student: Who,
        into: Who,
    },
    /// On screen, in every lesson.
    Rename {
        roster: String,
        student: Who,
        to: Name,
    },
    ReplaceCode {
        roster: String,
        student: Who,
    },
    /// Sets how many of each student's lessons the league counts.
    CountBest {
        roster: String,
        lessons: Option<u32>,
    },

    /// A whole lesson, or one race of it.
    Void {
        lesson: LessonName,
        race: Option<i64>,
    },
    /// The opposite.
    Count {
        lesson: LessonName,
        race: Option<i64>,
    },
    Title {
        lesson: LessonName,
        title: String,
    },
    Excuse {
        lesson: LessonName,
        student: Who,
    },
    /// Gives a lesson to a roster.
    Assign {
        lesson: LessonName,
        roster: String,
        /// Someone in the lesson, and the student that they are. `None` makes them a guest.
        matches: Vec<(String, Option<Who>)>,
    },
    /// For someone who joined a lesson without a roster as two.
    MergeSeats {
        lesson: LessonName,
        student: String,
        into: String,
    },

    /// Marks on the usual levels, into the assignment's own folder.
    Mark {
        roster: String,
        assignment: String,
        /// `None` is the latest hand-ins.
        work: Option<PathBuf>,
        /// `None` is everyone.
        student: Option<Who>,
        /// Whether programs are run even where they cannot be confined.
        #[serde(default)]
        has_full_access: bool,
    },
    /// Says whose an entry is, which may be a group's or nobody's.
    GiveEntry {
        roster: String,
        assignment: String,
        /// [`Row::key`](crate::markbook::Row::key).
        row: String,
        students: Vec<MemberId>,
    },
    SetMark {
        roster: String,
        assignment: String,
        student: Who,
        /// An empty one goes back to what was earned.
        mark: String,
        reason: String,
    },

    /// `None` is the latest that stands.
    Undo {
        change: Option<i64>,
    },
    BackUp {
        file: PathBuf,
    },
    /// No server may be running.
    Restore {
        file: PathBuf,
    },
    EraseRoster {
        roster: String,
    },
    EraseStudent {
        roster: String,
        student: Who,
    },
    EraseLesson {
        lesson: LessonName,
    },
}

impl Operation {
    /// Whether it may write a folder of marks, which only one operation at a time may do.
    pub fn touches_marks(&self) -> bool {
        matches!(
            self,
            Self::Mark { .. }
                | Self::GiveEntry { .. }
                | Self::SetMark { .. }
                | Self::Undo { .. }
                | Self::Restore { .. }
                | Self::EraseRoster { .. }
                | Self::EraseStudent { .. }
        )
    }
}

/// What an operation did.
#[derive(Debug, Default)]
pub struct Done {
    pub words: String,
    /// A sentence for each part of it, if it had several.
    pub details: Vec<String>,
    /// What [`Operation::Undo`] takes, if that is the way back.
    pub change: Option<i64>,
    /// Someone who has a new code, and so needs a slip.
    pub student: Option<Member>,
}

impl From<String> for Done {
    fn from(words: String) -> Self {
        Self { words, ..Self::default() }
    }
}
