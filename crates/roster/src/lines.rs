//! Lines that were typed or pasted, as a row for each student.

use crate::cell::{is_email, is_full_name, is_id, is_name, without_bullet};
use crate::error::ListError;
use crate::limits::{MAX_COLUMNS, MAX_ROWS};
use crate::list::ClassList;
use crate::person::is_suffix;
use crate::roles::heading_for;
use crate::row::Row;
use crate::words::most;
use crate::{addresses, delimited};

/// Splits rows of one cell into their columns, or into the several students that they name.
pub(crate) fn split(lines: &[Row], list: &mut ClassList) -> Result<Vec<Row>, ListError> {
    let mut rows = Vec::new();
    for row in lines {
        let line = row.line;
        let text = without_bullet(row.cell(0));
        if row.cells.len() > 1 {
            rows.push(row.clone());
        } else if let Some(entries) = addresses::entries(text) {
            rows.extend(entries.into_iter().map(|entry| Row { line, cells: vec![entry.into()] }));
        } else {
            // A tab after a number, or before a blank cell, holds a column's place.
            rows.push(Row { line, cells: cells(&row.cells[0]) });
        }
        if rows.len() > MAX_ROWS {
            return Err(ListError::TooManyPeople);
        }
    }
    if has_several_on_a_line(&rows) {
        list.notes.push(
            "Several names share a line, and each was taken as a student. If that is wrong, write \
             one student on each line."
                .into(),
        );
        let names = rows.iter().flat_map(|row| names(row).map(|name| (row.line, name.to_owned())));
        return Ok(names.take(MAX_ROWS).map(|(line, it)| Row { line, cells: vec![it] }).collect());
    }
    // `Ruiz Peña, Ana María` is one student only beside a line that can be nothing else.
    let pairs = || rows.iter().filter(|row| row.filled().count() == 2 && names(row).all(is_name));
    if let Some(row) = pairs().next().filter(|_| pairs().all(are_full_names)) {
        return Err(ListError::TwoNames { line: row.line });
    }
    rows.iter_mut().for_each(rejoin_name);
    if most(&rows, |row| split_id(row).is_some()) {
        for row in &mut rows {
            row.cells = split_id(row).unwrap_or_else(|| row.cells.clone());
        }
    }
    Ok(rows)
}

fn cells(line: &str) -> Vec<String> {
    // Spaces line up columns, but a double one within a name is only a slip.
    let aligned: Vec<_> =
        line.split("  ").map(str::trim).filter(|it| !it.is_empty()).take(MAX_COLUMNS).collect();
    if aligned.len() > 1 && aligned.iter().all(|it| is_full_name(it) || is_id(it) || is_email(it)) {
        return aligned.into_iter().map(str::to_owned).collect();
    }
    let line = line.replace('、', ";");
    let unpadded = line.trim_end_matches([',', ';', '\t', ' ']);
    let separator = b"\t;|".iter().find(|it| unpadded.as_bytes().contains(it)).unwrap_or(&b',');
    let row = delimited::rows(unpadded, *separator).next();
    let cells = row.into_iter().flat_map(|row| row.cells);
    let mut joined = Vec::<String>::new();
    for cell in cells {
        match joined.last_mut() {
            Some(name) if is_suffix(&cell) && cell.starts_with(' ') => *name += &format!(",{cell}"),
            Some(_) if *separator != b',' => joined.push(cell.trim().to_owned()),
            Some(_) => joined.push(cell),
            None => joined.push(without_bullet(cell.trim()).to_owned()),
        }
    }
    joined
}

/// A last pair may have `and` between them.
fn names(row: &Row) -> impl Iterator<Item = &str> {
    let names = row.filled().flat_map(|cell| cell.split(" and ").flat_map(|it| it.split(" & ")));
    names.map(|name| name.trim_start_matches("and "))
}

fn are_full_names(row: &Row) -> bool {
    names(row).all(is_full_name)
}

fn has_several_on_a_line(rows: &[Row]) -> bool {
    let is_prose = |row: &Row| row.cells.iter().skip(1).all(|cell| cell.starts_with(' '));
    match rows {
        [row] if names(row).count() > 2 => names(row).all(is_name),
        [row] => names(row).count() == 2 && are_full_names(row),
        _ => {
            rows.iter().all(|row| is_prose(row) && are_full_names(row))
                && rows.iter().any(|row| names(row).count() > 2)
        }
    }
}

/// A comma and a space between two words is `Quill, Ada`.
fn rejoin_name(row: &mut Row) {
    let is_half = |cell: &str| is_name(cell) && heading_for(cell).is_none();
    let is_given = |cell: &str| {
        let split = cell.trim().rsplit_once(' ');
        let split =
            split.filter(|(_, last)| is_email(last) || is_id(last.trim_matches(['(', ')'])));
        cell.starts_with(' ') && is_half(split.map_or(cell, |(name, _)| name))
    };
    let is_pair = |pair: &[String]| is_half(&pair[0]) && is_given(&pair[1]);
    if let Some(at) = row.cells.windows(2).position(is_pair) {
        let given = row.cells.remove(at + 1);
        row.cells[at] += &format!(",{given}");
    }
}

/// The name and the id in `0042 Ada Quill`, `Ada Quill - 0042` or `Ada Quill (0042)`.
fn split_id(row: &Row) -> Option<Vec<String>> {
    let [line] = &row.cells[..] else { return None };
    let first = line.split_once(' ').map(|(word, rest)| (rest, word));
    let mut splits = line.rsplit_once(' ').into_iter().chain(first).map(|(name, id)| {
        (name.trim_matches([' ', '-', '–', ':']), id.trim_matches(['(', ')', '[', ']', ':']))
    });
    let (name, id) = splits.find(|(name, id)| is_id(id) && is_name(name))?;
    Some(vec![name.to_owned(), id.to_owned()])
}
