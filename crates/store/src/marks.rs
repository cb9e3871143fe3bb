//! Assignments, and each student's mark for them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use crate::members::{MemberId, Roster};

/// A piece of homework that a roster is marked on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// No other of the roster's has it, in any letter case.
    pub name: String,
    /// The races that it is marked on, as the marker wrote them down.
    pub terms: String,
    /// Where its sheet was last written.
    pub folder: PathBuf,
    pub stamp: Stamp,
    /// The number of the latest hand-in when it was first marked, which the store fills in.
    pub last_hand_in: i64,
    /// Whether no later assignment, of any roster, has the same folder. The store fills it in.
    pub is_newest_in_folder: bool,
}

/// Tells a folder of marks whether the store still has what it was last given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// No other assignment has it, in any data folder.
    pub key: i64,
    /// It rises whenever marks are stored, and no undo lowers it.
    pub revision: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// What the bot got. `None` if that is not known.
    pub earned: Option<u32>,
    pub status: String,
    pub overridden: Option<Override>,
}

/// What the teacher has put in a mark's place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// As it was typed, so it may be empty or no number.
    pub mark: String,
    pub reason: String,
}

impl Mark {
    /// The mark that stands, for a cell.
    pub fn text(&self) -> String {
        match &self.overridden {
            Some(overridden) => overridden.mark.clone(),
            None => self.earned.map(|mark| mark.to_string()).unwrap_or_default(),
        }
    }

    /// The same, if it is a number from 0 to 100.
    pub fn number(&self) -> Option<f64> {
        self.text().parse().ok().filter(|mark| (0.0..=100.0).contains(mark))
    }

    /// Whether there is a mark, but not one that a platform takes, such as `EX` or a slip like `8O`.
    pub fn is_no_number(&self) -> bool {
        self.number().is_none() && !self.text().is_empty()
    }
}

/// The marks of a roster's students for one assignment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub assignment: String,
    pub by_student: BTreeMap<MemberId, Mark>,
}

impl Marks {
    /// Of an assignment's column, in the gradebook and on a platform.
    pub fn heading_for(assignment: &str) -> String {
        format!("homework {assignment}")
    }

    /// Oldest first. A student who was moved or merged brings their marks, and keeps the newer
    /// where they have two for one name.
    pub(crate) fn read_all(db: &Connection, roster: &Roster) -> rusqlite::Result<Vec<Self>> {
        let mut query = db.prepare(
            "SELECT assignments.name, student.id, earned, status, override, reason
             FROM marks JOIN assignments ON assignment = assignments.id
             JOIN members ON member = members.id
             JOIN members AS student ON student.id = coalesce(members.merged_into, members.id)
             WHERE student.roster = ?1 AND NOT student.removed AND status != ''
             ORDER BY min(assignment) OVER (PARTITION BY lower(assignments.name)),
                 coalesce(override, earned) IS NOT NULL, assignments.roster IS ?1, member = student.id",
        )?;
        let mut all: Vec<Self> = Vec::new();
        let mut rows = query.query([roster.id.0])?;
        while let Some(row) = rows.next()? {
            let (assignment, student, mark) = read_mark(row)?;
            match all.iter_mut().find(|marks| marks.assignment.eq_ignore_ascii_case(&assignment)) {
                Some(marks) => _ = marks.by_student.insert(student, mark),
                None => all.push(Self { assignment, by_student: [(student, mark)].into() }),
            }
        }
        // A student who came from another roster brings no empty column.
        let mut own = db.prepare("SELECT 1 FROM assignments WHERE roster = ? AND name = ?")?;
        all.retain(|marks| {
            marks.by_student.values().any(|mark| !mark.text().is_empty())
                || own.exists((roster.id.0, &marks.assignment)).unwrap_or(true)
        });
        Ok(all)
    }
}

fn read_mark(row: &Row) -> rusqlite::Result<(String, MemberId, Mark)> {
    let (assignment, student, earned, status, mark, reason): (_, _, _, _, Option<_>, _) =
        row.try_into()?;
    let overridden = mark.map(|mark| Override { mark, reason });
    Ok((assignment, MemberId(student), Mark { earned, status, overridden }))
}
