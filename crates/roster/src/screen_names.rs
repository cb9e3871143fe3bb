//! Short names for screens, no two alike, that give away as little of a full name as they can.

use std::collections::{HashMap, HashSet};

use escape_base::Name;

use crate::person::{Person, is_suffix};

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
    // Sam Lin must not become Sam Li, where there is one.
    let whole_name = |(person, _): &(&Person, _)| Name::fitted(&person.name()).folded();
    let whole_names: HashSet<_> = students.iter().map(whole_name).collect();
    for letters in 1..=MAX_LETTERS {
        let mut bearers = HashMap::<_, usize>::new();
        for name in &names {
            *bearers.entry(name.folded()).or_default() += 1;
        }
        for (name, (person, chosen)) in names.iter_mut().zip(&students) {
            if chosen.is_none()
                && bearers[&name.folded()] > 1
                && let longer = shortened(person, letters)
                && !whole_names.contains(&longer.folded())
            {
                *name = longer;
            }
        }
    }
    number_namesakes(&mut names);
    names
}

/// The first name and up to so many letters of the family name, which is never spelled out. It is
/// the first name that gives way.
fn shortened(person: &Person, letters: usize) -> Name {
    let mut first = first_name(person);
    let has_two_names = !person.is_family_first() && !person.given.is_empty();
    let family = person.family.split(' ').filter(|word| has_two_names && !is_suffix(word));
    let family: Vec<_> = family.flat_map(str::chars).filter(|c| c.is_alphanumeric()).collect();
    let ending: String = family.iter().take(letters.min(family.len().saturating_sub(1))).collect();
    while !first.is_empty() {
        if let Ok(name) = format!("{first} {ending}").parse() {
            return name;
        }
        first.pop();
    }
    Name::fitted("Student")
}

fn first_name(person: &Person) -> String {
    let is_one_word = person.given.is_empty() || person.family.is_empty();
    let name = if person.given.is_empty() { &person.family } else { &person.given };
    // A login or an address may stand for a name, as `ada.quill` does.
    let ends_part = |c: char| c == ' ' || is_one_word && ['.', '_', '@', '・', '·'].contains(&c);
    let first = name.split(ends_part).find(|part| !part.is_empty()).unwrap_or_default();
    if is_one_word && person.is_family_first() && first == name {
        after_family_name(first)
    } else {
        first.trim_end_matches('.').to_owned()
    }
}

/// Of a Chinese, Japanese or Korean name that is written as one word. A given name there is the
/// kana at the end, or else one or two characters.
fn after_family_name(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    let kana = letters.iter().rev().take_while(|letter| matches!(letter, '\u{3041}'..='\u{30ff}'));
    let given = match kana.count() {
        0 => letters.len().saturating_sub(1).clamp(1, 2),
        // Nothing shows where the family name ends, if there is one.
        kana if kana == letters.len() && kana > 4 => 3,
        kana => kana,
    };
    letters.iter().skip(letters.len().saturating_sub(given)).collect()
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
