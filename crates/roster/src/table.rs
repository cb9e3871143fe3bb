//! A file with a row of headings, and perhaps a title above it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::columns::ChosenColumns;
use crate::error::ListError;
use crate::field::Field;
use crate::list::ClassList;
use crate::person::{Person, tidy};

/// A tie goes to the first. A single column may hold commas, as in `Quill, Ada`.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// The headings are among this many rows at the top.
const MAX_TITLE_ROWS: usize = 30;
/// What Canvas and spreadsheets put in the name's column that is nobody.
const NOT_STUDENTS: [&str; 6] =
    ["points possible", "total", "totals", "grand total", "average", "class average"];

pub(crate) struct Table<'a> {
    text: &'a str,
    separator: u8,
    headings: Row,
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

impl<'a> Table<'a> {
    /// By the separator and the row that give the most headings. `None` if no row heads a name.
    pub(crate) fn find(text: &'a str, chosen: &ChosenColumns) -> Option<Self> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            rows(text, separator).take(MAX_TITLE_ROWS).filter_map(move |headings| {
                let count = chosen.count_headings(&headings.cells)?;
                let is_split = headings.cells.len() > 1;
                // Commas that were not split on would fold away, and run two headings together.
                let is_whole = is_split || !headings.cells[0].contains([',', ';', '\t', '|']);
                let rank = (Reverse(count), !is_whole, headings.line, !is_split);
                Some((rank, Self { text, separator, headings }))
            })
        });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, table)| table)
    }

    pub(crate) fn read(&self, chosen: &ChosenColumns) -> Result<ClassList, ListError> {
        let headings = &self.headings.cells;
        let places = chosen.place(headings)?;
        let mut list = ClassList::default();
        list.columns = places.iter().map(|(&field, &at)| (field, tidy(&headings[at]))).collect();
        for row in rows(self.text, self.separator).filter(|row| row.line > self.headings.line) {
            let line = row.line;
            if row.cells.iter().any(|cell| self.has_swallowed_rows(cell)) {
                return Err(ListError::OpenQuote { line });
            }
            let person = row.person(&places);
            let has_id = Field::IDS.iter().any(|&field| person.key(field).is_some());
            if row.cells == *headings || person.name().is_empty() && !has_id {
                continue;
            } else if is_nobody(&person) || places.contains_key(&Field::PlatformId) && !has_id {
                // A platform has an id for every student, so this holds in any language.
                list.skipped.push((line, person.name()));
            } else if row.cells.iter().skip(headings.len()).any(|cell| !cell.trim().is_empty()) {
                return Err(ListError::Ragged { line });
            } else if is_rounded(&person.school_id) {
                return Err(ListError::RoundedId { line, id: person.school_id });
            } else {
                list.add(line, person)?;
            }
        }
        Ok(list)
    }

    /// A quotation mark that is never closed makes one cell of the rest of the file.
    fn has_swallowed_rows(&self, cell: &str) -> bool {
        cell.trim().contains('\n') && self.text.matches('"').count() % 2 == 1
    }
}

impl Row {
    fn person(&self, places: &BTreeMap<Field, usize>) -> Person {
        let cell = |field| {
            let cell = places.get(&field).and_then(|&place| self.cells.get(place));
            cell.map(|cell| unmarked(&tidy(cell)).to_owned()).unwrap_or_default()
        };
        Person {
            school_id: cell(Field::SchoolId),
            platform_id: cell(Field::PlatformId),
            login: cell(Field::Login),
            email: cell(Field::Email),
            section: cell(Field::Section),
            ..named(&cell(Field::Name), &cell(Field::Given), &cell(Field::Family))
        }
    }
}

/// Beside a column for one half of a name, `Name` is either the whole or the other half.
fn named(name: &str, given: &str, family: &str) -> Person {
    let holds =
        |half: &str| half.split(' ').all(|word| name.split([' ', ',']).any(|it| it == word));
    if name.is_empty() {
        Person::with_names(given, family)
    } else if !given.is_empty() && !holds(given) {
        Person::with_names(given, name)
    } else if !family.is_empty() && !holds(family) {
        Person::with_names(name, family)
    } else {
        Person::named(name)
    }
}

/// Those that are neither blank nor a ruled line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    // Text in memory, with rows of any length, cannot fail to be read.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.filter_map(move |record| {
        let start = record.position()?;
        let rest = &text.as_bytes()[start.byte() as usize..];
        let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(str::to_owned).collect();
        Some(Row { line: start.line() as usize + blank_lines, cells })
    });
    rows.filter(|row| row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)))
}

/// Without the `="…"` or `'` that tells a spreadsheet to keep an id's zeros, or stray quotes.
fn unmarked(cell: &str) -> &str {
    let quoted = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
    let marked = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    quoted.and_then(|rest| rest.strip_suffix('"')).or(marked).unwrap_or(cell)
}

fn is_nobody(person: &Person) -> bool {
    let name = person.name_key();
    let is_canvas_dummy = name == "test student" && person.school_id.is_empty();
    is_canvas_dummy || NOT_STUDENTS.contains(&name.trim_end_matches(':'))
}

/// As `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
