//! Opening a SQLite file of ours, for results and for saves alike.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, ErrorCode};
use rusqlite_migration::{M, Migrations};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    #[error(
        "{0} is damaged and was left as it is. Move it aside, or choose another --data folder."
    )]
    Damaged(PathBuf),
    #[error("{0} is from a newer release and was left as it is. Install that release to use it.")]
    Newer(PathBuf),
    #[error(
        "{0} cannot be used: {1}. Check the disk's space and permissions, or choose another --data folder."
    )]
    Unusable(PathBuf, String),
}

impl DatabaseError {
    pub fn new(path: &Path, error: &rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(path.into())
            }
            _ => Self::Unusable(path.into(), error.to_string()),
        }
    }
}

/// Opens or creates a database and brings it up to date. `schema` only ever grows at its end.
/// Nothing is written to a file that is damaged or newer than `schema`.
pub fn open(path: &Path, schema: &[&str]) -> Result<Connection, DatabaseError> {
    let unusable =
        |error: &dyn std::error::Error| DatabaseError::Unusable(path.into(), error.to_string());
    let failed = |error| DatabaseError::new(path, &error);
    create_private(path).map_err(|error| unusable(&error))?;
    let mut db = Connection::open(path).map_err(failed)?;
    db.busy_timeout(Duration::from_secs(5)).map_err(failed)?;
    let version =
        |db: &Connection| db.query_row("PRAGMA user_version", [], |row| row.get::<_, i64>(0));
    if version(&db).map_err(failed)? > schema.len() as i64 {
        return Err(DatabaseError::Newer(path.into()));
    }
    let health: String =
        db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(failed)?;
    if health != "ok" {
        return Err(DatabaseError::Damaged(path.into()));
    }
    db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON").map_err(failed)?;
    let migrations = Migrations::new(schema.iter().map(|step| M::up(step)).collect());
    match migrations.to_latest(&mut db) {
        // Another copy of the program may have been migrating at the same moment.
        Err(error) if migrations.to_latest(&mut db).is_err() => Err(unusable(&error)),
        _ => Ok(db),
    }
}

/// Results name children and hold their seats' tokens, so the file is its owner's alone.
fn create_private(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if !path.exists() => Err(error),
        _ => Ok(()),
    }
}

/// Seconds since 1970, as times are stored.
pub fn timestamp() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}
