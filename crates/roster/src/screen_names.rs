//! Short names for screens, no two alike, that give away as little of a full name as they can.

use std::collections::{HashMap, HashSet};

use escape_base::Name;

use crate::person::Person;

/// Of a family name. Those who are still alike after so many letters are numbered.
const MAX_LETTERS: usize = 3;

/// A name for each student: the one that the teacher chose, or else their first name with as much
/// of their family name as tells them from the others, as in `Sam K` and `Sam Ok`.
pub fn screen_names<'a>(
    students: impl IntoIterator<Item = (&'a Person, Option<&'a Name>)>,
) -> Vec<Name> {
    let students: Vec<_> = students.into_iter().collect();
    let first_try = |&(person, chosen): &(&Person, Option<&Name>)| {
        chosen.cloned().unwrap_or_else(|| shortened(person, 0))
    };
    let mut names: Vec<_> = students.iter().map(first_try).collect();
    for letters in 1..=MAX_LETTERS {
        let mut bearers = HashMap::<_, usize>::new();
        for name in &names {
            *bearers.entry(name.folded()).or_default() += 1;
        }
        for (name, (person, chosen)) in names.iter_mut().zip(&students) {
            if chosen.is_none() && bearers[&name.folded()] > 1 {
                *name = shortened(person, letters);
            }
        }
    }
    number_namesakes(&mut names);
    names
}

/// The first name and so many letters of the family name. It is the first name that gives way.
fn shortened(person: &Person, letters: usize) -> Name {
    let name = person.name();
    let mut first = name.split(' ').next().unwrap_or_default().trim_end_matches('.').to_owned();
    let has_two_names = !person.is_family_first() && !person.given.is_empty();
    let family = person.family.chars().filter(|c| has_two_names && c.is_alphanumeric());
    let ending: String = family.take(letters).collect();
    while !first.is_empty() {
        if let Ok(name) = format!("{first} {ending}").parse() {
            return name;
        }
        first.pop();
    }
    Name::fitted(&name)
}

fn number_namesakes(names: &mut [Name]) {
    let mut taken: HashSet<_> = names.iter().map(Name::folded).collect();
    let mut last_numbers = HashMap::new();
    for name in names {
        let number = last_numbers.entry(name.folded()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while !taken.insert(name.numbered(*number).folded()) {
                *number += 1;
            }
            *name = name.numbered(*number);
        }
    }
}
