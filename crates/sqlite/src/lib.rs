//! Opening a SQLite file of ours, for results and for saves alike.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, ErrorCode};
use rusqlite_migration::{M, Migrations};

/// No database is smaller. SQLite would take a file of one byte for a new one, and overwrite it.
const SMALLEST_PAGE: u64 = 512;

/// Why a database cannot be used, with the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DatabaseError {
    /// It is no database, or fails SQLite's check.
    #[error(
        "{0} is damaged and was left as it is. Move it aside, or choose another --data folder."
    )]
    Damaged(PathBuf),
    /// Its schema has steps that this release lacks.
    #[error("{0} is from a newer release and was left as it is. Install that release to use it.")]
    Newer(PathBuf),
    /// Another program holds it, so trying again may work.
    #[error("{0} is held by another program. Close that program.")]
    Busy(PathBuf),
    /// The system or SQLite gave this other reason.
    #[error(
        "{0} cannot be used: {1}. Check the disk's space and permissions, or choose another --data folder."
    )]
    Unusable(PathBuf, String),
}

impl DatabaseError {
    /// What `error` means for the database at `path`.
    pub fn new(path: &Path, error: &rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(path.into())
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy(path.into()),
            _ => Self::unusable(path, error),
        }
    }

    fn unusable(path: &Path, cause: impl ToString) -> Self {
        Self::Unusable(path.into(), cause.to_string())
    }
}

/// Opens or creates a database and brings it up to date. `schema` only ever grows at its end.
/// Nothing is written to a file that is damaged or newer than `schema`, and an older one is first
/// copied, as `results.v1.sqlite` for version 1 of `results.sqlite`.
///
/// It has a rollback journal. With a write-ahead log the one file would lack the latest changes,
/// and would not work on a network drive.
pub fn open(path: &Path, schema: &[&str]) -> Result<Connection, DatabaseError> {
    connect(path, schema, true)
}

/// As [`open`], for a file that has passed its check for damage, which reads all of it. Damage that
/// a query meets is still reported.
pub fn reopen(path: &Path, schema: &[&str]) -> Result<Connection, DatabaseError> {
    connect(path, schema, false)
}

fn connect(path: &Path, schema: &[&str], checks: bool) -> Result<Connection, DatabaseError> {
    let failed = |error| DatabaseError::new(path, &error);
    create_private(path).map_err(|error| DatabaseError::unusable(path, error))?;
    if path.metadata().is_ok_and(|file| (1..SMALLEST_PAGE).contains(&file.len())) {
        return Err(DatabaseError::Damaged(path.into()));
    }
    let mut db = Connection::open(path).map_err(failed)?;
    db.busy_timeout(Duration::from_secs(5)).map_err(failed)?;
    let version: u32 = db.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(failed)?;
    if version as usize > schema.len() {
        return Err(DatabaseError::Newer(path.into()));
    }
    let health = || db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    if (checks || (version as usize) < schema.len()) && health().map_err(failed)? != "ok" {
        return Err(DatabaseError::Damaged(path.into()));
    }
    if (1..schema.len()).contains(&(version as usize)) {
        // This fails while an older server has the file open, whose writes would no longer fit it.
        db.query_row("PRAGMA journal_mode = DELETE", [], |_| Ok(())).map_err(failed)?;
        copy(&db, &backup_path(path, version))?;
    }
    db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON").map_err(failed)?;
    let migrations = Migrations::new(schema.iter().map(|step| M::up(step)).collect());
    // Twice, as another copy of the program may have been migrating at the same moment.
    match migrations.to_latest(&mut db).or_else(|_| migrations.to_latest(&mut db)) {
        Ok(()) => Ok(db),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(failed(err)),
        Err(error) => Err(DatabaseError::unusable(path, error)),
    }
}

/// Deletes the copies that [`open`] made before it migrated `db`.
pub fn remove_copies(db: &Connection, path: &Path) -> Result<(), DatabaseError> {
    let failed = |error| DatabaseError::new(path, &error);
    let latest: u32 = db.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(failed)?;
    let stems: Vec<_> =
        (1..latest).map(|version| backup_path(path, version).with_extension("")).collect();
    // A copy that was cut short has two endings after its version.
    let is_copy = |file: &PathBuf| {
        let is_partial = file.extension().is_some_and(|ending| ending == "partial");
        let whole = if is_partial {
            file.with_extension("").with_extension("sqlite")
        } else {
            file.clone()
        };
        stems.iter().any(|stem| whole.file_stem() == stem.file_name())
            && whole.extension().is_some_and(|ending| ending == "sqlite")
    };
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    for copy in files.map(|entry| entry.path()).filter(is_copy) {
        std::fs::remove_file(&copy).map_err(|error| DatabaseError::unusable(&copy, error))?;
    }
    Ok(())
}

fn backup_path(path: &Path, version: u32) -> PathBuf {
    path.with_extension(format!("v{version}.sqlite"))
}

/// Writes the whole of `db` as it is at one moment, by way of another name, so that a copy that was
/// cut short is never taken for a whole one.
pub fn copy(db: &Connection, copy: &Path) -> Result<(), DatabaseError> {
    let partial = copy.with_extension(format!("{}.partial", std::process::id()));
    let unusable = |error| DatabaseError::unusable(copy, error);
    create_private(&partial).map_err(unusable)?;
    if let Err(error) = db.execute("VACUUM INTO ?", [partial.to_string_lossy()]) {
        let _ = std::fs::remove_file(&partial);
        return Err(DatabaseError::new(copy, &error));
    }
    std::fs::rename(&partial, copy).map_err(unusable)
}

/// Results name children and hold their seats' tokens, so the file is its owner's alone.
fn create_private(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), escape_files::create_folder)?;
    match escape_files::private_options().create_new(true).open(path) {
        Err(error) if !path.exists() => Err(error),
        _ => Ok(()),
    }
}

/// Seconds since 1970, as times are stored.
pub fn timestamp() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCHEMA: [&str; 2] = ["CREATE TABLE a (x); INSERT INTO a VALUES (7)", "DROP TABLE a"];

    #[test]
    fn an_older_database_is_copied_before_it_is_migrated() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x.sqlite");
        drop(open(&path, &SCHEMA[..1]).unwrap());
        assert!(!backup_path(&path, 1).exists());
        assert!(open(&path, &SCHEMA).unwrap().prepare("SELECT x FROM a").is_err());
        let copy = open(&backup_path(&path, 1), &SCHEMA[..1]).unwrap();
        assert_eq!(copy.query_row("SELECT x FROM a", [], |row| row.get(0)), Ok(7));
    }

    #[test]
    fn a_database_is_not_migrated_under_a_server_that_has_it_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x.sqlite");
        let older = open(&path, &SCHEMA[..1]).unwrap();
        older.execute_batch("PRAGMA journal_mode = WAL; INSERT INTO a VALUES (8)").unwrap();
        assert_eq!(open(&path, &SCHEMA).unwrap_err(), DatabaseError::Busy(path.clone()));
        drop(older);
        assert!(open(&path, &SCHEMA).is_ok());
    }

    #[test]
    fn a_file_too_short_to_be_a_database_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "x").unwrap();
        let refusal = open(file.path(), &SCHEMA).unwrap_err();
        assert_eq!(refusal, DatabaseError::Damaged(file.path().into()));
        assert_eq!(std::fs::read(&file).unwrap(), b"x");
    }
}
