//! One line of a file, or one row of a sheet.

use crate::words::tidy;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// From 1.
    pub(crate) line: usize,
    pub(crate) cells: Vec<String>,
}

impl Row {
    /// Empty beyond the end of the row.
    pub(crate) fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", |cell| cell.trim())
    }

    /// The cells that are neither blank nor part of a ruled line.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| is_filled(cell))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Enough to know it by.
    pub(crate) fn excerpt(&self) -> String {
        tidy(&self.filled().take(3).collect::<Vec<_>>().join(", "))
    }
}

/// The filled cells at one place.
pub(crate) fn column(rows: &[Row], place: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row.cell(place)).filter(|cell| is_filled(cell))
}

/// A name may have lost every one of its letters.
fn is_filled(cell: &str) -> bool {
    cell.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
        || cell.contains("??")
}
