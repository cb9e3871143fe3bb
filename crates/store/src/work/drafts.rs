//! What a roster's students are working on. A visit to the workshop changes only the drafts that
//! it made itself, so neither an older tab nor whoever gets hold of a login can undo older work.

use std::collections::{BTreeMap, BTreeSet};

use escape_protocol::{Name, WorkKind};
use escape_sqlite::timestamp;
use rusqlite::{Connection, OptionalExtension, Row};

use super::layout::{OWNED, names_of};
use crate::keys::ClassKey;
use crate::members::{MemberId, Roster};

/// Of one student's boards, or pilots, in one class. Past this, a new version takes the place of
/// the newest.
const MAX_IN_A_CLASS: i64 = 100;
/// The same for each exercise.
const MAX_OF_AN_EXERCISE: i64 = 20;
/// A student's own drafts, and those of anyone who was merged into them.
const THEIRS: &str = "member IN (SELECT id FROM members WHERE id = ?1 OR merged_into = ?1)";
const MAX_LISTED: i64 = 200;

/// What a draft is of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DraftKind {
    Board,
    Pilot,
    /// By its name.
    Exercise(String),
}

impl DraftKind {
    const EXERCISE: &str = "exercise ";

    /// As the database has it.
    pub fn name(&self) -> String {
        match self {
            Self::Board => names_of(WorkKind::Board)[0].into(),
            Self::Pilot => names_of(WorkKind::Pilot)[0].into(),
            Self::Exercise(name) => format!("{}{name}", Self::EXERCISE),
        }
    }

    /// From a row that has a `kind`.
    fn of(row: &Row) -> rusqlite::Result<Self> {
        let name: String = row.get("kind")?;
        Ok(match name.strip_prefix(Self::EXERCISE) {
            Some(exercise) => Self::Exercise(exercise.into()),
            None if name == Self::Pilot.name() => Self::Pilot,
            None => Self::Board,
        })
    }
}

/// A stretch of one student's work in the workshop, of which the last state is kept.
#[derive(Clone, Copy)]
pub struct DraftVisit {
    pub member: MemberId,
    pub class: ClassKey,
    /// Any number that no other visit has.
    pub number: i64,
}

/// Something that a student can go back to, without its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftEntry {
    pub source: DraftSource,
    pub kind: DraftKind,
    /// As a timestamp.
    pub saved: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftSource {
    Draft(i64),
    HandIn(i64),
}

impl DraftVisit {
    /// Keeps `text` as the student's latest draft of this kind.
    pub fn save(self, db: &Connection, kind: &DraftKind, text: &str) -> rusqlite::Result<()> {
        let most =
            if let DraftKind::Exercise(_) = kind { MAX_OF_AN_EXERCISE } else { MAX_IN_A_CLASS };
        let (member, kind, class) = (self.member.0, &kind.name(), self.class.0);
        // A page sends its draft again when it reconnects.
        let latest = "SELECT text = ? FROM drafts WHERE member = ? AND kind = ? ORDER BY id DESC";
        if db.query_row(latest, (text, member, kind), |row| row.get(0)).optional()? == Some(true) {
            return Ok(());
        }
        let in_class = "FROM drafts WHERE member = ?1 AND kind = ?2 AND class = ?3";
        // The row is made anew, so that the latest has the highest id.
        db.execute(
            &format!("DELETE {in_class} AND visit = ?4"),
            (member, kind, class, self.number),
        )?;
        db.execute(
            &format!(
                "DELETE FROM drafts WHERE id IN (SELECT id {in_class} ORDER BY id LIMIT -1 \
                 OFFSET ?4)"
            ),
            (member, kind, class, most - 1),
        )?;
        let insert = "INSERT INTO drafts (member, kind, class, visit, saved, text) VALUES (?, ?, ?, \
             ?, ?, ?)";
        db.execute(insert, (member, kind, class, self.number, timestamp(), text)).map(drop)
    }

    /// The student's drafts and hand-ins, from all their lessons, newest first.
    pub fn list(self, db: &Connection) -> rusqlite::Result<Vec<DraftEntry>> {
        let order = "ORDER BY saved DESC, is_draft DESC, id DESC";
        let mut query = db.prepare_cached(&format!(
            "SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY kind {order}) AS nth FROM (
                 SELECT id, kind, saved, 1 AS is_draft FROM drafts WHERE {THEIRS}
                 UNION ALL SELECT id, kind, handed, 0 FROM {OWNED} WHERE owner = ?1))
             WHERE nth <= iif(kind LIKE '{}%', {MAX_OF_AN_EXERCISE}, {MAX_LISTED}) {order}",
            DraftKind::EXERCISE
        ))?;
        let entry = |row: &Row| {
            let source =
                if row.get("is_draft")? { DraftSource::Draft } else { DraftSource::HandIn };
            Ok(DraftEntry {
                source: source(row.get("id")?),
                kind: DraftKind::of(row)?,
                saved: row.get("saved")?,
            })
        };
        query.query_map([self.member.0], entry)?.collect()
    }

    /// The id of the student's latest draft of each kind. It rises with every change.
    pub fn latest(self, db: &Connection) -> rusqlite::Result<BTreeMap<DraftKind, i64>> {
        let mut query = db.prepare_cached(&format!(
            "SELECT kind, max(id) FROM drafts WHERE {THEIRS} GROUP BY kind"
        ))?;
        query.query_map([self.member.0], |row| Ok((DraftKind::of(row)?, row.get(1)?)))?.collect()
    }

    /// `None` unless it is this student's.
    pub fn read(
        self,
        db: &Connection,
        source: DraftSource,
    ) -> rusqlite::Result<Option<(DraftKind, Vec<u8>)>> {
        let (query, id) = match source {
            DraftSource::Draft(id) => {
                (format!("SELECT kind, text FROM drafts WHERE {THEIRS} AND id = ?2"), id)
            }
            DraftSource::HandIn(id) => {
                (format!("SELECT kind, file FROM {OWNED} WHERE owner = ?1 AND id = ?2"), id)
            }
        };
        let read = |row: &Row| Ok((DraftKind::of(row)?, row.get_ref(1)?.as_bytes()?.to_vec()));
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
            visit(0, 1, 0).save(db, &DraftKind::Pilot, "last week")?;
            for text in ["half", "whole"] {
                visit(0, 2, 1).save(db, &DraftKind::Pilot, text)?;
            }
            visit(0, 2, 2).save(db, &DraftKind::Pilot, "whole")?;
            for number in 3..200 {
                visit(0, 2, number).save(db, &DraftKind::Pilot, &number.to_string())?;
            }
            let listed = visit(0, 3, 0).list(db)?;
            let text = |entry: &DraftEntry| {
                String::from_utf8(visit(0, 3, 0).read(db, entry.source).unwrap().unwrap().1)
                    .unwrap()
            };
            assert_eq!(
                listed.iter().skip(98).map(text).collect::<Vec<_>>(),
                ["3", "whole", "last week"]
            );
            assert_eq!([&listed[0], &listed[1]].map(text), ["199", "100"]);
            assert_eq!(visit(1, 2, 1).read(db, listed[0].source)?, None);
            assert_eq!(visit(1, 2, 1).list(db)?, []);
            Ok(())
        };
        ResultsWriter::new(data.path(), Port::default()).change(check).unwrap();
    }
}
