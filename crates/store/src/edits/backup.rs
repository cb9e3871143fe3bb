//! A whole data folder in one file, and back.
//!
//! A backup is a copy of the database with one more table, which holds the folder's other files.
//! So an automatic backup, or a copy that a teacher made by hand, can be restored as well.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use escape_sqlite::DatabaseError;
use rusqlite::Connection;

use crate::backups::{self, Occasion, has_table};
use crate::error::StoreError;
use crate::folders::{files_in, is_within};
use crate::journal::{Change, Subject};
use crate::schema::{FILE, SCHEMA};
use crate::server_lock::is_any_running;
use crate::store::Store;
use crate::work::{HAND_INS, WorkFolder};
use crate::{exercises, marks_folder};

/// The keys let students' programs and bookmarks go on trusting a server on a new computer.
const OTHER_FILES: [&str; 5] =
    ["solo.sqlite", "settings.json", "server.key", "ssh_host_ed25519_key", "projector.key"];

const FOLDERS: [&str; 2] = [marks_folder::NAME, exercises::FOLDER];

#[derive(Debug)]
pub struct Restored {
    /// A backup of what the folder held before, if it held anything.
    pub replaced: Option<PathBuf>,
}

impl Store {
    /// Whether restoring would replace nothing.
    pub fn is_empty(&self) -> bool {
        let holds = |name| self.data.join(name).exists();
        let has_records = || {
            let any = "SELECT 1 FROM rosters UNION ALL SELECT 1 FROM classes";
            self.read(|db| Ok(db.prepare(any)?.exists([])?)).unwrap_or(true)
        };
        !(holds("solo.sqlite")
            || holds(exercises::FOLDER)
            || holds(HAND_INS)
            || holds(FILE) && has_records())
    }

    /// It may be done while a server runs. It replaces only an earlier backup.
    pub fn back_up(&self, file: &Path) -> Result<(), StoreError> {
        if file.metadata().is_ok_and(|it| it.len() > 0) && !has_table(file, "backup_files") {
            return Err(StoreError::NotOurs(file.into()));
        }
        let has_other_files =
            OTHER_FILES.iter().chain(&FOLDERS).any(|name| self.data.join(name).exists());
        let db = if has_other_files { self.create()? } else { self.connection()? };
        let folder = file.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
        let draft = tempfile::tempdir_in(folder).map_err(at(file))?;
        let copy = draft.path().join(FILE);
        escape_sqlite::copy(db, &copy)?;

        let failed = |error| DatabaseError::new(file, &error);
        let backup = Connection::open(&copy).map_err(failed)?;
        let table = "CREATE TABLE backup_files (name TEXT PRIMARY KEY, bytes BLOB NOT NULL)";
        backup.execute(table, []).map_err(failed)?;
        let others = OTHER_FILES.into_iter().filter(|name| self.data.join(name).exists());
        for name in others
            .map(String::from)
            .chain(FOLDERS.into_iter().flat_map(|it| files_in(&self.data, it)))
        {
            let bytes = self.read_whole(&name, draft.path())?;
            backup
                .execute("INSERT INTO backup_files VALUES (?, ?)", (name, bytes))
                .map_err(failed)?;
        }
        drop(backup);
        fs::rename(copy, file).map_err(at(file))
    }

    /// A database is copied by SQLite, since a game may be writing to it. One that SQLite cannot
    /// read is kept as it is.
    fn read_whole(&self, name: &str, scratch: &Path) -> Result<Vec<u8>, StoreError> {
        let (path, copy) = (self.data.join(name), scratch.join(name));
        let is_copied = name.ends_with(".sqlite")
            && Connection::open(&path).is_ok_and(|db| escape_sqlite::copy(&db, &copy).is_ok());
        fs::read(if is_copied { &copy } else { &path }).map_err(at(&path))
    }

    /// Newest first.
    pub fn automatic_backups(&self) -> Vec<PathBuf> {
        let mut all = backups::all(&self.data);
        all.retain(|path| has_table(path, "races"));
        all.sort_by_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
        all
    }

    /// Reads a backup's records, and so refuses any file that [`Self::restore`] would.
    pub fn look_into<T>(
        &self,
        file: &Path,
        look: impl FnOnce(&Self) -> T,
    ) -> Result<T, StoreError> {
        self.check_backup(file)?;
        escape_files::create_folder(&self.data).map_err(at(&self.data))?;
        let draft = tempfile::tempdir_in(&self.data).map_err(at(&self.data))?;
        unpack(file, &draft.path().join(FILE))?;
        Ok(look(&Self::new(draft.path())))
    }

    fn check_backup(&self, file: &Path) -> Result<(), StoreError> {
        file.metadata().map_err(at(file))?;
        if has_table(file, "races") { Ok(()) } else { Err(StoreError::NotABackup(file.into())) }
    }

    /// Refuses while a server is using the folder.
    pub fn check_unused(&self) -> Result<(), StoreError> {
        if is_any_running(&self.data) { Err(StoreError::InUse) } else { Ok(()) }
    }

    /// Puts the backup in place of the folder's records, which become an automatic backup.
    pub fn restore(mut self, file: &Path) -> Result<Restored, StoreError> {
        self.check_backup(file)?;
        self.check_unused()?;
        escape_files::create_folder(&self.data).map_err(at(&self.data))?;
        let draft = tempfile::tempdir_in(&self.data).map_err(at(&self.data))?;
        let copy = draft.path().join(FILE);
        let files = unpack(file, &copy)?;

        let replaced = self.set_aside()?;
        self.db.take();
        self.check.forget();
        // The log of a database that crashed would be played into the one that takes its place.
        for ending in ["-journal", "-wal", "-shm"] {
            let _ = fs::remove_file(self.data.join(format!("{FILE}{ending}")));
        }
        fs::rename(&copy, self.path()).map_err(at(&self.path()))?;
        // An automatic backup has no folders of its own, so it keeps those of its assignments.
        let kept =
            if has_table(file, "backup_files") { Vec::new() } else { self.marked_folders()? };
        marks_folder::remove_all_but(&self.data, &kept)?;
        let is_ours = |name: &str| {
            OTHER_FILES.contains(&name) || FOLDERS.iter().any(|it| is_within(it, name))
        };
        for (name, bytes) in files.iter().filter(|(name, _)| is_ours(name)) {
            let path = self.data.join(name);
            escape_files::save_file(&path, bytes).map_err(at(&path))?;
        }
        self.write(|db| {
            WorkFolder::forget_files(db)?;
            Ok(Change::new(db).log_anyway(Subject::default(), "Restored a backup.")?)
        })?;
        // Last, since `file` may be the oldest of them.
        if let Some(newest) = &replaced {
            backups::prune(&self.data, Occasion::Restore, newest);
        }
        Ok(Restored { replaced })
    }

    fn marked_folders(&self) -> Result<Vec<String>, StoreError> {
        self.read(|db| {
            let mut query = db.prepare("SELECT folder FROM assignments")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    fn set_aside(&self) -> Result<Option<PathBuf>, StoreError> {
        if self.is_empty() {
            return Ok(None);
        }
        let path = backups::next_path(&self.data, Occasion::Restore);
        let folder = self.data.join(backups::FOLDER);
        escape_files::create_folder(&folder).map_err(at(&folder))?;
        match self.create() {
            Ok(_) => {
                self.back_up(&path)?;
                self.transact(rusqlite::TransactionBehavior::Immediate, |db| {
                    Ok(WorkFolder::new(&self.data).remove_files(db)?)
                })?;
            }
            Err(StoreError::Database(DatabaseError::Damaged(_) | DatabaseError::Newer(_))) => {
                for name in OTHER_FILES.into_iter().filter(|name| self.data.join(name).exists()) {
                    let copy = path.with_extension(name);
                    fs::copy(self.data.join(name), &copy).map_err(at(&copy))?;
                }
                // They are now the only marks that can be read.
                for name in FOLDERS.into_iter().flat_map(|it| files_in(&self.data, it)) {
                    let copy = path.with_extension("files").join(&name);
                    let bytes = fs::read(self.data.join(&name)).map_err(at(&copy))?;
                    escape_files::save_file(&copy, &bytes).map_err(at(&copy))?;
                }
                fs::rename(self.path(), &path).map_err(at(&path))?;
            }
            Err(error) => return Err(error),
        }
        Ok(Some(path))
    }
}

/// Makes `copy` a database of today's format, and gives the other files.
fn unpack(backup: &Path, copy: &Path) -> Result<Vec<(String, Vec<u8>)>, StoreError> {
    let mut target = escape_files::create_file(copy).map_err(at(copy))?;
    let mut source = fs::File::open(backup).map_err(at(backup))?;
    std::io::copy(&mut source, &mut target).map_err(at(copy))?;
    drop(target);
    let db = escape_sqlite::open(copy, SCHEMA).map_err(|error| match error {
        DatabaseError::Damaged(_) => StoreError::NotABackup(backup.into()),
        DatabaseError::Newer(_) => DatabaseError::Newer(backup.into()).into(),
        other => other.into(),
    })?;
    let take = || {
        db.execute("CREATE TABLE IF NOT EXISTS backup_files (name, bytes)", [])?;
        let mut query = db.prepare("SELECT name, bytes FROM backup_files")?;
        let files = query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        db.execute("DROP TABLE backup_files", []).map(|_| files)
    };
    Ok(take().map_err(|error| DatabaseError::new(backup, &error))?)
}

fn at(path: &Path) -> impl FnOnce(std::io::Error) -> StoreError + use<> {
    let path = path.to_owned();
    |error| StoreError::File(path, error)
}
