//! Where the teacher's page keeps each assignment's sheet and feedback. It is in the data folder, so
//! it is backed up, restored and erased with the records.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::StoreError;
use crate::folders::{is_within, with_slashes};
use crate::members::Roster;
use crate::store::Store;

pub(crate) const NAME: &str = "marked-homework";

impl Store {
    /// The folder for a roster's assignments. It may not exist yet.
    pub fn marks_folder(&self, roster: &Roster) -> PathBuf {
        self.absolute_data().join(NAME).join(format!("roster-{}", roster.id.0))
    }

    pub(crate) fn absolute_data(&self) -> PathBuf {
        std::path::absolute(&self.data).unwrap_or_else(|_| self.data.clone())
    }

    /// How a folder is stored, so that one of ours is found again on another computer.
    pub(crate) fn within_data(&self, folder: &Path) -> PathBuf {
        let inner = folder.strip_prefix(self.absolute_data()).ok().map(with_slashes);
        inner.filter(|inner| is_within(NAME, inner)).map_or_else(|| folder.into(), PathBuf::from)
    }
}

pub(crate) fn remove(folder: &Path) -> Result<(), StoreError> {
    match std::fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(StoreError::File(folder.into(), error))
        }
        _ => Ok(()),
    }
}

/// `kept` are assignments' folders, as they are stored.
pub(crate) fn remove_all_but(data: &Path, kept: &[String]) -> Result<(), StoreError> {
    let folders = WalkDir::new(data.join(NAME)).min_depth(2).max_depth(2);
    let folders: Vec<_> =
        folders.into_iter().flatten().filter(|it| it.file_type().is_dir()).collect();
    let is_kept = |folder: &Path| kept.iter().any(|it| data.join(it) == folder);
    folders.iter().map(|it| it.path()).filter(|it| !is_kept(it)).try_for_each(remove)
}
