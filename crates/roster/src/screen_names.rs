//! Short names for screens, no two alike, that give away as little of a full name as they can.

use std::collections::{HashMap, HashSet};

use escape_base::Name;

use crate::person::{Person, is_suffix};
use crate::words::{bare, is_in_capitals};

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
    let first = preferred_name(person).unwrap_or_else(|| first_name(person));
    // Initials, as in `JJ Day`, stay as they are.
    let is_initials = first.chars().count() < 3
        && !(is_in_capitals(&person.name())
            && bare(&first).contains(['a', 'e', 'i', 'o', 'u', 'y']));
    let mut first = if is_initials { first } else { in_ordinary_case(&first) };
    let has_two_names = !person.is_east_asian() && !person.given.is_empty();
    let family = person.family.split(' ').filter(|word| has_two_names && !is_suffix(word));
    let family: Vec<_> = family.flat_map(str::chars).filter(|c| c.is_alphanumeric()).collect();
    let ending: String = family.iter().take(letters.min(family.len().saturating_sub(1))).collect();
    let ending = in_ordinary_case(&ending);
    while !first.is_empty() {
        if let Ok(name) = format!("{first} {ending}").parse() {
            return name;
        }
        first.pop();
    }
    Name::fitted("Student")
}

/// Some lists give the family name with it.
fn preferred_name(person: &Person) -> Option<String> {
    let is_family = |word: &str| person.family.split(' ').any(|it| bare(it) == bare(word));
    let words: Vec<_> =
        person.preferred.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let own: Vec<_> =
        words.iter().copied().filter(|it| words.len() == 1 || !is_family(it)).collect();
    (!own.is_empty()).then(|| own.join(" "))
}

/// `Mary-Jane` for `MARY-JANE`. A name with any small letter is as its owner writes it.
fn in_ordinary_case(name: &str) -> String {
    if !is_in_capitals(name) {
        return name.to_owned();
    }
    let recased = |part: &str| {
        let initial = part.chars().take(1);
        // The small form of a dotted capital would have two dots.
        let small = part.replace('İ', "i").to_lowercase();
        initial.chain(small.chars().skip(1)).collect::<String>()
    };
    name.split_inclusive([' ', '-', '\'', '.']).map(recased).collect()
}

fn first_name(person: &Person) -> String {
    let is_one_word = person.given.is_empty() || person.family.is_empty();
    let name = if person.given.is_empty() { &person.family } else { &person.given };
    // A login or an address may stand for a name, as `ada.quill` does.
    let ends_part = |c: char| c == ' ' || is_one_word && ['.', '_', '@', '・', '·'].contains(&c);
    let mut parts = name.split(ends_part).filter(|part| !part.is_empty());
    // Where the family name leads, a middle name comes before the one that they are called by.
    let first =
        if person.has_family_first && !is_one_word { parts.next_back() } else { parts.next() };
    let first = first.unwrap_or_default();
    if is_one_word && person.is_east_asian() && first == name {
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
