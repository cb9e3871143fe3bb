//! The students of one file, and what they may not have in common.

use std::collections::HashMap;

use crate::MAX_PEOPLE;
use crate::error::ListError;
use crate::field::Field;
use crate::person::Person;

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

    pub(crate) fn check_ids(&self) -> Result<(), ListError> {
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

    pub(crate) fn check_namesakes(&self) -> Result<(), ListError> {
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
