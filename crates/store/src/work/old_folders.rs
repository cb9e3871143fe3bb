//! The hand-ins of release 613fef4, which were only files, in a folder such as `class-0641ea86`.
//!
//! A file was called `Label_ID`, with the letters of a name on screen and either the school's id
//! or a hash of that name. This is the one time that such a name is read back into a student.

use std::collections::BTreeSet;
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use escape_files::plain_name;
use escape_protocol::{MAX_HAND_IN_BYTES, Name, WorkKind};
use fnv::FnvHasher;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

use super::folder::{WorkFolder, entries};
use super::layout::{EARLIER, names_of};
use crate::members::{Member, MemberId, Roster};
use crate::random::new_key;

const MAX_ID_LETTERS: usize = 32;
/// In seconds. No hand-in came longer than this after its class was last stored.
const SAVED_EVERY: i64 = 60;

struct OldFile {
    path: PathBuf,
    label: String,
    id: String,
    kind: WorkKind,
    /// `None` for the latest.
    version: Option<u32>,
    written: i64,
    bytes: Vec<u8>,
}

impl WorkFolder {
    /// Stores what the old folders hold, writes it where it now belongs, and only then takes it out
    /// of them. Any file that is no hand-in stays where it is.
    pub(crate) fn take_in_old_folders(&self, db: &Connection) -> rusqlite::Result<()> {
        let mut folders: Vec<_> = entries(&self.root).filter_map(read_folder).collect();
        if folders.is_empty() {
            return Ok(());
        }
        folders.sort_by_key(|(_, files)| files.iter().map(|file| file.written).min());
        let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
        for (key, files) in &folders {
            take_in(db, *key, files)?;
        }
        self.update(db)?;
        transaction.commit()?;
        for file in folders.iter().flat_map(|(_, files)| files) {
            let _ = self.remove(&file.path);
        }
        Ok(())
    }
}

/// The low half of its class's key, and its files, each student's oldest first.
fn read_folder(folder: PathBuf) -> Option<(u32, Vec<OldFile>)> {
    let key = folder.file_name()?.to_str()?.strip_prefix("class-").filter(|key| key.len() == 8)?;
    let key = u32::from_str_radix(key, 16).ok()?;
    let mut files: Vec<_> =
        entries(&folder).flat_map(|it| entries(&it)).filter_map(read_file).collect();
    files.sort_by_key(|file| file.version.unwrap_or(u32::MAX));
    (!files.is_empty()).then_some((key, files))
}

fn read_file(path: PathBuf) -> Option<OldFile> {
    let folder = path.parent()?.file_name()?.to_str()?;
    let (rest, ending) = path.file_name()?.to_str()?.rsplit_once('.')?;
    let kind =
        [WorkKind::Board, WorkKind::Pilot].into_iter().find(|&it| names_of(it)[2] == ending)?;
    let (stem, version) = match rest.split_once('.') {
        Some((stem, version)) if folder == EARLIER => (stem, Some(version.parse().ok()?)),
        None if folder == names_of(kind)[1] => (rest, None),
        _ => return None,
    };
    let (label, id) = stem.split_once('_')?;
    let metadata = path.metadata().ok().filter(|it| it.len() <= MAX_HAND_IN_BYTES as u64)?;
    let written = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    Some(OldFile {
        label: label.into(),
        id: id.into(),
        kind,
        version,
        written: written.as_secs() as i64,
        bytes: fs::read(&path).ok()?,
        path,
    })
}

fn take_in(db: &Connection, key: u32, files: &[OldFile]) -> rusqlite::Result<()> {
    let query =
        "SELECT classes.id, name, saved FROM classes LEFT JOIN rosters ON roster = rosters.id
                 WHERE classes.key & 0xffffffff = ?";
    let found: Option<(i64, Option<String>, Option<i64>)> =
        db.query_row(query, [key], |row| row.try_into()).optional()?;
    let ended = found.as_ref().and_then(|&(_, _, saved)| saved).map(|saved| saved + SAVED_EVERY);
    let (lesson, roster) = match found {
        Some((lesson, name, _)) => {
            (lesson, name.map(|it| Roster::read(db, &it)).transpose()?.flatten())
        }
        None => make_lesson(db, key, files)?,
    };
    let mut query =
        db.prepare("SELECT member, name FROM students WHERE class = ? AND member IS NOT NULL")?;
    let seats: Vec<(i64, String)> =
        query.query_map([lesson], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut query =
        db.prepare("SELECT id, name FROM students WHERE class = ? AND member IS NULL")?;
    let everyone: Vec<(i64, String)> =
        query.query_map([lesson], |row| row.try_into())?.collect::<Result<_, _>>()?;

    for file in files {
        // An earlier version was written when it was replaced, and copying a folder changes every time.
        let latest = files.iter().rfind(|other| other.id == file.id && other.kind == file.kind);
        let latest = latest.unwrap_or(file);
        let theirs = files.iter().filter(|other| other.id == file.id && other.kind == file.kind);
        let later = theirs
            .filter(|other| other.version.unwrap_or(u32::MAX) >= file.version.unwrap_or(u32::MAX));
        let handed = later.map(|other| other.written).min().into_iter().chain(ended).min();
        let owner = roster.as_ref().and_then(|roster| owner(latest, roster, &seats));
        // In a lesson with no roster, so that assigning it later finds the work too.
        let mut named = everyone
            .iter()
            .filter(|(_, name)| plain_name(name) == latest.label && roster.is_none());
        let seat = named.next().filter(|_| named.next().is_none()).map(|&(seat, _)| seat);
        db.execute(
            "INSERT OR IGNORE INTO hand_ins (member, class, seat, name, stem, kind, handed, old_path, file)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                owner.map(|member| member.0),
                lesson,
                seat,
                latest.label.replace('-', " "),
                format!("{}_{}", latest.label, file.id),
                names_of(file.kind)[0],
                handed,
                format!("{key:08x}/{}/{}", file.written, name_of(&file.path)),
                file.bytes,
            ],
        )?;
    }
    Ok(())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A class with no race was not stored. It is the roster's that most of its authors are on, but
/// gets no column, since nothing says who else came.
fn make_lesson(
    db: &Connection,
    key: u32,
    files: &[OldFile],
) -> rusqlite::Result<(i64, Option<Roster>)> {
    let authors = |roster: &Roster| {
        let is_theirs = |file: &&OldFile| {
            let member = roster.members.iter().find(|member| has_id(member, &file.id));
            member.is_some_and(|member| has_label(member, &file.label))
        };
        files.iter().filter(is_theirs).map(|file| &file.id).collect::<BTreeSet<_>>().len()
    };
    let all = files.iter().map(|file| &file.id).collect::<BTreeSet<_>>().len();
    let mut rosters = Roster::read_all(db)?;
    rosters.sort_by_cached_key(authors);
    let best = rosters.pop().filter(|best| {
        2 * authors(best) >= all && rosters.iter().all(|other| authors(other) < authors(best))
    });
    db.execute(
        "INSERT INTO classes (key, roster, began, day)
         VALUES (?1, ?2, ?3, date(?3, 'unixepoch', 'localtime'))",
        params![
            new_key() & !0xffff_ffff | i64::from(key),
            best.as_ref().map(|roster| roster.id.0),
            files.iter().map(|file| file.written).min(),
        ],
    )?;
    Ok((db.last_insert_rowid(), best))
}

/// The lesson's own seats know who had a name then. `None` where the id and the name disagree.
fn owner(file: &OldFile, roster: &Roster, seats: &[(i64, String)]) -> Option<MemberId> {
    let seated = |test: &dyn Fn(&str) -> bool| {
        let mut found = seats.iter().filter(|(_, name)| test(name));
        found.next().filter(|_| found.next().is_none()).map(|&(member, _)| MemberId(member))
    };
    let by_id = roster.members.iter().find(|member| has_id(member, &file.id));
    let by_seat = seated(&|name| plain_name(name) == file.label);
    match (by_id, by_seat) {
        (Some(member), Some(seat)) => (member.id == seat).then_some(seat),
        (Some(member), None) => has_label(member, &file.label).then_some(member.id),
        (None, _) => seated(&|name| hashed(&Name::fitted(name)) == file.id),
    }
}

fn has_id(member: &Member, id: &str) -> bool {
    match plain_name(member.person.id()).chars().take(MAX_ID_LETTERS).collect::<String>() {
        own if own.is_empty() => names(member).iter().any(|name| hashed(name) == id),
        own => own == id,
    }
}

fn has_label(member: &Member, label: &str) -> bool {
    names(member).iter().any(|name| plain_name(name) == label)
}

/// They may have been renamed since, and that release showed some names whole.
fn names(member: &Member) -> [Name; 3] {
    let first = member.person.given.split(' ').next().unwrap_or_default();
    [member.screen_name.clone(), Name::fitted(first), Name::fitted(&member.person.name())]
}

fn hashed(name: &Name) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(name.folded().as_bytes());
    format!("x{:08x}", hasher.finish() as u32)
}
