//! What a roster's students are working on. A visit to the workshop changes only the drafts that
//! it made itself, so neither an older tab nor whoever gets hold of a login can undo any work.

use std::collections::BTreeSet;

use escape_protocol::{Name, WorkKind};
use escape_sqlite::timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::layout::{OWNED, kind_of, names_of};
use crate::keys::ClassKey;
use crate::members::{MemberId, Roster};

/// Of one student's boards, or pilots, in one class. Past this, a new visit keeps none.
const MAX_IN_A_CLASS: i64 = 100;
/// A student's own drafts, and those of anyone who was merged into them.
const THEIRS: &str = "member IN (SELECT id FROM members WHERE id = ?1 OR merged_into = ?1)";
const MAX_LISTED: i64 = 200;

/// A stretch of one student's work in the workshop, of which the last state is kept.
#[derive(Clone, Copy)]
pub struct DraftVisit {
    pub member: MemberId,
    pub class: ClassKey,
    /// Any number that no other visit has.
    pub number: i64,
}

/// Something that a student can go back to, without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DraftEntry {
    pub source: DraftSource,
    pub kind: WorkKind,
    /// As a timestamp.
    pub saved: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftSource {
    Draft(i64),
    HandIn(i64),
}

impl DraftVisit {
    /// Keeps `text` as the student's latest draft of this kind, and gives whether there was space.
    pub fn save(self, db: &Connection, kind: WorkKind, text: &str) -> rusqlite::Result<bool> {
        let (member, kind, class) = (self.member.0, names_of(kind)[0], self.class.0);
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

    /// The student's drafts and hand-ins of one kind, from all their lessons, newest first.
    pub fn list(self, db: &Connection, kind: WorkKind) -> rusqlite::Result<Vec<DraftEntry>> {
        let mut query = db.prepare_cached(&format!(
            "SELECT id, saved, 1 AS is_draft FROM drafts WHERE {THEIRS} AND kind = ?2
             UNION ALL SELECT id, handed, 0 FROM {OWNED} WHERE owner = ?1 AND kind = ?2
             ORDER BY saved DESC, is_draft DESC, id DESC LIMIT {MAX_LISTED}"
        ))?;
        let entry = |row: &Row| {
            let source =
                if row.get("is_draft")? { DraftSource::Draft } else { DraftSource::HandIn };
            Ok(DraftEntry { source: source(row.get("id")?), kind, saved: row.get("saved")? })
        };
        query.query_map((self.member.0, names_of(kind)[0]), entry)?.collect()
    }

    /// The id of the student's latest draft of one kind. It rises with every change.
    pub fn latest(self, db: &Connection, kind: WorkKind) -> rusqlite::Result<Option<i64>> {
        let query = format!("SELECT max(id) FROM drafts WHERE {THEIRS} AND kind = ?2");
        db.prepare_cached(&query)?.query_row((self.member.0, names_of(kind)[0]), |row| row.get(0))
    }

    /// `None` unless it is this student's.
    pub fn read(
        self,
        db: &Connection,
        source: DraftSource,
    ) -> rusqlite::Result<Option<(WorkKind, Vec<u8>)>> {
        let (query, id) = match source {
            DraftSource::Draft(id) => {
                (format!("SELECT kind, text FROM drafts WHERE {THEIRS} AND id = ?2"), id)
            }
            DraftSource::HandIn(id) => {
                (format!("SELECT kind, file FROM {OWNED} WHERE owner = ?1 AND id = ?2"), id)
            }
        };
        let read = |row: &Row| Ok((kind_of(row)?, row.get_ref(1)?.as_bytes()?.to_vec()));
        db.query_row(&query, (self.member.0, id), read).optional()
    }
}

/// The names on screen that `member` has had and nobody else in this data folder has. Release
/// 613fef4 kept drafts in the browser under such a name, so only these can be nobody else's.
pub fn sole_names(db: &Connection, member: MemberId) -> rusqlite::Result<Vec<Name>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT DISTINCT coalesce(members.merged_into, member, seat ->> '$.pass.member'), name
         FROM students LEFT JOIN members ON member = members.id
         UNION SELECT owner, name FROM {OWNED}"
    ))?;
    let bearer = |row: &Row| {
        Ok((row.get::<_, Option<i64>>(0)?.map(MemberId), Name::fitted(&row.get::<_, String>(1)?)))
    };
    let mut bearers: Vec<_> = query.query_map([], bearer)?.collect::<Result<_, _>>()?;
    for roster in Roster::read_all(db)? {
        let first_name = |given: &str| Name::fitted(given.split(' ').next().unwrap_or_default());
        let former = roster.former_members(db)?;
        bearers.extend(former.iter().map(|it| (Some(it.id), first_name(&it.person.given))));
        bearers.extend(roster.members.into_iter().map(|it| (Some(it.id), it.screen_name)));
    }
    let (own, others): (Vec<_>, Vec<_>) =
        bearers.into_iter().partition(|&(who, _)| who == Some(member));
    let taken: BTreeSet<_> = others.iter().map(|(_, name)| name.folded()).collect();
    let own: BTreeSet<_> = own.into_iter().map(|(_, name)| name).collect();
    Ok(own.into_iter().filter(|name| !taken.contains(&name.folded())).collect())
}

#[cfg(test)]
mod tests {
    use escape_roster::Person;

    use super::*;
    use crate::{Port, ResultsWriter, Store};

    #[test]
    fn a_visit_changes_only_its_own_draft_and_reads_only_its_students() {
        let data = tempfile::tempdir().unwrap();
        let rosters = Store::new(data.path());
        rosters.import("p3", &["Ada Quill", "Ada Lee"].map(Person::named), &[]).unwrap();
        let members = rosters.roster("p3").unwrap().members;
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
                assert_eq!(is_kept, number < 102, "{number}");
            }
            let listed = visit(0, 3, 0).list(db, WorkKind::Pilot)?;
            let text = |entry: &DraftEntry| {
                String::from_utf8(visit(0, 3, 0).read(db, entry.source).unwrap().unwrap().1)
                    .unwrap()
            };
            assert_eq!(
                listed.iter().skip(98).map(text).collect::<Vec<_>>(),
                ["3", "whole", "last week"]
            );
            assert!(visit(0, 2, 1).save(db, WorkKind::Pilot, "goes on")?);
            assert_eq!(visit(1, 2, 1).read(db, listed[0].source)?, None);
            assert_eq!(visit(0, 2, 1).list(db, WorkKind::Board)?, []);
            Ok(())
        };
        ResultsWriter::new(data.path(), Port::default()).change(check).unwrap();
    }
}
