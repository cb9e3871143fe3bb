//! What marking asks of the store: the work, the seed and the marks so far.

use std::collections::BTreeMap;
use std::path::Path;

use rusqlite::Row;

use crate::error::StoreError;
use crate::marks::{Assignment, Mark, Marks, Stamp};
use crate::members::{MemberId, Roster};
use crate::random::new_key;
use crate::store::Store;
use crate::work::{HandIn, HandedPilot, WorkFolder};

impl Store {
    /// Oldest first.
    pub fn assignments(&self, roster: &Roster) -> Result<Vec<Assignment>, StoreError> {
        let query = "SELECT name, terms, folder, key, revision, last_hand_in,
                            id = (SELECT max(id) FROM assignments WHERE folder = own.folder)
                     FROM assignments AS own WHERE roster = ? ORDER BY id";
        let assignment = |row: &Row| {
            let (name, terms, folder, key, revision, last_hand_in, is_newest_in_folder) =
                row.try_into()?;
            Ok(Assignment {
                name,
                terms,
                folder: self.absolute_data().join::<String>(folder),
                is_newest_in_folder,
                stamp: Stamp { key, revision },
                last_hand_in,
            })
        };
        self.read(|db| {
            Ok(db
                .prepare(query)?
                .query_map([roster.id.0], assignment)?
                .collect::<Result<_, _>>()?)
        })
    }

    /// A student who has none is left out.
    pub fn marks(
        &self,
        roster: &Roster,
        assignment: &str,
    ) -> Result<BTreeMap<MemberId, Mark>, StoreError> {
        let all = self.read(|db| Ok(Marks::read_all(db, roster)?))?;
        let marks = all.into_iter().find(|marks| marks.assignment.eq_ignore_ascii_case(assignment));
        Ok(marks.map(|marks| marks.by_student).unwrap_or_default())
    }

    /// The seed of the assignments of this name. It is made when it is first asked for, and so is
    /// the database.
    pub fn secret_seed(&self, assignment: &str) -> Result<u64, StoreError> {
        self.create()?;
        let query =
            "INSERT INTO seeds VALUES (?, ?) ON CONFLICT DO UPDATE SET seed = seed RETURNING seed";
        self.write(|db| {
            Ok(db
                .query_row(query, (assignment, new_key() >> 1), |row| row.get(0))
                .map(i64::unsigned_abs)?)
        })
    }

    /// Each student's latest, from whichever lesson.
    pub fn latest_pilots(&self, roster: &Roster) -> Result<Vec<HandedPilot>, StoreError> {
        self.pilots(|pilot| {
            pilot.is_latest && roster.members.iter().any(|it| it.id == pilot.student)
        })
    }

    /// The one whose copy is `path`, or those whose copies are in that folder. If the teacher has
    /// changed a copy, this has its bytes.
    pub fn pilots_at(&self, path: &Path) -> Result<Vec<HandedPilot>, StoreError> {
        let Some(path) = WorkFolder::new(&self.data).own_form(path).filter(|_| self.exists())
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

    /// The latest board and pilot of each of the roster's students, or else of those who are on no
    /// roster, newest first.
    pub fn hand_ins(&self, roster: Option<&Roster>) -> Result<Vec<HandIn>, StoreError> {
        let is_wanted = |owner: Option<MemberId>| match roster {
            Some(roster) => roster.members.iter().any(|it| Some(it.id) == owner),
            None => owner.is_none(),
        };
        let mut all = self.read(|db| Ok(WorkFolder::new(&self.data).latest(db)?))?;
        all.retain(|it| is_wanted(it.student));
        Ok(all)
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
        self.read(|db| Ok(WorkFolder::new(&self.data).pilots(db, is_wanted)?))
    }
}
