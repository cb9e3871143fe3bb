//! Handed-in pilots, for marking and racing. Each comes with its student, so that nobody has to
//! be found again from a file's name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use escape_protocol::WorkKind;
use rusqlite::{Connection, Row};

use super::folder::{WorkFolder, stored_bytes};
use super::hand_ins::Author;
use super::layout::place_all;
use crate::error::StoreError;
use crate::members::{MemberId, Roster};
use crate::store::Store;

/// One version of a student's pilot.
#[derive(Clone, Debug)]
pub struct HandedPilot {
    pub student: MemberId,
    /// Of its copy in the folder of hand-ins.
    pub path: PathBuf,
    pub is_latest: bool,
    pub bytes: Vec<u8>,
}

/// Keeps why the author's latest try at handing in a pilot failed, until one succeeds.
pub fn note_refusal(db: &Connection, author: &Author, cause: &str) -> rusqlite::Result<()> {
    let note = |member: MemberId| {
        db.execute("REPLACE INTO refusals VALUES (?, ?)", (member.0, cause)).map(drop)
    };
    author.member.map_or(Ok(()), note)
}

pub(super) fn forget_refusal(db: &Connection, member: MemberId) -> rusqlite::Result<()> {
    let delete = "DELETE FROM refusals WHERE member IN (SELECT id FROM members WHERE ?1 IN (id, merged_into))";
    db.execute(delete, [member.0]).map(drop)
}

impl Store {
    /// Each student's latest, from whichever lesson.
    pub fn latest_pilots(&self, roster: &Roster) -> Result<Vec<HandedPilot>, StoreError> {
        self.pilots(|pilot| {
            pilot.is_latest && roster.members.iter().any(|it| it.id == pilot.student)
        })
    }

    /// The one whose copy is `path`, or those whose copies are in that folder. If the teacher has
    /// changed a copy, this has its bytes.
    pub fn pilots_at(&self, path: &Path) -> Result<Vec<HandedPilot>, StoreError> {
        let root = WorkFolder::new(&self.data).root;
        let inner = || {
            Some(path.canonicalize().ok()?.strip_prefix(root.canonicalize().ok()?).ok()?.to_owned())
        };
        let Some(path) = inner().filter(|_| self.path().exists()).map(|inner| root.join(inner))
        else {
            return Ok(Vec::new());
        };
        let mut pilots =
            self.pilots(|it| it.path == path || it.is_latest && it.path.starts_with(&path))?;
        for pilot in &mut pilots {
            pilot.bytes =
                std::fs::read(&pilot.path).unwrap_or_else(|_| std::mem::take(&mut pilot.bytes));
        }
        Ok(pilots)
    }

    /// Why each student's last pilot was refused, if none has been taken since.
    pub fn refusals(&self) -> Result<BTreeMap<MemberId, String>, StoreError> {
        let query =
            "SELECT coalesce(merged_into, id), cause FROM refusals JOIN members ON member = id";
        let refusal = |row: &Row| Ok((MemberId(row.get(0)?), row.get(1)?));
        self.read(|db| Ok(db.prepare(query)?.query_map([], refusal)?.collect::<Result<_, _>>()?))
    }

    fn pilots(
        &self,
        is_wanted: impl Fn(&HandedPilot) -> bool,
    ) -> Result<Vec<HandedPilot>, StoreError> {
        let folder = WorkFolder::new(&self.data);
        self.read(|db| {
            let mut pilots = Vec::new();
            for placed in place_all(db)?.into_iter().filter(|it| it.kind == WorkKind::Pilot) {
                let Some(student) = placed.owner else { continue };
                let path = folder.path(&placed.path());
                let pilot =
                    HandedPilot { student, path, is_latest: placed.is_latest, bytes: Vec::new() };
                if is_wanted(&pilot) {
                    pilots.push(HandedPilot {
                        bytes: stored_bytes(db, placed.id)?.unwrap_or_default(),
                        ..pilot
                    });
                }
            }
            Ok(pilots)
        })
    }
}
