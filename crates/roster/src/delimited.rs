//! Text as rows of cells.

use std::cmp::Reverse;

use crate::columns::{ChosenColumns, MAX_TITLE_ROWS};
use crate::error::ListError;
use crate::limits::{MAX_COLUMNS, MAX_ROWS};
use crate::row::Row;

/// A tie goes to the first. A single column may hold commas, as in `Quill, Ada`.
const SEPARATORS: [u8; 4] = *b"\t;,|";

/// Split by the separator that gives the most headings, or left as whole lines if none gives any.
pub(crate) fn read(text: &str, chosen: &ChosenColumns) -> Result<Vec<Row>, ListError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_too_wide = |line: &str| {
        SEPARATORS.iter().any(|&it| line.bytes().filter(|&byte| byte == it).count() >= MAX_COLUMNS)
    };
    for (line, text) in (1..).zip(text.lines()) {
        if is_too_wide(text) || line > MAX_ROWS && text.contains(char::is_alphanumeric) {
            return Err(ListError::FarCell { line });
        }
    }
    let Some(separator) = find_separator(&text, chosen) else {
        let lines = (1..).zip(text.lines()).map(|(line, it)| Row { line, cells: vec![it.into()] });
        return Ok(lines.filter(|row| !row.is_blank()).collect());
    };
    let rows: Vec<_> = rows(&text, separator).collect();
    // A quotation mark that is never closed makes one cell of the rest of the file.
    let has_open_quote = text.matches('"').count() % 2 == 1;
    match rows.iter().find(|row| has_open_quote && row.filled().any(|cell| cell.contains('\n'))) {
        Some(row) => Err(ListError::OpenQuote { line: row.line }),
        None => Ok(rows),
    }
}

fn find_separator(text: &str, chosen: &ChosenColumns) -> Option<u8> {
    let candidates = SEPARATORS.into_iter().filter_map(|separator| {
        let top: Vec<_> = rows(text, separator).take(MAX_TITLE_ROWS).collect();
        let (index, count) = chosen.find_headings(&top)?;
        let headings = &top[index];
        let is_split = headings.cells.len() > 1;
        // Commas that were not split on would fold away, and run two headings together.
        let is_whole = is_split || !headings.cell(0).contains([',', ';', '\t', '|']);
        Some(((Reverse(count), !is_whole, headings.line, !is_split), separator))
    });
    candidates.min_by_key(|&(rank, _)| rank).map(|(_, separator)| separator)
}

/// Those that are neither blank nor a ruled line.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    // Text in memory, with rows of any length, cannot fail to be read.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(move |record| {
        let start = record.position()?;
        let rest = text.as_bytes().get(start.byte() as usize..)?;
        let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().take(MAX_COLUMNS).map(str::to_owned).collect();
        Some(Row { line: start.line() as usize + blank_lines, cells })
    });
    rows.filter(|row| !row.is_blank())
}
