//! Why a file is no class list.

use crate::field::Field;
use crate::foreign::Foreign;
use crate::limits::{
    MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_PEOPLE, MAX_ROWS, MAX_SHEETS, MAX_UNPACKED,
};

/// The cause and the cure. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("it is over the limit of {} MB; export only the class's list", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it has more than {MAX_PEOPLE} students; make a roster for each class")]
    TooManyPeople,
    #[error(
        "it is neither a whole workbook nor text in UTF-8; save it from your spreadsheet as \"CSV UTF-8\""
    )]
    NotText,
    #[error(transparent)]
    Foreign(Foreign),
    #[error(
        "it is a workbook or zip that is damaged or has a password; download it again, or save it \
         from your spreadsheet as \"CSV UTF-8\""
    )]
    Damaged,
    #[error(
        "it unpacks to more than {} MB, {MAX_CELLS} cells or {MAX_SHEETS} sheets; copy the class's \
         list into a workbook of its own",
        MAX_UNPACKED >> 20
    )]
    LargeWorkbook,
    #[error(
        "line {line} goes past the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns; delete what \
         is there, or copy the class's list into a file of its own"
    )]
    FarCell { line: usize },
    #[error("on the sheet `{sheet}`, {cause}")]
    OnSheet { sheet: String, cause: Box<ListError> },
    #[error(
        "every line was left out, such as line {line}: {text}; export the class's students, or \
         delete the column that rules them out"
    )]
    AllLeftOut { line: usize, text: String },
    #[error("choose one name column for the whole name, or two: first name, then last name")]
    NameColumns,
    #[error(
        "line {line} could be one student or two; write one on each line, or put a row such as \
         `Name` or `Name,Partner` above them"
    )]
    TwoNames { line: usize },
    #[error(
        "line {line} has a name with `?` or other signs where letters were lost; export the list \
         again as .xlsx or \"CSV UTF-8\", or type the name again"
    )]
    LostLetters { line: usize },
    #[error(
        "line {line} has something other than a name; correct or delete the line, or check that \
         this file is the class's list"
    )]
    NotAName { line: usize },
    #[error("it names no student; write one name on each line, or export the class again")]
    Empty,
    #[error(
        "line {line} has several columns, and no heading above it says which holds the names; \
         put a row such as `Name,Id` or `Last name,First name` above the students, or choose the name \
         column"
    )]
    NoHeadings { line: usize },
    #[error("no row has the heading `{0}`; check its spelling")]
    NoSuchColumn(String),
    #[error(
        "the columns `{one}` and `{other}` are ambiguous, as either could be the {field}; {}",
        .field.cure()
    )]
    Ambiguous { field: Field, one: String, other: String },
    #[error("line {line} has more cells than the headings; put quotes round a name with a comma")]
    Ragged { line: usize },
    #[error("line {line} opens a quotation mark that is never closed; close it or take it out")]
    OpenQuote { line: usize },
    #[error("line {line} has no name; fill it in, or delete the line")]
    NoName { line: usize },
    #[error("line {line} has a name or id that is too long to be one; shorten it")]
    TooLong { line: usize },
    #[error(
        "line {line} has the id {id}, which a spreadsheet has rounded; export the list again, \
         and import it without saving it from the spreadsheet"
    )]
    RoundedId { line: usize, id: String },
    #[error("the {field} {id} repeats, on lines {first} and {second}; correct or delete one")]
    RepeatedId { field: Field, id: String, first: usize, second: usize },
    #[error(
        "the name {name} repeats, on lines {first} and {second}, with no id to tell them apart; \
         delete one, or give each an id or a middle initial"
    )]
    RepeatedName { name: String, first: usize, second: usize },
}

impl ListError {
    /// A library's account of a broken zip or XML would not help a teacher.
    pub(crate) fn damaged(_: impl std::error::Error) -> Self {
        Self::Damaged
    }

    pub(crate) fn on_sheet(self, sheet: &str) -> Self {
        Self::OnSheet { sheet: sheet.to_owned(), cause: Box::new(self) }
    }
}
