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

    /// The pilot of its latest run. `None` once it has been erased.
    pub fn source_of(&self, attempt: &Attempt) -> Result<Option<String>, StoreError> {
        self.read(|db| Ok(attempt.source(db)?))
    }
}
