//! Where each stored hand-in lies as a plain file.
//!
//! ```text
//! roster-period3/pilots/Ada-Quill_0042.rhai      a student's latest pilot, from any lesson
//! roster-period3/boards/Ada-Quill_0042.txt       and board
//! roster-period3/earlier/Ada-Quill_0042.1.rhai   what those replaced, by version
//! class-7-2026-09-15/pilots/Kim_x003.rhai        the same for a lesson's students on no roster
//! ```

use std::collections::{BTreeMap, BTreeSet};

use escape_files::plain_name;
use escape_protocol::WorkKind;
use rusqlite::{Connection, Row};

use crate::members::{MemberId, read_person};

pub(super) const EARLIER: &str = "earlier";

/// Every row of `hand_ins` or `attempts`, with the student whom it belongs to by now as `owner`.
/// That is whoever its seat is, for as long as the lesson is stored.
macro_rules! owned {
    ($table:literal) => {
        concat!(
            "(SELECT work.*, coalesce(members.merged_into, members.id) AS owner,
                     coalesce(students.name, work.name) AS latest_name
              FROM ", $table, " AS work
              LEFT JOIN students ON students.class = work.class AND students.id = work.seat
              LEFT JOIN members ON members.id = iif(students.id IS NULL, work.member, students.member))"
        )
    };
}

pub(super) const OWNED: &str = owned!("hand_ins");
pub(super) const OWNED_ATTEMPTS: &str = owned!("attempts");

/// One version of one student's board or pilot.
pub(super) struct Placed {
    pub(super) id: i64,
    pub(super) owner: Option<MemberId>,
    pub(super) lesson: Option<i64>,
    /// What screens called its author.
    pub(super) name: String,
    pub(super) kind: WorkKind,
    pub(super) handed: i64,
    /// From 1, among all of the student's of this kind.
    pub(super) version: u32,
    pub(super) is_latest: bool,
    /// The roster's folder, or the lesson's.
    pub(super) folder: String,
    pub(super) stem: String,
}

/// A kind's name in the database, its folder and its files' ending.
pub(super) fn names_of(kind: WorkKind) -> [&'static str; 3] {
    match kind {
        WorkKind::Board => ["board", "boards", "txt"],
        WorkKind::Pilot => ["pilot", "pilots", "rhai"],
    }
}

/// From a row that has a `kind`.
pub(super) fn kind_of(row: &Row) -> rusqlite::Result<WorkKind> {
    let is_pilot = row.get::<_, String>("kind")? == names_of(WorkKind::Pilot)[0];
    Ok(if is_pilot { WorkKind::Pilot } else { WorkKind::Board })
}

impl Placed {
    /// From the folder of hand-ins, with `/` between its parts.
    pub(super) fn path(&self) -> String {
        let Self { folder, stem, version, .. } = self;
        let [_, kinds, ending] = names_of(self.kind);
        if self.is_latest {
            format!("{folder}/{kinds}/{stem}.{ending}")
        } else {
            format!("{folder}/{EARLIER}/{stem}.{version}.{ending}")
        }
    }
}

/// All hand-ins, oldest first.
pub(super) fn place_all(db: &Connection) -> rusqlite::Result<Vec<Placed>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT work.id AS work, owner, work.class, latest_name, stem, kind, handed, day,
                rosters.name AS roster_name, members.*
         FROM {OWNED} AS work LEFT JOIN members ON members.id = owner
         LEFT JOIN rosters ON rosters.id = members.roster
         LEFT JOIN classes ON classes.id = work.class
         WHERE owner IS NOT NULL OR day IS NOT NULL ORDER BY handed, work.id"
    ))?;
    let mut rows = query.query([])?;
    let mut names = Names::default();
    let mut all: Vec<Placed> = Vec::new();
    let mut latest = BTreeMap::new();
    while let Some(row) = rows.next()? {
        let owner = row.get::<_, Option<i64>>("owner")?.map(MemberId);
        let lesson: Option<i64> = row.get("class")?;
        let (folder, stem) = match owner {
            Some(owner) => names.of_member(owner, row)?,
            None => {
                let day: String = row.get("day")?;
                let folder = format!("class-{}-{}", lesson.unwrap_or_default(), plain_name(&day));
                (folder, safe_stem(&row.get::<_, String>("stem")?))
            }
        };
        let kind = kind_of(row)?;
        let before = latest.insert((folder.clone(), stem.clone(), names_of(kind)), all.len());
        let version = before.map_or(1, |before| {
            all[before].is_latest = false;
            all[before].version + 1
        });
        all.push(Placed {
            id: row.get("work")?,
            owner,
            lesson,
            name: row.get("latest_name")?,
            kind,
            handed: row.get("handed")?,
            version,
            // What a removed student handed in is not to be marked or raced with the class's.
            is_latest: row.get::<_, Option<bool>>("removed")? != Some(true),
            folder,
            stem,
        });
    }
    Ok(all)
}

/// Gives each roster and student a name that no other has, on a disk that ignores case too.
#[derive(Default)]
struct Names {
    folders: BTreeMap<i64, String>,
    members: BTreeMap<MemberId, (String, String)>,
    taken: BTreeSet<(String, String)>,
}

impl Names {
    fn of_member(&mut self, member: MemberId, row: &Row) -> rusqlite::Result<(String, String)> {
        if let Some(known) = self.members.get(&member) {
            return Ok(known.clone());
        }
        let roster = row.get("roster")?;
        if !self.folders.contains_key(&roster) {
            let folder = format!("roster-{}", plain_name(&row.get::<_, String>("roster_name")?));
            let folder = self.claim("", folder);
            self.folders.insert(roster, folder);
        }
        let folder = self.folders[&roster].clone();
        let person = read_person(row)?;
        let stem = self.claim(
            &folder,
            safe_stem(&format!("{}_{}", plain_name(&person.name()), plain_name(person.id()))),
        );
        self.members.insert(member, (folder.clone(), stem.clone()));
        Ok((folder, stem))
    }

    fn claim(&mut self, folder: &str, wanted: String) -> String {
        let numbered = (2..).map(|nth| format!("{wanted}-{nth}"));
        let mut names = std::iter::once(wanted.clone()).chain(numbered);
        names
            .find(|name| self.taken.insert((folder.into(), name.to_lowercase())))
            .unwrap_or_default()
    }
}

/// `Name_ID`, or a name alone.
fn safe_stem(stem: &str) -> String {
    let (name, id) = stem.split_once('_').unwrap_or((stem, ""));
    let [name, id] = [name, id].map(plain_name);
    // Windows takes a file called Con, Aux or Nul for a device.
    match (name.len(), id.is_empty()) {
        (0, _) => format!("student_{id}"),
        (..=4, true) => format!("{name}_"),
        (_, true) => name,
        (_, false) => format!("{name}_{id}"),
    }
}
