//! Why a file is no class list.

use crate::field::Field;

/// The cause and the cure. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("it is over the limit of {} MB; export only the class's list", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it has more than {MAX_PEOPLE} students; make a roster for each class")]
    TooManyPeople,
    #[error("it is not text in UTF-8; save it from your spreadsheet as \"CSV UTF-8\"")]
    NotText,
    #[error("it names no student; write one name on each line, or export the class again")]
    Empty,
    #[error(
        "line {line} has several columns, and no heading above it says which holds the names; \
         put a row such as `Name,Id` above the students, or give --name-column"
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

/// The largest file that is read.
pub const MAX_BYTES: usize = 4 << 20;

/// The most students on one roster.
pub const MAX_PEOPLE: usize = 2000;
