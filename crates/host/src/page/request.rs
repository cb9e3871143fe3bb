//! What the page can ask for.

use std::path::PathBuf;

use escape_pages::teacher::AttemptKey;
use escape_protocol::control::Op;
use escape_store::{LessonName, MemberId};
use escape_teaching::{Import, Operation};
use serde::Deserialize;

use super::downloads::Download;
use super::uploads::UploadKind;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub(super) enum Request {
    Status,
    CarryOn {
        goes_on: bool,
    },
    /// On the lesson under way.
    Control {
        op: Op,
        is_sure: bool,
    },
    /// On the records.
    Change {
        op: Operation,
        is_sure: bool,
    },
    StopMarking,
    Upload {
        kind: UploadKind,
        name: String,
        bytes: u64,
    },
    Download {
        what: Download,
    },
    View {
        what: View,
    },
}

impl Request {
    /// Whether its error may have a full name in it. The rest work without the records.
    pub(super) fn may_name_students(&self) -> bool {
        match self {
            Self::Status | Self::CarryOn { .. } | Self::StopMarking | Self::Upload { .. } => false,
            Self::Control { op, .. } => matches!(op, Op::Tournament { pilots: Some(_), .. }),
            Self::Change { op, .. } => !matches!(op, Operation::Restore { .. }),
            Self::Download { .. } | Self::View { .. } => true,
        }
    }
}

/// Each changes nothing, and is answered with the type of its name in [`escape_pages::teacher`]. With
/// no `roster`, it is of the lessons that had none.
#[derive(Deserialize)]
#[serde(tag = "view", rename_all = "snake_case")]
pub(super) enum View {
    Catalogue,
    Classes,
    Changes,
    Preview(Import),
    Work { roster: Option<String> },
    Progress { roster: Option<String> },
    Exercise { name: String },
    Attempt(AttemptKey),
    Board { path: String },
    Pilot { path: PathBuf },
    PilotRace { path: PathBuf },
    Marks { roster: String, assignment: String },
    Results { roster: Option<String> },
    StoredLesson { lesson: LessonName },
    Seats { lesson: LessonName, roster: String },
    Term { roster: String, student: MemberId },
    Backups,
}
