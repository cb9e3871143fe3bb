//! One class's hand-ins, on disk.
//!
//! ```text
//! boards/Ada_0042.txt       each student's latest board
//! pilots/Ada_0042.rhai      and pilot
//! earlier/Ada_0042.1.rhai   what they replaced, by version
//! ```
//!
//! The files are the only record, so a restarted server finds everything again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use escape_files::save_file;
use escape_protocol::WorkKind;
use escape_protocol::control::HandInReport;
use escape_store::Author;

use super::error::WorkshopError;

const EARLIER: &str = "earlier";
/// For each kind of work.
const MAX_STUDENTS: usize = 256;
pub(super) const MAX_VERSIONS: u32 = 100;
pub(super) const MAX_BYTES_A_STUDENT: u64 = 1 << 20;

pub(super) struct HandInFolder {
    pub(super) path: PathBuf,
}

/// A file in the folder.
struct Item {
    author: Author,
    path: PathBuf,
    bytes: u64,
    written: SystemTime,
}

/// The folder and the file ending of a kind of work.
fn place_of(kind: WorkKind) -> (&'static str, &'static str) {
    if kind == WorkKind::Pilot { ("pilots", "rhai") } else { ("boards", "txt") }
}

impl HandInFolder {
    /// Keeps `file` as the author's latest, and gives its version. The same file again is the
    /// same version.
    pub(super) fn keep(
        &self,
        author: &Author,
        kind: WorkKind,
        file: &[u8],
    ) -> Result<u32, WorkshopError> {
        let (folder, ending) = place_of(kind);
        let everyones = self.items(folder, ending);
        let latest = everyones.iter().find(|item| item.author.id == author.id);
        let mut earlier = self.items(EARLIER, ending);
        earlier.retain(|item| item.author.id == author.id);
        let versions = earlier.iter().chain(latest).count() as u32;
        let bytes: u64 = earlier.iter().chain(latest).map(|item| item.bytes).sum();

        if latest.is_some_and(|item| fs::read(&item.path).is_ok_and(|old| old == file)) {
            return Ok(versions);
        } else if latest.is_none() && everyones.len() >= MAX_STUDENTS {
            return Err(WorkshopError::TooManyStudents);
        } else if versions >= MAX_VERSIONS || bytes + file.len() as u64 > MAX_BYTES_A_STUDENT {
            return Err(WorkshopError::NoSpaceForStudent);
        }

        let stem = author.file_stem();
        let path = self.path.join(folder).join(format!("{stem}.{ending}"));
        if let Some(latest) = latest {
            self.copy_aside(&latest.path, &stem, versions, ending)?;
            // The student may have been renamed since.
            fs::rename(&latest.path, &path)?;
        }
        save_file(&path, file)?;
        Ok(versions + 1)
    }

    /// Takes a higher number if the teacher has deleted some, so that none is overwritten.
    fn copy_aside(&self, file: &Path, stem: &str, from: u32, ending: &str) -> std::io::Result<()> {
        let folder = self.path.join(EARLIER);
        let mut paths = (from..).map(|version| folder.join(format!("{stem}.{version}.{ending}")));
        save_file(&paths.find(|path| !path.exists()).unwrap_or_default(), &fs::read(file)?)
    }

    /// Each student's latest board and pilot, newest first.
    pub(super) fn list(&self) -> Vec<HandInReport> {
        let mut found = Vec::new();
        for kind in [WorkKind::Board, WorkKind::Pilot] {
            let (folder, ending) = place_of(kind);
            let earlier = self.items(EARLIER, ending);
            for item in self.items(folder, ending) {
                let replaced = earlier.iter().filter(|old| old.author.id == item.author.id).count();
                let version = replaced as u32 + 1;
                let report =
                    HandInReport { name: item.author.name, kind, path: item.path, version };
                found.push((item.written, report));
            }
        }
        found.sort_by_key(|&(written, _)| std::cmp::Reverse(written));
        found.into_iter().map(|(_, report)| report).collect()
    }

    /// A folder that has not been made yet holds nothing.
    fn items(&self, folder: &str, ending: &str) -> Vec<Item> {
        let item = |entry: fs::DirEntry| {
            let path = entry.path();
            let stem = path.file_prefix().filter(|_| path.extension() == Some(ending.as_ref()))?;
            let author = Author::of_file_stem(stem.to_str()?)?;
            let metadata = entry.metadata().ok()?;
            Some(Item { author, path, bytes: metadata.len(), written: metadata.modified().ok()? })
        };
        let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
        entries.filter_map(item).collect()
    }
}
