//! The cells of a workbook, gathered within the limits.

use std::collections::BTreeMap;

use crate::error::ListError;
use crate::limits::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS, MAX_UNPACKED};
use crate::row::Row;
use crate::words::tidy;

pub(crate) struct Sheet {
    pub(super) name: String,
    pub(crate) rows: Vec<Row>,
}

#[derive(Default)]
pub(super) struct Grid {
    /// Each with its name, and its rows by their index.
    sheets: Vec<(String, BTreeMap<usize, Vec<String>>)>,
    cells: usize,
    bytes: usize,
}

impl Grid {
    pub(super) fn start_sheet(&mut self, name: &str) -> Result<(), ListError> {
        self.sheets.push((tidy(name), BTreeMap::new()));
        if self.sheets.len() > MAX_SHEETS { Err(ListError::LargeWorkbook) } else { Ok(()) }
    }

    /// On the latest sheet. Both indexes are from 0.
    pub(super) fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), ListError> {
        let Some((name, rows)) = self.sheets.last_mut() else { return Ok(()) };
        if row >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(ListError::FarCell { line: row.saturating_add(1) }.on_sheet(name));
        }
        let cells = rows.entry(row).or_default();
        self.cells += (column + 1).saturating_sub(cells.len()).max(1);
        self.bytes += text.len();
        if self.cells > MAX_CELLS || self.bytes > MAX_UNPACKED {
            return Err(ListError::LargeWorkbook);
        }
        cells.resize(cells.len().max(column + 1), String::new());
        text.clone_into(&mut cells[column]);
        Ok(())
    }

    pub(super) fn into_sheets(self) -> Vec<Sheet> {
        let sheet = |(name, rows): (String, BTreeMap<usize, Vec<String>>)| {
            let rows = rows.into_iter().map(|(index, cells)| Row { line: index + 1, cells });
            Sheet { name, rows: rows.filter(|row| !row.is_blank()).collect() }
        };
        self.sheets.into_iter().map(sheet).collect()
    }
}
