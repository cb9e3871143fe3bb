//! What the teacher should look at in a list that was accepted.

use crate::list::ClassList;
use crate::person::Person;
use crate::words::{has_digit, most};

/// Of the notes about single lines.
const MAX_NOTES: usize = 5;

pub(crate) fn about(list: &ClassList, has_spare_columns: bool) -> Vec<String> {
    let people = &list.people;
    let has_full_names = most(people, |person| !is_one_word(person));
    let has_numbers = most(people, |person| has_digit(&person.name()));
    let odd_ones = list.by_line().enumerate().filter_map(|(index, (line, person))| {
        let name = person.name();
        let words: Vec<_> = name.split(' ').collect();
        let capitals = words.iter().filter(|word| word.starts_with(char::is_uppercase)).count();
        let is_unlike_the_rest = has_digit(&name) && !has_numbers
            || name.contains(':')
            || !name.contains(char::is_alphabetic)
            || is_like_a_sentence(&name)
            || index == 0 && has_full_names && is_one_word(person) && person.id().is_empty();
        let is_several = capitals > 5
            || capitals > 3 && people.len() == 1
            || words.iter().any(|word| matches!(*word, "and" | "&" | "/"));
        let cure = match (is_several, is_unlike_the_rest) {
            (true, _) => "one student. If it is several, give each a line",
            (_, true) => "a student. If it is not one, delete the line",
            _ => return None,
        };
        Some(format!("Line {line}, `{name}`, was taken as {cure}."))
    });
    let mut notes: Vec<_> = odd_ones.take(MAX_NOTES).collect();
    if has_spare_columns && most(people, is_one_word) {
        notes.push(
            "Most names are one word. If the rest is in another column, choose two name columns: \
             the first name, and then the last."
                .into(),
        );
    }
    notes
}

pub(crate) fn is_like_a_sentence(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or_default();
    name.starts_with(char::is_uppercase)
        && last.starts_with(char::is_lowercase)
        && !last.contains(char::is_uppercase)
}

fn is_one_word(person: &Person) -> bool {
    !person.is_east_asian() && !person.name().contains(' ')
}
