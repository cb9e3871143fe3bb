//! The records in one data folder, as a teacher's programs reach them, while a server runs or not.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use escape_sqlite::DatabaseError;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::error::{Failure, StoreError};
use crate::gradebook::Gradebook;
use crate::history::History;
use crate::lessons::{Lesson, LessonName};
use crate::marks::Marks;
use crate::members::{FormerMember, Roster};
use crate::schema::{FILE, SCHEMA};
use crate::work::{WorkFolder, passed_on_roster};

/// Its methods for changing the records are in `edits`.
pub struct Store {
    pub(crate) data: PathBuf,
    pub(crate) db: OnceCell<Connection>,
    pub(crate) check: DamageCheck,
}

/// Whether the database has passed its check for damage. That reads the whole file, so a program
/// that opens a store for each request shares one among them.
#[derive(Clone, Default)]
pub struct DamageCheck(Arc<AtomicBool>);

impl DamageCheck {
    /// Makes the next store check again.
    pub fn forget(&self) {
        self.0.store(false, Relaxed);
    }

    fn open(&self, data: &Path) -> Result<Connection, DatabaseError> {
        if self.0.load(Relaxed) {
            escape_sqlite::reopen(&data.join(FILE), SCHEMA)
        } else {
            open(data).inspect(|_| self.0.store(true, Relaxed))
        }
    }
}

/// Opens or creates the database, and brings it and the folder of hand-ins up to date.
pub(crate) fn open(data: &Path) -> Result<Connection, DatabaseError> {
    let db = escape_sqlite::open(&data.join(FILE), SCHEMA)?;
    // If this fails the old folders stay as they are, for the next try.
    let _ = WorkFolder::new(data).take_in_old_folders(&db);
    Ok(db)
}

impl Store {
    /// Touches nothing yet.
    pub fn new(data: &Path) -> Self {
        Self::sharing(data, DamageCheck::default())
    }

    /// The same, but it skips a `check` that has been passed.
    pub fn sharing(data: &Path, check: DamageCheck) -> Self {
        Self { data: data.into(), db: OnceCell::new(), check }
    }

    /// Whether the data folder has a database yet.
    pub fn exists(&self) -> bool {
        self.path().exists()
    }

    /// In alphabetical order.
    pub fn rosters(&self) -> Result<Vec<Roster>, StoreError> {
        if self.exists() { self.read(|db| Ok(Roster::read_all(db)?)) } else { Ok(Vec::new()) }
    }

    /// By its name, in any letter case.
    pub fn roster(&self, name: &str) -> Result<Roster, StoreError> {
        if !self.exists() {
            return Err(self.no_roster(name));
        }
        self.read(|db| self.find_roster(db, name))
    }

    /// Those who were removed from it, moved to another, or merged.
    pub fn former_members(&self, roster: &str) -> Result<Vec<FormerMember>, StoreError> {
        let roster = self.roster(roster)?;
        self.read(|db| Ok(roster.former_members(db)?))
    }

    pub fn lesson(&self, name: &LessonName) -> Result<Lesson, StoreError> {
        self.read(|db| find_lesson(db, name))
    }

    /// Every student's results in every lesson of the roster.
    pub fn gradebook(&self, roster: &str) -> Result<Gradebook, StoreError> {
        let roster = self.roster(roster)?;
        let (history, homework, passed) = self.read(|db| {
            let passed = passed_on_roster(db, &roster)?;
            Ok((History::read(db, &roster)?, Marks::read_all(db, &roster)?, passed))
        })?;
        Ok(Gradebook::new(roster, &history, homework, &passed))
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.data.join(FILE)
    }

    fn no_roster(&self, name: &str) -> StoreError {
        StoreError::NoRoster { name: name.into(), data: self.data.clone() }
    }

    pub(crate) fn find_roster(&self, db: &Connection, name: &str) -> Result<Roster, Failure> {
        Ok(Roster::read(db, name)?.ok_or_else(|| self.no_roster(name))?)
    }

    /// It makes the database if there is none.
    pub(crate) fn create(&self) -> Result<&Connection, StoreError> {
        match self.db.get() {
            Some(db) => Ok(db),
            None => Ok(self.check.open(&self.data).map(|db| self.db.get_or_init(|| db))?),
        }
    }

    pub(crate) fn connection(&self) -> Result<&Connection, StoreError> {
        if self.exists() { self.create() } else { Err(StoreError::NoData(self.data.clone())) }
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Failure>,
    ) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    /// All of `work` or none of it. The files of hand-ins then follow their students.
    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Failure>,
    ) -> Result<T, StoreError> {
        let value = self.transact(TransactionBehavior::Immediate, work)?;
        // The change stands. A file that is open elsewhere is put right by the next one.
        let _ = self.update_files();
        Ok(value)
    }

    pub(crate) fn update_files(&self) -> Result<(), StoreError> {
        let update = |db: &Connection| Ok(WorkFolder::new(&self.data).update(db)?);
        self.transact(TransactionBehavior::Immediate, update)
    }

    pub(crate) fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Failure>,
    ) -> Result<T, StoreError> {
        let db = self.connection()?;
        let attempt = || {
            let transaction = Transaction::new_unchecked(db, behavior)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|failure| match failure {
            Failure::Refused(error) => error,
            Failure::Sqlite(error) => DatabaseError::new(&self.path(), &error).into(),
        })
    }
}

pub(crate) fn find_lesson(db: &Connection, name: &LessonName) -> Result<Lesson, Failure> {
    let found = Lesson::read_all(db)?.into_iter().find(|lesson| lesson.answers_to(name));
    Ok(found.ok_or_else(|| StoreError::NoLesson(name.to_string().into()))?)
}
