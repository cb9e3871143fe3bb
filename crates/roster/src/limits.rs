//! How large a file may be.

/// The largest file that is read.
pub const MAX_BYTES: usize = 4 << 20;

/// The most students on one roster.
pub const MAX_PEOPLE: usize = 2000;

/// Of a name or an id, in characters.
pub(crate) const MAX_LENGTH: usize = 200;

pub(crate) const MAX_ROWS: usize = 10_000;

/// A gradebook has several for each assignment.
pub(crate) const MAX_COLUMNS: usize = 2000;

/// Of a workbook's parts together, and again of the text in its cells, which may be repeated.
pub(crate) const MAX_UNPACKED: usize = 16 << 20;

/// In a whole workbook, with the gaps to the left of each.
pub(crate) const MAX_CELLS: usize = 1_000_000;

pub(crate) const MAX_SHEETS: usize = 64;
