//! The automatic backups. Each is a copy of the database, which holds all of a term.

use std::fs;
use std::path::{Path, PathBuf};

use escape_sqlite::DatabaseError;
use rusqlite::{Connection, OpenFlags};

/// In the data folder.
pub(crate) const FOLDER: &str = "backups";
/// For each occasion, so that a run of imports does not push out the last lessons.
const KEPT: usize = 3;
/// More, since a teacher may try one backup after another and then want the records they began with.
const KEPT_BEFORE_RESTORES: usize = 10;

#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    Lesson,
    Import,
    Restore,
    Erase,
}

impl Occasion {
    const ALL: [Self; 4] = [Self::Lesson, Self::Import, Self::Restore, Self::Erase];

    fn words(self) -> &'static str {
        match self {
            Self::Lesson => "after-lesson",
            Self::Import => "before-import",
            Self::Restore => "before-restore",
            Self::Erase => "after-erase",
        }
    }
}

/// Makes one and prunes the older ones. Gives where it is. `db` must be in no transaction.
pub(crate) fn make(
    db: &Connection,
    data: &Path,
    occasion: Occasion,
) -> Result<PathBuf, DatabaseError> {
    let path = copy(db, data, occasion)?;
    prune(data, occasion, &path);
    Ok(path)
}

/// The same without the pruning, for a backup that may turn out not to be needed.
pub(crate) fn copy(
    db: &Connection,
    data: &Path,
    occasion: Occasion,
) -> Result<PathBuf, DatabaseError> {
    let path = next_path(data, occasion);
    escape_sqlite::copy(db, &path).map(|()| path)
}

/// Deletes the oldest of an occasion's backups, and never `newest`.
pub(crate) fn prune(data: &Path, occasion: Occasion, newest: &Path) {
    let mut older = made_on(data, occasion);
    older.retain(|other| other != newest);
    let mut kept = KEPT;
    if let Occasion::Restore = occasion {
        // A damaged or newer database that a restore moved aside is an original, not a backup.
        older.retain(|other| has_table(other, "backup_files"));
        kept = KEPT_BEFORE_RESTORES;
    }
    older.sort_by_key(|other| other.metadata().and_then(|it| it.modified()).ok());
    for old in older.iter().rev().skip(kept - 1) {
        let _ = fs::remove_file(old);
    }
}

pub(crate) fn has_table(file: &Path, table: &str) -> bool {
    let query = "SELECT 1 FROM sqlite_schema WHERE name = ?";
    let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY);
    db.and_then(|db| db.prepare(query)?.exists([table])).unwrap_or(false)
}

/// A name that is free, such as `2026-09-15-1015-after-lesson.sqlite`.
pub(crate) fn next_path(data: &Path, occasion: Occasion) -> PathBuf {
    let now = "SELECT strftime('%Y-%m-%d-%H%M', 'now', 'localtime')";
    let now = Connection::open_in_memory().and_then(|db| db.query_row(now, [], |row| row.get(0)));
    let stem: String = now.unwrap_or_default();
    let path = |nth| {
        let nth = if nth > 1 { format!("-{nth}") } else { String::new() };
        data.join(FOLDER).join(format!("{stem}-{}{nth}.sqlite", occasion.words()))
    };
    (1..).map(path).find(|path| !path.exists()).unwrap_or_default()
}

/// Every backup, including the partial file of one that was interrupted.
pub(crate) fn all(data: &Path) -> Vec<PathBuf> {
    Occasion::ALL.into_iter().flat_map(|occasion| made_on(data, occasion)).collect()
}

fn made_on(data: &Path, occasion: Occasion) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
    let is_one =
        |entry: &fs::DirEntry| entry.file_name().to_string_lossy().contains(occasion.words());
    entries.filter(is_one).map(|entry| entry.path()).collect()
}
