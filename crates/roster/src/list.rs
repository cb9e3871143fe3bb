//! The students of one file, and what they may not have in common.

use std::collections::HashMap;

use crate::error::ListError;
use crate::field::Field;
use crate::limits::{MAX_LENGTH, MAX_PEOPLE};
use crate::person::Person;

/// The students in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassList {
    /// In the file's order.
    pub people: Vec<Person>,
    /// The columns that were taken, with their headings. A plain list of names has none.
    pub columns: Vec<(Field, String)>,
    /// The lines that might have been taken for students, each with its number. The text of
    /// one that was left out for its role or status says so.
    pub skipped: Vec<(usize, String)>,
    /// Sentences for the teacher about what was guessed or is doubtful.
    pub notes: Vec<String>,
    /// The index in `skipped` of the first to be left out for their role or status.
    first_left_out: Option<usize>,
    /// The line of each of `people`.
    lines: Vec<usize>,
}

impl ClassList {
    pub(crate) fn add(&mut self, line: usize, person: Person) -> Result<(), ListError> {
        let name = person.name();
        let ids = Field::IDS.into_iter().filter_map(|field| person.key(field));
        if !name.contains(char::is_alphanumeric) {
            return Err(ListError::NoName { line });
        } else if ids
            .chain([name, person.preferred.clone()])
            .any(|text| text.chars().count() > MAX_LENGTH)
        {
            return Err(ListError::TooLong { line });
        } else if self.people.len() == MAX_PEOPLE {
            return Err(ListError::TooManyPeople);
        }
        self.people.push(person);
        self.lines.push(line);
        Ok(())
    }

    pub(crate) fn leave_out(&mut self, line: usize, name: &str, reason: &str) {
        self.first_left_out.get_or_insert(self.skipped.len());
        self.skipped.push((line, format!("{name} ({reason})")));
    }

    pub(crate) fn checked(mut self) -> Result<Self, ListError> {
        if self.people.is_empty() {
            let left_out = self.first_left_out.map(|index| self.skipped.swap_remove(index));
            let error = |(line, text)| ListError::AllLeftOut { line, text };
            return Err(left_out.map_or(ListError::Empty, error));
        }
        self.check_ids()?;
        self.check_namesakes()?;
        Ok(self)
    }

    pub(crate) fn by_line(&self) -> impl Iterator<Item = (usize, &Person)> {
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
