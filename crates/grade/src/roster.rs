//! Says whose each entry is. An entry goes to a student only if it can be nobody else's.

use escape_roster::Person;
use unicode_normalization::UnicodeNormalization;

use crate::{Author, Entry};

/// Whose an entry is. Students are given by their places in the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This student's, who has no other entry.
    Student(usize),
    /// Perhaps one of these students'; the teacher must say.
    Doubtful(Vec<usize>),
    /// Nobody's on the roster.
    Stranger,
}

/// An owner for each of `entries`.
pub fn match_roster(entries: &[Entry], students: &[Person]) -> Vec<Owner> {
    let owners: Vec<_> = entries.iter().map(|entry| owner(&entry.author, students)).collect();
    let is_contested = |owner: &Owner| owners.iter().filter(|&other| other == owner).count() > 1;
    let settle = |owner: &Owner| match *owner {
        Owner::Student(student) if is_contested(owner) => Owner::Doubtful(vec![student]),
        Owner::Student(_) | Owner::Doubtful(_) | Owner::Stranger => owner.clone(),
    };
    owners.iter().map(settle).collect()
}

fn owner(author: &Author, students: &[Person]) -> Owner {
    let those = |test: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..students.len()).filter(|&index| test(&students[index])).collect()
    };
    let by_id = those(&|student| has_id(author, student));
    let by_name = those(&|student| is_whole_name(author.name(), student));
    // Two students can share a name, so a name cannot overrule Canvas's id for someone else.
    let is_denied = |student: usize| {
        matches!(author, Author::Canvas { .. }) && !students[student].platform_id.is_empty()
    };
    match (&by_id[..], &by_name[..]) {
        ([student], named) if named.is_empty() || named.contains(student) => {
            Owner::Student(*student)
        }
        ([], [student]) if !is_denied(*student) => Owner::Student(*student),
        ([], []) => match those(&|student| shares_a_name(author.name(), &student.name())) {
            nobody if nobody.is_empty() => Owner::Stranger,
            candidates => Owner::Doubtful(candidates),
        },
        _ => Owner::Doubtful([by_id, by_name].concat()),
    }
}

fn has_id(author: &Author, student: &Person) -> bool {
    let is = |text: &str, id: &str| !id.is_empty() && text.eq_ignore_ascii_case(id);
    match author {
        Author::Canvas { user_id, .. } => is(user_id, &student.platform_id),
        Author::Moodle { .. } => false,
        // The workshop calls a hand-in `Label_ID`.
        Author::Plain { name, .. } => {
            let last_part = name.rsplit('_').next().unwrap_or_default();
            let mailbox = student.email.split('@').next().unwrap_or_default();
            let ids = [&student.school_id, &student.login, &student.email, mailbox];
            is(last_part, student.id()) || ids.into_iter().any(|id| is(name, id))
        }
    }
}

/// The parts of a name, in small letters and without accents.
fn words(name: &str) -> Vec<String> {
    let word = |word: &str| word.nfkd().filter(|c| c.is_alphanumeric()).collect::<String>();
    let words = name.split([' ', ',', '_', '-', '.']).map(|part| word(part).to_lowercase());
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether `label` is all of a student's name, surname first or last.
fn is_whole_name(label: &str, student: &Person) -> bool {
    let label = words(label).concat();
    let name = [words(&student.given), words(&student.family)].concat();
    (0..name.len()).any(|first| [&name[first..], &name[..first]].concat().concat() == label)
}

fn shares_a_name(label: &str, name: &str) -> bool {
    let label = words(label);
    let is_in_label = |word: &String| {
        label.contains(word) || (word.chars().count() >= 4 && label.concat().contains(word))
    };
    words(name).iter().any(is_in_label)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::author::Label;

    #[test]
    fn only_a_sure_match_is_made() {
        let names = ["Quill, Ada", "Sam Okoro", "Sam Ortiz", "Zoë d'Arcy-Müller"];
        let mut students = names.map(Person::named);
        for (student, id) in students.iter_mut().zip(["0042", "0043", "0044", "0045"]) {
            student.school_id = id.into();
        }
        students[0].platform_id = "1001".into();
        students[0].email = "aquill@example.edu".into();
        for (file, expected) in [
            ("marriedname_1001_7_bot.py", Owner::Student(0)),
            ("quillada_2002_7_bot.py", Owner::Doubtful(vec![0])),
            ("okorosam_1001_7_bot.py", Owner::Doubtful(vec![0, 1])),
            ("darcymullerzoe_1004_7_bot.py", Owner::Student(3)),
            ("Zoe\u{308} d'Arcy-Mu\u{308}ller_42_assignsubmission_file_bot.py", Owner::Student(3)),
            ("Someone Else_0042_assignsubmission_file_bot.py", Owner::Stranger),
            ("AQuill.rhai", Owner::Student(0)),
            ("Sam-O_0044.rhai", Owner::Student(2)),
            ("ortiz_sam.rhai", Owner::Student(2)),
            ("sam.rhai", Owner::Doubtful(vec![1, 2])),
        ] {
            assert_eq!(owner(&Label::read(file, true).author, &students), expected, "{file}");
        }
    }
}
