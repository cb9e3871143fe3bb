//! A whole file, whatever its shape.

use std::collections::HashMap;

use crate::columns::{ChosenColumns, Field};
use crate::error::ListError;
use crate::person::Person;
use crate::plain;
use crate::table::Table;

/// The largest file that is read.
pub const MAX_BYTES: usize = 4 << 20;
/// The most students on one roster.
pub const MAX_PEOPLE: usize = 2000;
/// Of a name or an id, in characters.
const MAX_LENGTH: usize = 200;

/// The students in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassList {
    /// In the file's order.
    pub people: Vec<Person>,
    /// The columns that were taken, with their headings. A plain list of names has none.
    pub columns: Vec<(Field, String)>,
    /// The lines that might have been taken for students, each with its number.
    pub skipped: Vec<(usize, String)>,
    /// The line of each of `people`.
    lines: Vec<usize>,
}

impl ClassList {
    /// Reads a Canvas or Moodle export, a spreadsheet's CSV or a plain list of names.
    pub fn read(bytes: &[u8], chosen: &ChosenColumns) -> Result<Self, ListError> {
        if bytes.len() > MAX_BYTES {
            return Err(ListError::TooLarge);
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err(ListError::NotText);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let list = match (Table::find(&text, chosen), &chosen.name) {
            (Some(table), _) => table.read(chosen)?,
            (None, Some(heading)) => return Err(ListError::NoSuchColumn(heading.clone())),
            (None, None) => plain::read(&text)?,
        };
        if list.people.is_empty() {
            return Err(ListError::Empty);
        }
        list.check_ids()?;
        list.check_namesakes()?;
        Ok(list)
    }

    pub(crate) fn add(&mut self, line: usize, person: Person) -> Result<(), ListError> {
        let name = person.name();
        let ids = Field::IDS.into_iter().filter_map(|field| person.key(field));
        if !name.contains(char::is_alphanumeric) {
            return Err(ListError::NoName { line });
        } else if ids.chain([name]).any(|text| text.chars().count() > MAX_LENGTH) {
            return Err(ListError::TooLong { line });
        } else if self.people.len() == MAX_PEOPLE {
            return Err(ListError::TooManyPeople);
        }
        self.people.push(person);
        self.lines.push(line);
        Ok(())
    }

    fn by_line(&self) -> impl Iterator<Item = (usize, &Person)> {
        self.lines.iter().copied().zip(&self.people)
    }

    fn check_ids(&self) -> Result<(), ListError> {
        for field in Field::OWN_IDS {
            let mut seen = HashMap::new();
            for (second, person) in self.by_line() {
                let Some(id) = person.key(field) else { continue };
                if let Some(first) = seen.insert(id.clone(), second) {
                    return Err(ListError::RepeatedId { field, id, first, second });
                }
            }
        }
        Ok(())
    }

    fn check_namesakes(&self) -> Result<(), ListError> {
        let mut seen = HashMap::new();
        for (second, person) in self.by_line() {
            let Some((first, earlier)) = seen.insert(person.name_key(), (second, person)) else {
                continue;
            };
            if Field::IDS.iter().all(|&field| earlier.key(field) == person.key(field)) {
                return Err(ListError::RepeatedName { name: person.name(), first, second });
            }
        }
        Ok(())
    }
}
