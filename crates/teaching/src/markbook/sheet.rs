//! Writing a folder of marks.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use escape_files::{create_folder, make_private, save_file};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback;
use super::record::{Markbook, cannot_write};
use super::row::{Feedback, Row, Version};
use crate::export::{Separator, as_text};

/// Of one row. A sheet that has stayed open through more is read as if it were the latest.
const MAX_VERSIONS: usize = 20;
/// Columns are only ever added at the end.
pub(super) const HEADINGS: [&str; 11] =
    ["id", "name", "file", "mark", "status", "late", "note", "feedback", "earned", "reason", "row"];

impl Markbook {
    /// Before anything slow is done. On Windows, a sheet that is open in Excel cannot be written.
    pub(crate) fn check_writable(&self) -> anyhow::Result<()> {
        let (pages, sheet) = (self.folder.join("feedback"), self.sheet_path());
        create_folder(&pages).with_context(|| cannot_write(&pages))?;
        // The names of its files are students' names.
        make_private(&pages);
        if sheet.exists() {
            File::options().append(true).open(&sheet).with_context(|| cannot_write(&sheet))?;
        }
        Ok(())
    }

    pub(crate) fn write(&mut self) -> anyhow::Result<()> {
        self.write_pages()?;
        let notes: Vec<_> = self
            .rows
            .iter()
            .map(|row| format!("{} {}", row.note(&self.rows), row.remark))
            .collect();
        let mut lines = Vec::new();
        for (row, note) in self.rows.iter_mut().zip(notes) {
            let reason =
                row.mark.overridden.as_ref().map(|it| it.reason.clone()).unwrap_or_default();
            let [mark, typed_reason, typed_note] =
                [&*row.mark.text(), &reason, note.trim()].map(as_text);
            let number = row.versions.last().map_or(0, |last| last.number);
            let mut version = Version { number, mark, reason: typed_reason, note: typed_note };
            if number == 0 || row.versions.last() != Some(&version) {
                self.last_number += 1;
                version.number = self.last_number;
                row.versions.push(version.clone());
                row.versions.drain(..row.versions.len().saturating_sub(MAX_VERSIONS));
            }
            let cells = [
                row.id.clone(),
                row.name.clone(),
                row.work.file.clone(),
                row.mark.text(),
                row.mark.status.clone(),
                row.work.is_late.map_or("", |is_late| if is_late { "yes" } else { "no" }).into(),
                note.trim().into(),
                row.page.clone(),
                row.mark.earned.map(|it| it.to_string()).unwrap_or_default(),
                reason,
                version.number.to_string(),
            ];
            let own_cells = self
                .own_headings
                .iter()
                .map(|it| row.own_cells.get(it).cloned().unwrap_or_default());
            lines.push(cells.into_iter().chain(own_cells).collect::<Vec<_>>());
        }
        let headings =
            HEADINGS.into_iter().chain(self.own_headings.iter().map(String::as_str)).map(as_text);
        let (path, csv) = (self.sheet_path(), Separator::Comma.csv(headings, lines)?);
        // After a crash between the two, the sheet is only an old one.
        self.save_record()?;
        let removed = self.remove_dropped_pages();
        save_file(&path, &csv).with_context(|| cannot_write(&path))?;
        removed
    }

    /// So that no student is given one. Call it only once the saved record lacks their rows.
    pub(super) fn remove_dropped_pages(&mut self) -> anyhow::Result<()> {
        let dropped = std::mem::take(&mut self.dropped_rows);
        let unused = dropped.iter().filter(|row| self.is_free(&row.page));
        let mut left = Vec::new();
        for path in unused.filter_map(|row| self.page_path(row)) {
            if fs::remove_file(&path).is_err() && path.exists() {
                left.push(path.display().to_string());
            }
        }
        ensure!(left.is_empty(), "cannot delete {}; delete that yourself", left.join(", "));
        Ok(())
    }

    /// Each shows the name and the mark that its row has now.
    pub(super) fn write_pages(&self) -> anyhow::Result<()> {
        for row in &self.rows {
            let Some(path) = self.page_path(row) else { continue };
            let page = self.feedback(row);
            if fs::read_to_string(&path).ok().as_ref() != Some(&page) {
                save_file(&path, page.as_bytes()).with_context(|| cannot_write(&path))?;
            }
        }
        Ok(())
    }

    /// A row's page, which needs no server.
    pub fn feedback(&self, row: &Row) -> String {
        feedback::page(&row.name, &row.mark, &self.feedback_body(row))
    }

    pub(super) fn feedback_body(&self, row: &Row) -> String {
        match &row.feedback {
            _ if row.is_missing() => feedback::MISSING.into(),
            Feedback::AsItIs => {
                let page = self.page_path(row).and_then(|path| fs::read_to_string(path).ok());
                page.as_deref().and_then(feedback::body_of).unwrap_or_default().into()
            }
            Feedback::Withdrawn => String::new(),
            Feedback::New(body) => body.clone(),
        }
    }

    /// Every row's page, to hand back.
    pub fn zipped_feedback(&self) -> anyhow::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for row in self.rows.iter().filter(|row| self.page_path(row).is_some()) {
            zip.start_file(&row.page, SimpleFileOptions::default())?;
            zip.write_all(self.feedback(row).as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// It touches no file, since the book may only be being read.
    pub(super) fn remove_row(&mut self, place: usize) -> Row {
        let row = self.rows.remove(place);
        self.dropped_rows.push(row.clone());
        row
    }

    /// `None` unless it is a page within the folder, whatever the sheet or the record says.
    pub(super) fn page_path(&self, row: &Row) -> Option<PathBuf> {
        let is_inside =
            Path::new(&row.page).components().all(|part| matches!(part, Component::Normal(_)));
        (is_inside && row.page.ends_with("-feedback.html")).then(|| self.folder.join(&row.page))
    }
}
