//! A whole file, whatever its shape.

use crate::columns::{ChosenColumns, MAX_HEADINGS, MAX_TITLE_ROWS};
use crate::error::ListError;
use crate::limits::MAX_BYTES;
use crate::list::ClassList;
use crate::row::Row;
use crate::words::tidy;
use crate::{delimited, foreign, sheet, workbook};

impl ClassList {
    /// Reads a platform's export, a workbook, a spreadsheet's CSV or a plain list of names.
    pub fn read(bytes: &[u8], chosen: &ChosenColumns) -> Result<Self, ListError> {
        chosen.check()?;
        if is_workbook(bytes)? {
            workbook::read(bytes, chosen)
        } else {
            sheet::read(&text_rows(bytes, chosen)?, chosen)
        }
    }

    /// The headings that [`ChosenColumns`] could name, even in a file that cannot be read without.
    pub fn headings(bytes: &[u8]) -> Vec<String> {
        let unchosen = ChosenColumns::default();
        let sheets = is_workbook(bytes).and_then(|is_workbook| match is_workbook {
            true => Ok(workbook::sheets(bytes)?.into_iter().map(|sheet| sheet.rows).collect()),
            false => Ok(vec![text_rows(bytes, &unchosen)?]),
        });
        let mut headings = Vec::new();
        for rows in sheets.unwrap_or_default() {
            let widest =
                || rows.iter().take(MAX_TITLE_ROWS).rev().max_by_key(|it| it.filled().count());
            let row = unchosen.find_headings(&rows).map(|(index, _)| &rows[index]).or_else(widest);
            for heading in row.into_iter().flat_map(Row::filled).take(MAX_HEADINGS).map(tidy) {
                if !headings.contains(&heading) {
                    headings.push(heading);
                }
            }
        }
        headings
    }
}

fn is_workbook(bytes: &[u8]) -> Result<bool, ListError> {
    if bytes.len() > MAX_BYTES {
        Err(ListError::TooLarge)
    } else {
        Ok(bytes.starts_with(b"PK\x03\x04"))
    }
}

fn text_rows(bytes: &[u8], chosen: &ChosenColumns) -> Result<Vec<Row>, ListError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(kind) = foreign::Foreign::of(bytes, &text) {
        return Err(ListError::Foreign(kind));
    } else if is_malformed || text.contains('\0') {
        return Err(ListError::NotText);
    }
    delimited::read(&text, chosen)
}
