//! A teacher's own exercises, and what students have made of all of them.

use std::path::{Path, PathBuf};

use crate::error::StoreError;
use crate::store::Store;
use crate::work::Attempt;

/// It is in the data folder, so it is backed up and restored with the records.
pub(crate) const FOLDER: &str = "exercises";

/// Where a teacher puts their own. It need not exist.
pub fn exercises_folder(data: &Path) -> PathBuf {
    data.join(FOLDER)
}

impl Store {
    /// Everyone's, oldest first.
    pub fn attempts(&self) -> Result<Vec<Attempt>, StoreError> {
        if self.exists() { self.read(|db| Ok(Attempt::read_all(db)?)) } else { Ok(Vec::new()) }
    }

    /// The pilot of the latest [`Attempt`] that has these fields. `None` once it has been erased.
    pub fn latest_source(
        &self,
        student: Option<i64>,
        lesson: Option<i64>,
        seat: i64,
        exercise: &str,
    ) -> Result<Option<String>, StoreError> {
        self.read(|db| Ok(Attempt::latest_source(db, (student, lesson, seat, exercise))?))
    }
}
