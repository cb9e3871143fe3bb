//! What a roster's students are working on. A visit to the workshop changes only the drafts that
//! it made itself, so whoever gets hold of a login can add to a student's work and not undo it.

use escape_protocol::WorkKind;
use escape_sqlite::timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use crate::members::MemberId;
use crate::records::ClassKey;

/// Of one student's boards, or pilots, in one class. Past this, a new visit keeps none.
const MAX_IN_A_CLASS: i64 = 50;
const MAX_LISTED: i64 = 200;

/// One student's visit to the workshop.
#[derive(Clone, Copy)]
pub struct DraftVisit {
    pub member: MemberId,
    pub class: ClassKey,
    /// Any number that no other visit has.
    pub number: i64,
}

/// A draft, without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DraftEntry {
    pub id: i64,
    pub kind: WorkKind,
    /// As a timestamp.
    pub saved: i64,
}

fn kind_name(kind: WorkKind) -> &'static str {
    match kind {
        WorkKind::Board => "board",
        WorkKind::Pilot => "pilot",
    }
}

fn kind_of(row: &Row) -> rusqlite::Result<WorkKind> {
    let is_pilot = row.get::<_, String>("kind")? == kind_name(WorkKind::Pilot);
    Ok(if is_pilot { WorkKind::Pilot } else { WorkKind::Board })
}

impl DraftVisit {
    /// Keeps `text` as the student's latest draft of this kind, and gives whether there was space.
    pub fn save(self, db: &Connection, kind: WorkKind, text: &str) -> rusqlite::Result<bool> {
        let (member, kind, class) = (self.member.0, kind_name(kind), self.class.0);
        // A page sends its draft again when it reconnects.
        let latest = "SELECT text = ? FROM drafts WHERE member = ? AND kind = ? ORDER BY id DESC";
        if db.query_row(latest, (text, member, kind), |row| row.get(0)).optional()? == Some(true) {
            return Ok(true);
        }
        let in_class = "FROM drafts WHERE member = ?1 AND kind = ?2 AND class = ?3";
        // The row is made anew, so that the latest has the highest id.
        db.execute(
            &format!("DELETE {in_class} AND visit = ?4"),
            (member, kind, class, self.number),
        )?;
        let insert = format!(
            "INSERT INTO drafts (member, kind, class, visit, saved, text)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE (SELECT count(*) {in_class}) < {MAX_IN_A_CLASS}"
        );
        Ok(db.execute(&insert, (member, kind, class, self.number, timestamp(), text))? == 1)
    }

    /// The student's drafts of one kind, from all their classes, newest first.
    pub fn list(self, db: &Connection, kind: WorkKind) -> rusqlite::Result<Vec<DraftEntry>> {
        let query =
            "SELECT id, saved FROM drafts WHERE member = ? AND kind = ? ORDER BY id DESC LIMIT ?";
        let entry =
            |row: &Row| Ok(DraftEntry { id: row.get("id")?, kind, saved: row.get("saved")? });
        db.prepare(query)?.query_map((self.member.0, kind_name(kind), MAX_LISTED), entry)?.collect()
    }

    /// `None` unless it is one of this student's.
    pub fn read(self, db: &Connection, id: i64) -> rusqlite::Result<Option<(WorkKind, String)>> {
        let query = "SELECT kind, text FROM drafts WHERE id = ? AND member = ?";
        db.query_row(query, (id, self.member.0), |row| Ok((kind_of(row)?, row.get("text")?)))
            .optional()
    }
}

#[cfg(test)]
mod tests {
    use escape_roster::Person;

    use super::*;
    use crate::{Port, ResultsWriter, Rosters};

    #[test]
    fn a_visit_changes_only_its_own_draft_and_reads_only_its_students() {
        let data = tempfile::tempdir().unwrap();
        let rosters = Rosters::new(data.path());
        rosters.import("p3", &["Ada Quill", "Ada Lee"].map(Person::named)).unwrap();
        let members = rosters.get("p3").unwrap().members;
        let visit = |nth: usize, class, number| DraftVisit {
            member: members[nth].id,
            class: ClassKey(class),
            number,
        };
        let check = |db: &Connection| {
            visit(0, 1, 0).save(db, WorkKind::Pilot, "last week")?;
            for text in ["half", "whole"] {
                visit(0, 2, 1).save(db, WorkKind::Pilot, text)?;
            }
            assert!(visit(0, 2, 2).save(db, WorkKind::Pilot, "whole")?);
            for number in 3..200 {
                let is_kept = visit(0, 2, number).save(db, WorkKind::Pilot, &number.to_string())?;
                assert_eq!(is_kept, number < 52, "{number}");
            }
            let listed = visit(0, 3, 0).list(db, WorkKind::Pilot)?;
            let text = |entry: &DraftEntry| visit(0, 3, 0).read(db, entry.id).unwrap().unwrap().1;
            assert_eq!(
                listed.iter().skip(48).map(text).collect::<Vec<_>>(),
                ["3", "whole", "last week"]
            );
            assert!(visit(0, 2, 1).save(db, WorkKind::Pilot, "goes on")?);
            assert_eq!(visit(1, 2, 1).read(db, listed[0].id)?, None);
            assert_eq!(visit(0, 2, 1).list(db, WorkKind::Board)?, []);
            Ok(())
        };
        ResultsWriter::new(data.path(), Port::default()).change(check).unwrap();
    }
}
