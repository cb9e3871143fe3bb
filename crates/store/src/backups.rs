//! The automatic backups. Each is a copy of the database, which holds all of a term.

use std::fs;
use std::path::{Path, PathBuf};

use escape_sqlite::DatabaseError;
use rusqlite::Connection;

/// In the data folder.
pub(crate) const FOLDER: &str = "backups";
/// For each occasion, so that a run of imports does not push out the last lessons.
const KEPT: usize = 3;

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

/// Gives where it is. `db` must be in no transaction.
pub(crate) fn make(
    db: &Connection,
    data: &Path,
    occasion: Occasion,
) -> Result<PathBuf, DatabaseError> {
    let path = next_path(data, occasion);
    escape_sqlite::copy(db, &path)?;
    let mut older = made_on(data, occasion);
    older.retain(|other| *other != path);
    older.sort_by_key(|other| other.metadata().and_then(|it| it.modified()).ok());
    for old in older.iter().rev().skip(KEPT - 1) {
        let _ = fs::remove_file(old);
    }
    Ok(path)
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

/// Any that was cut short is among them.
pub(crate) fn all(data: &Path) -> Vec<PathBuf> {
    Occasion::ALL.into_iter().flat_map(|occasion| made_on(data, occasion)).collect()
}

fn made_on(data: &Path, occasion: Occasion) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
    let is_one =
        |entry: &fs::DirEntry| entry.file_name().to_string_lossy().contains(occasion.words());
    entries.filter(is_one).map(|entry| entry.path()).collect()
}
