//! One data folder, and whoever is working on it.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use escape_exercises::Syllabus;
use escape_protocol::counted;
use escape_store::{Store, exercises_folder};
use tokio_util::sync::CancellationToken;

/// The terminal or the page at which the teacher is.
pub trait Listener: Send + Sync {
    /// Something that they should know, besides the result.
    fn note(&self, words: String);

    /// A note of something that may be wrong.
    fn warn(&self, words: String) {
        self.note(format!("warning: {words}"));
    }

    /// How many entries are marked, and what came of the latest if there is one.
    fn progress(&self, _done: usize, _total: usize, _latest: Option<String>) {}

    /// `None` leaves the question open, for later.
    fn ask(&self, _question: &str) -> anyhow::Result<Option<String>> {
        Ok(None)
    }
}

pub struct Records {
    pub store: Store,
    pub data: PathBuf,
    /// Stops a marking.
    pub cancel: CancellationToken,
    pub(crate) listener: Arc<dyn Listener>,
}

impl Records {
    /// Touches nothing yet.
    pub fn new(data: &Path, listener: Arc<dyn Listener>) -> Self {
        let cancel = CancellationToken::new();
        Self { store: Store::new(data), data: data.into(), cancel, listener }
    }

    pub(crate) fn note(&self, words: impl Display) {
        self.listener.note(words.to_string());
    }

    pub(crate) fn warn(&self, words: impl Display) {
        self.listener.warn(words.to_string());
    }

    /// The built-in exercises and the teacher's own.
    pub fn syllabus(&self) -> Syllabus {
        Syllabus::with_folder(&exercises_folder(&self.data))
    }

    /// Where the teacher's page keeps dropped files that may have names in them.
    pub fn uploads(data: &Path) -> PathBuf {
        data.join("uploads").join("records")
    }

    pub(crate) fn clear_uploads(&self) -> io::Result<()> {
        match std::fs::remove_dir_all(Self::uploads(&self.data)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    /// As `1 roster, 30 students and 2 lessons`.
    pub fn contents(&self) -> anyhow::Result<String> {
        contents(&self.store)
    }
}

pub(crate) fn contents(store: &Store) -> anyhow::Result<String> {
    let rosters = store.rosters()?;
    let students: usize = rosters.iter().map(|roster| roster.members.len()).sum();
    Ok(format!(
        "{}, {} and {}",
        counted(rosters.len(), "roster"),
        counted(students, "student"),
        counted(store.lessons()?.len(), "lesson")
    ))
}
