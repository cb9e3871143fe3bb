//! What a folder of marks remembers from one run to the next.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use escape_grade::{Author, Terms};
use escape_store::{Assignment, MemberId, Stamp};
use serde::{Deserialize, Serialize};

use super::row::{Row, no_mark};
use crate::export::Platform;

const FORMAT: u32 = 1;
const RECORD: &str = "record.json";
const SHEET: &str = "grades.csv";

#[derive(Default, Serialize, Deserialize)]
pub struct Markbook {
    format: u32,
    #[serde(skip)]
    pub(super) folder: PathBuf,
    /// Empty until it is first written.
    pub assignment: String,
    pub roster: Option<String>,
    /// What the store had when the two were last the same.
    pub(super) stored_as: Option<Stamp>,
    /// With the seed. `None` if they are not known.
    pub(crate) terms: Option<Terms>,
    /// Whether the roster's hand-ins have been marked into it.
    pub(crate) is_of_hand_ins: bool,
    /// Its file is written again whenever the marks are, so that it cannot fall behind.
    pub(super) platform: Option<Platform>,
    pub(crate) matches: Vec<Match>,
    /// Of the columns that the teacher has added.
    pub(super) own_headings: Vec<String>,
    pub rows: Vec<Row>,
    /// Of students who have left the roster or been merged. The sheet leaves them out.
    pub(super) former_rows: Vec<Row>,
    /// Removed since it was opened. Their pages stay until the record has been saved.
    #[serde(skip)]
    pub(super) dropped_rows: Vec<Row>,
    /// Why the book lacks what was typed into the sheet, if it does.
    #[serde(skip)]
    pub unread_sheet: Option<String>,
    /// The highest number of a row's version so far.
    pub(super) last_number: u32,
}

/// Whose the teacher has said that an author's work is.
#[derive(Serialize, Deserialize)]
pub(crate) struct Match {
    pub(crate) author: Author,
    pub(crate) students: Vec<MemberId>,
}

impl Markbook {
    /// With what has been typed into its sheet. A folder that is not there holds no marks.
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Self> {
        let mut book = Self::open_record(folder)?;
        book.read_typing()?;
        Ok(book)
    }

    /// Without what has been typed into its sheet, which writing it would therefore lose.
    pub(crate) fn open_record(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(RECORD);
        let record = match read_if_there(&path)? {
            Some(bytes) => serde_json::from_slice(&bytes).with_context(|| {
                format!("{} is not as `escape grade` wrote it; delete it, and it is made again from {SHEET}", path.display())
            })?,
            None => Self { format: FORMAT, ..Self::default() },
        };
        ensure!(
            record.format == FORMAT,
            "{} is from a later version of Escape!; upgrade",
            path.display()
        );
        Ok(Self { folder: folder.into(), ..record })
    }

    pub(crate) fn is_stored_as(&self, assignment: &Assignment) -> bool {
        self.stored_as.is_some_and(|own| own.key == assignment.stamp.key)
    }

    /// As when an older backup has been restored.
    pub(super) fn is_newer_than(&self, assignment: &Assignment) -> bool {
        self.is_stored_as(assignment)
            && self.stored_as.is_some_and(|own| own.revision > assignment.stamp.revision)
    }

    /// Whether the folder has only its sheet, from which the rest is then worked out.
    pub(crate) fn has_lost_record(&self) -> bool {
        self.sheet_path().exists() && !self.folder.join(RECORD).exists()
    }

    /// For the book in an assignment's folder: whether other marks have not taken its place.
    pub(crate) fn still_holds(&self, assignment: &Assignment) -> bool {
        self.is_stored_as(assignment) || self.has_lost_record() && assignment.is_newest_in_folder
    }

    pub fn sheet_path(&self) -> PathBuf {
        self.folder.join(SHEET)
    }

    pub(super) fn save_record(&self) -> anyhow::Result<()> {
        let path = self.folder.join(RECORD);
        escape_files::save_file(&path, &serde_json::to_vec_pretty(self)?)
            .with_context(|| cannot_write(&path))
    }

    /// Whether no row has a page at `path`, on a disk that ignores letter case too.
    pub(super) fn is_free(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        self.all_rows().all(|row| row.page.to_lowercase() != path)
    }

    /// A new row, at the end. Gives its place.
    pub(super) fn add_row(&mut self, name: &str) -> usize {
        let stem = escape_files::plain_name(name);
        let stems = std::iter::once(stem.clone()).chain((2..).map(|nth| format!("{stem}-{nth}")));
        let page = stems
            .map(|stem| format!("feedback/{stem}-feedback.html"))
            .find(|path| self.is_free(path))
            .unwrap_or_default();
        self.rows.push(Row { name: name.into(), page, mark: no_mark(), ..Row::default() });
        self.rows.len() - 1
    }

    pub(super) fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.former_rows.iter().chain(&self.rows)
    }
}

pub(super) fn read_if_there(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => Ok(Some(read.with_context(|| {
            format!("cannot read {}; check that you may open it", path.display())
        })?)),
    }
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}; close it if it is open in another program", path.display())
}
