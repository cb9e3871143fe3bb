//! The students in the rows of one file or one sheet.

use crate::cell::is_name;
use crate::columns::ChosenColumns;
use crate::error::ListError;
use crate::headless;
use crate::list::ClassList;
use crate::row::Row;
use crate::table::Table;
use crate::titles::is_title;
use crate::words::tidy;

pub(crate) fn read(rows: &[Row], chosen: &ChosenColumns) -> Result<ClassList, ListError> {
    let list = match chosen.find_headings(rows) {
        Some((index, _)) if !chosen.name.is_empty() || !is_only_a_title(&rows[index..]) => {
            read_headed(rows, index, chosen)?
        }
        _ => {
            chosen.check_unheaded()?;
            headless::read(rows, chosen)?
        }
    };
    list.checked()
}

/// Whether a lone `Students` stands over lines that hold more than a name.
fn is_only_a_title(rows: &[Row]) -> bool {
    let is_plain =
        |row: &Row| row.cells.len() == 1 && (is_name(row.cell(0)) || is_title(&tidy(row.cell(0))));
    rows[0].cells.len() == 1 && (rows[0].cell(0).ends_with(':') || !rows.iter().all(is_plain))
}

fn read_headed(rows: &[Row], index: usize, chosen: &ChosenColumns) -> Result<ClassList, ListError> {
    let mut list = ClassList::default();
    let titles = rows[..index].iter().filter(|row| !row.cell(0).starts_with("sep="));
    list.skipped.extend(titles.map(|row| (row.line, row.excerpt())));
    let headings = &rows[index];
    let mut rows = &rows[index + 1..];
    // A report may go on to list the same people in other columns. Headings are never numbers.
    let starts_a_table = |row: &Row| {
        !row.filled().eq(headings.filled())
            && !row.filled().take(8).any(|cell| cell.contains('@') || cell.parse::<f64>().is_ok())
            && chosen.count_headings(row) > Some(1)
    };
    if let Some(end) = rows.iter().position(starts_a_table) {
        // Its title stands alone, just above its headings.
        let has_title =
            end > 0 && rows[end - 1].cells.len() == 1 && rows[end - 1].line + 1 == rows[end].line;
        let end = end - usize::from(has_title);
        list.notes.push(format!(
            "Another table starts on line {}, and was not read. If it has more students, give it \
             the same columns as the first.",
            rows[end].line
        ));
        rows = &rows[..end];
    }
    Table::new(headings, rows, chosen)?.read(&mut list)?;
    Ok(list)
}
