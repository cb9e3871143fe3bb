//! Excel's workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::grid::{Grid, Sheet};
use crate::error::ListError;

/// Excel keeps 15 digits of a number.
const ROUNDED: f64 = 1e15;

/// Cell by cell, since a whole range would take room for every gap in it.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, ListError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(ListError::damaged)?;
    let mut grid = Grid::default();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        grid.start_sheet(&sheet.name)?;
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(ListError::damaged)?;
        while let Some(cell) = cells.next_cell().map_err(ListError::damaged)? {
            let (row, column) = cell.get_position();
            let text = text(cell.get_value().clone().into());
            if !text.is_empty() {
                grid.put(row as usize, column as usize, &text)?;
            }
        }
    }
    Ok(grid.into_sheets())
}

fn text(value: Data) -> String {
    match value {
        Data::Float(number) if number >= ROUNDED => format!("{number:E}").replace('E', "E+"),
        // A count of days would pass for an id.
        Data::DateTime(days) => format!("day {days}"),
        value => value.to_string(),
    }
}
