//! A list with no headings, which are made up from what its columns hold.

use std::collections::HashSet;

use crate::cell::{is_email, is_full_name, is_id, is_name, is_rounded, without_bullet};
use crate::columns::{ChosenColumns, MAX_TITLE_ROWS};
use crate::error::ListError;
use crate::lines;
use crate::list::ClassList;
use crate::roles::heading_for;
use crate::row::{Row, column};
use crate::table::Table;
use crate::titles::{has_title_word, is_like_a_title, is_title};
use crate::words::{bare, has_digit, most, tidy};

/// Any more, and the numbers are part of how the students are written.
const MAX_NUMBERED_TITLES: usize = 4;

const NAME: &str = "Name";
const ID: &str = "Id";
const EMAIL: &str = "Email";

pub(crate) fn read(rows: &[Row], chosen: &ChosenColumns) -> Result<ClassList, ListError> {
    let mut list = ClassList::default();
    let (titles, rows) = rows.split_at(count_titles(rows));
    list.skipped.extend(titles.iter().map(|row| (row.line, row.excerpt())));
    let mut rows = lines::split(rows, &mut list)?;
    if has_unknown_headings(&rows) {
        let row = rows.remove(0);
        list.skipped.push((row.line, row.excerpt()));
    }
    let headings = Row { line: 0, cells: guess_headings(&rows)? };
    Table::new(&headings, &rows, chosen)?.read(&mut list)?;
    if headings.cells.len() == 1 {
        list.columns.clear();
        return Ok(list);
    }
    for (_, heading) in &mut list.columns {
        let place = headings.cells.iter().position(|cell| cell == heading);
        *heading = format!("column {}", place.unwrap_or_default() + 1);
    }
    list.notes.push(
        "The list has no known headings, so its columns were told by what they hold. To choose \
         them yourself, put a row such as `Name,Id,Email` above the students."
            .into(),
    );
    Ok(list)
}

/// Titles go before lines are split, as their commas and numbers mean nothing.
fn count_titles(rows: &[Row]) -> usize {
    let text = |row: &Row| tidy(without_bullet(&row.excerpt()));
    let width = |row: &Row| row.filled().flat_map(|it| it.split([',', ';', '\t', '|'])).count();
    let top = &rows[..rows.len().min(MAX_TITLE_ROWS)];
    let Some(last) = top.last() else { return 0 };
    let is_narrow = |row: &Row| width(row) < width(last);
    let is_worded = |row: &Row| is_title(&text(row)) || has_title_word(&text(row));
    let is_named_title = |row: &Row| is_worded(row) && (is_narrow(row) || !is_worded(last));
    // A number makes a title only where the students' lines have none, or have more columns.
    let are_numbers_rare = is_name(&text(last))
        && !is_like_a_title(&text(last))
        && top.iter().filter(|row| is_like_a_title(&text(row))).count() <= MAX_NUMBERED_TITLES;
    let is_numbered_title = |row: &Row| {
        let text = text(row);
        is_like_a_title(&text)
            && !text.split([',', ';', '|']).skip(1).any(is_id)
            && (are_numbers_rare || is_narrow(row) && !text.split(' ').any(is_id))
    };
    let titles = top.iter().take_while(|row| is_named_title(row) || is_numbered_title(row));
    titles.count().max(usize::from(stands_apart(rows) && !rows[0].excerpt().contains([',', '@'])))
}

/// Whether the only blank line is the one after the first.
fn stands_apart(rows: &[Row]) -> bool {
    let mut gaps = rows.windows(2).map(|pair| pair[1].line > pair[0].line + 1);
    rows.len() > 2 && gaps.next() == Some(true) && !gaps.any(|is_gap| is_gap)
}

/// Whether the first row has words where all the others have ids or addresses.
fn has_unknown_headings(rows: &[Row]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let is_data = |cell: &str| has_digit(cell) || is_email(cell);
    !rest.is_empty()
        && first.filled().count() > 1
        && !first.filled().any(is_data)
        && (0..first.cells.len())
            .any(|at| is_name(first.cell(at)) && rest.iter().all(|row| is_data(row.cell(at))))
}

fn guess_headings(rows: &[Row]) -> Result<Vec<String>, ListError> {
    let Some(wide) = rows.iter().find(|row| row.cells.len() > 1) else {
        return Ok(vec![NAME.into()]);
    };
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let mut headings: Vec<_> = (0..width).map(|place| guess_heading(rows, place)).collect();
    let places = |wanted| (0..width).filter(|&at| headings[at] == wanted).collect::<Vec<_>>();
    let [names, ids, emails] = [NAME, ID, EMAIL].map(places);
    match names[..] {
        [_] => {}
        [one, other] => {
            let order = emails.first().and_then(|&email| given_first(rows, one, other, email));
            let (given, family) = order.ok_or(ListError::NoHeadings { line: wide.line })?;
            headings[given] = "First name";
            headings[family] = "Last name";
        }
        _ => return Err(ListError::NoHeadings { line: wide.line }),
    }
    // A wrong id is worse than none.
    for rivals in [ids, emails].into_iter().filter(|rivals| rivals.len() > 1) {
        rivals.into_iter().for_each(|place| headings[place] = "");
    }
    Ok(headings.into_iter().map(str::to_owned).collect())
}

/// Empty for a column that is not to be taken.
fn guess_heading(rows: &[Row], place: usize) -> &'static str {
    let cells: Vec<_> = column(rows, place).take(100).collect();
    let mostly = |test: fn(&str) -> bool| most(&cells, |cell| test(cell));
    let distinct = cells.iter().collect::<HashSet<_>>().len();
    let has_full_names = |at| at != place && most(column(rows, at).take(100), is_full_name);
    if mostly(|cell| heading_for(cell).is_some()) {
        cells.iter().find_map(|cell| heading_for(cell)).unwrap_or_default()
    } else if mostly(is_email) {
        EMAIL
    } else if distinct * 2 <= cells.len() && (!mostly(is_name) || (0..4).any(has_full_names)) {
        // A class, a year or a house.
        ""
    } else if mostly(|cell| is_id(cell) || is_rounded(cell)) {
        ID
    } else if mostly(|cell| is_name(cell) && !is_mark(cell) || cell.contains('<')) {
        let is_login = mostly(|cell| !cell.contains(' ') && !cell.contains(char::is_uppercase))
            && mostly(|cell| cell.is_ascii());
        if is_login && (0..4).any(has_full_names) { "Login" } else { NAME }
    } else {
        ""
    }
}

/// As `B+` or `F`.
fn is_mark(cell: &str) -> bool {
    cell.trim_end_matches(['+', '-', '*', '.']).len() == 1
}

/// The two halves of a name in order, if addresses such as `ada.quill@` or `aquill@` show it.
fn given_first(rows: &[Row], one: usize, other: usize, email: usize) -> Option<(usize, usize)> {
    [(one, other), (other, one)].into_iter().find(|&(given, family)| {
        most(rows, |row| {
            let user = bare(row.cell(email).split('@').next().unwrap_or_default());
            let initial: String = bare(row.cell(given)).chars().take(1).collect();
            let rest = user.strip_prefix(&initial);
            rest.is_some_and(|rest| rest.contains(&bare(row.cell(family))))
        })
    })
}
