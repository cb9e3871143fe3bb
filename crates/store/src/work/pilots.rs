//! Handed-in pilots, for marking and racing. Each comes with its student, so that nobody has to
//! be found again from a file's name.

use std::path::{Path, PathBuf};

use escape_protocol::WorkKind;
use rusqlite::Connection;

use super::folder::{WorkFolder, stored_bytes};
use super::layout::place_all;
use crate::members::MemberId;

/// One version of a student's pilot.
#[derive(Clone, Debug)]
pub struct HandedPilot {
    pub student: MemberId,
    /// It rises with every hand-in.
    pub number: i64,
    /// Of its copy in the folder of hand-ins.
    pub path: PathBuf,
    pub is_latest: bool,
    pub bytes: Vec<u8>,
}

/// Keeps why a student's latest try at handing in a pilot failed, until one succeeds.
pub fn note_refusal(db: &Connection, student: MemberId, cause: &str) -> rusqlite::Result<()> {
    db.execute("REPLACE INTO refusals VALUES (?, ?)", (student.0, cause)).map(drop)
}

pub(super) fn forget_refusal(db: &Connection, member: MemberId) -> rusqlite::Result<()> {
    let delete = "DELETE FROM refusals WHERE member IN (SELECT id FROM members WHERE ?1 IN (id, merged_into))";
    db.execute(delete, [member.0]).map(drop)
}

impl WorkFolder {
    /// `is_wanted` is asked before a pilot has its bytes.
    pub(crate) fn pilots(
        &self,
        db: &Connection,
        is_wanted: impl Fn(&HandedPilot) -> bool,
    ) -> rusqlite::Result<Vec<HandedPilot>> {
        let mut pilots = Vec::new();
        for placed in place_all(db)?.into_iter().filter(|it| it.kind == WorkKind::Pilot) {
            let Some(student) = placed.owner else { continue };
            let path = self.path(&placed.path());
            let pilot = HandedPilot {
                student,
                number: placed.id,
                path,
                is_latest: placed.is_latest,
                bytes: Vec::new(),
            };
            if is_wanted(&pilot) {
                let bytes = stored_bytes(db, placed.id)?.unwrap_or_default();
                pilots.push(HandedPilot { bytes, ..pilot });
            }
        }
        Ok(pilots)
    }

    /// `path` as this folder writes it, if it is inside, by whichever links.
    pub(crate) fn own_form(&self, path: &Path) -> Option<PathBuf> {
        Some(
            self.root
                .join(path.canonicalize().ok()?.strip_prefix(self.root.canonicalize().ok()?).ok()?),
        )
    }
}
