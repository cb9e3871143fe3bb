//! Handing in, and finding out what has been.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use escape_files::plain_name;
use escape_protocol::control::{HandInReport, WorkshopReport};
use escape_protocol::{Name, SeatId, WorkKind};
use escape_sqlite::timestamp;
use rusqlite::{Connection, OptionalExtension, params};

use super::folder::{WorkFolder, stored_bytes};
use super::layout::{Placed, names_of, place_all};
use super::pilots::forget_refusal;
use crate::keys::ClassKey;
use crate::members::MemberId;

/// These are for each kind of work in one lesson.
pub(super) const MAX_STUDENTS: usize = 256;
const MAX_VERSIONS: u32 = 100;
pub(super) const MAX_BYTES_A_STUDENT: usize = 1 << 20;

/// Whose work something is.
#[derive(Clone, Debug)]
pub struct Author {
    pub class: ClassKey,
    pub seat: SeatId,
    /// `None` for someone on no roster, whose work is their seat's.
    pub member: Option<MemberId>,
    /// What screens call them.
    pub name: Name,
}

/// Someone's latest board or pilot.
#[derive(Clone, Debug)]
pub struct HandIn {
    /// `None` for someone on no roster.
    pub student: Option<MemberId>,
    /// The id of the lesson that it came in.
    pub lesson: Option<i64>,
    pub work: HandInReport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandInRefusal {
    #[error("Your work fills the space that each student has in a lesson. Tell the teacher.")]
    NoSpace,
    #[error("The workshop has work from as many students as it can keep. Tell the teacher.")]
    TooManyStudents,
}

impl WorkFolder {
    /// Keeps `file` as the author's latest, and gives its version. The same file again in one
    /// lesson is the same version. The author's class must have been stored.
    pub fn hand_in(
        &self,
        db: &Connection,
        author: &Author,
        kind: WorkKind,
        file: &[u8],
    ) -> rusqlite::Result<Result<u32, HandInRefusal>> {
        let lesson: i64 =
            db.query_row("SELECT id FROM classes WHERE key = ?", [author.class.0], |row| {
                row.get(0)
            })?;
        let [kind_name, ..] = names_of(kind);
        let query = "SELECT count(DISTINCT seat), count(*) FILTER (WHERE seat = ?3),
                            coalesce(sum(length(file)) FILTER (WHERE seat = ?3), 0),
                            max(id) FILTER (WHERE seat = ?3)
                     FROM hand_ins WHERE class = ?1 AND kind = ?2";
        let (students, versions, bytes, latest): (u32, u32, u32, Option<i64>) =
            db.query_row(query, (lesson, kind_name, author.seat.0), |row| row.try_into())?;

        let id = match latest {
            Some(id) if stored_bytes(db, id)?.as_deref() == Some(file) => id,
            None if students as usize >= MAX_STUDENTS => {
                return Ok(Err(HandInRefusal::TooManyStudents));
            }
            _ if versions >= MAX_VERSIONS || bytes as usize + file.len() > MAX_BYTES_A_STUDENT => {
                return Ok(Err(HandInRefusal::NoSpace));
            }
            _ => insert(db, lesson, author, kind_name, file)?,
        };
        if let (Some(member), WorkKind::Pilot) = (author.member, kind) {
            forget_refusal(db, member)?;
        }
        self.update(db)?;
        Ok(Ok(place_all(db)?.iter().find(|placed| placed.id == id).map_or(1, |it| it.version)))
    }

    /// The latest work of those who have handed in during one class.
    pub fn report(&self, db: &Connection, class: ClassKey) -> rusqlite::Result<WorkshopReport> {
        let query = "SELECT id FROM classes WHERE key = ?";
        let Some(lesson) = db.query_row(query, [class.0], |row| row.get::<_, i64>(0)).optional()?
        else {
            return Ok(WorkshopReport::default());
        };
        let mut all = place_all(db)?;
        all.retain(|placed| placed.is_latest && placed.lesson == Some(lesson));
        // A roster's folder, if there is one, and not its guests'.
        let pilots = all.iter().filter(|placed| placed.kind == WorkKind::Pilot);
        let pilot = pilots.max_by_key(|placed| placed.owner.is_some());
        Ok(WorkshopReport {
            open: false,
            pilots: pilot.and_then(|placed| Some(self.describe(placed).path.parent()?.to_owned())),
            hand_ins: all.iter().rev().map(|placed| self.describe(placed)).collect(),
        })
    }

    /// Newest first.
    pub(crate) fn latest(&self, db: &Connection) -> rusqlite::Result<Vec<HandIn>> {
        let hand_in =
            |it: &Placed| HandIn { student: it.owner, lesson: it.lesson, work: self.describe(it) };
        Ok(place_all(db)?.iter().rev().filter(|it| it.is_latest).map(hand_in).collect())
    }

    fn describe(&self, placed: &Placed) -> HandInReport {
        HandInReport {
            name: Name::fitted(&placed.name),
            kind: placed.kind,
            path: self.path(&placed.path()),
            version: placed.version,
        }
    }

    /// What screens may call the author of each of our files in `folder`. A file's own name has a
    /// student's full name and id in it.
    pub fn screen_names(
        &self,
        db: &Connection,
        folder: &Path,
    ) -> rusqlite::Result<BTreeMap<PathBuf, Name>> {
        let folders: BTreeSet<_> =
            [folder.into()].into_iter().chain(folder.canonicalize()).collect();
        let named = |placed: Placed| {
            let path = self.path(&placed.path());
            let parent = path.parent()?;
            let is_here =
                folders.contains(parent) || folders.contains(&parent.canonicalize().ok()?);
            is_here.then_some((path.file_name()?.into(), Name::fitted(&placed.name)))
        };
        Ok(place_all(db)?.into_iter().filter(|it| it.is_latest).filter_map(named).collect())
    }
}

fn insert(
    db: &Connection,
    lesson: i64,
    author: &Author,
    kind: &str,
    file: &[u8],
) -> rusqlite::Result<i64> {
    // The files of someone on no roster keep the name that the first had, through any rename.
    let stem = format!("{}_x{:03}", plain_name(&author.name), author.seat.0);
    db.execute(
        "INSERT INTO hand_ins (member, class, seat, name, stem, kind, handed, file)
         VALUES (?1, ?2, ?3, ?4,
                 coalesce((SELECT stem FROM hand_ins WHERE class = ?2 AND seat = ?3), ?5), ?6,
                 max(?7, (SELECT coalesce(max(handed), 0) FROM hand_ins WHERE member = ?1)), ?8)",
        params![
            author.member.map(|member| member.0),
            lesson,
            author.seat.0,
            &*author.name,
            stem,
            kind,
            timestamp(),
            file
        ],
    )?;
    Ok(db.last_insert_rowid())
}
