//! Says whose each entry is. An entry goes to a student only if all the evidence agrees.

use escape_roster::Person;
use unicode_normalization::UnicodeNormalization;

use crate::author::Author;
use crate::entry::is_usual;

/// Whose an entry is. Students are given by their places in the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This student's, who has no other entry.
    Student(usize),
    /// Canvas files it under this student, but by another name. It may be a whole group's.
    Group(usize),
    /// Perhaps one of these students'; the teacher must say.
    Doubtful(Vec<usize>),
    /// Nobody's on the roster.
    Stranger,
}

/// An owner for each of `authors`.
pub fn match_roster<'a>(
    authors: impl Iterator<Item = &'a Author>,
    students: &[Person],
) -> Vec<Owner> {
    let owners: Vec<_> = authors.map(|author| owner(author, students)).collect();
    let claims = |student| {
        owners
            .iter()
            .filter(
                |it| matches!(it, Owner::Student(other) | Owner::Group(other) if *other == student),
            )
            .count()
    };
    let settle = |owner: &Owner| match *owner {
        Owner::Student(student) | Owner::Group(student) if claims(student) > 1 => {
            Owner::Doubtful(vec![student])
        }
        _ => owner.clone(),
    };
    owners.iter().map(settle).collect()
}

fn owner(author: &Author, students: &[Person]) -> Owner {
    let those = |test: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..students.len()).filter(|&index| test(&students[index])).collect()
    };
    let by_id = those(&|student| has_id(author, student));
    let by_name = match author {
        Author::Anonymous { .. } => return Owner::Stranger,
        // Moodle puts a group's name before each member's.
        Author::Moodle { name, .. } => {
            let whole = those(&|student| is_whole_name(name, student));
            let after_group = |student: &Person| {
                name.match_indices('-').any(|(at, _)| is_whole_name(&name[at..], student))
            };
            if whole.is_empty() { those(&after_group) } else { whole }
        }
        Author::Plain { name } => those(&|student| {
            is_whole_name(name, student) || is_whole_name(label_before_id(name), student)
        }),
        Author::Canvas { .. } | Author::Blackboard { .. } => {
            those(&|student| is_whole_name(author.name(), student))
        }
    };
    match (&by_id[..], &by_name[..]) {
        (&[student], named) if named.contains(&student) => Owner::Student(student),
        (&[student], []) => match author {
            Author::Canvas { .. } => Owner::Group(student),
            Author::Plain { name } if !could_be_called(name, &students[student]) => {
                Owner::Doubtful(by_id)
            }
            _ => Owner::Student(student),
        },
        (&[], &[student]) if !has_other_id(author, &students[student]) => Owner::Student(student),
        ([], []) => match those(&|student| shares_a_name(author.name(), &student.name())) {
            nobody if nobody.is_empty() => Owner::Stranger,
            candidates => Owner::Doubtful(candidates),
        },
        _ => Owner::Doubtful([by_id, by_name].concat()),
    }
}

fn logins(student: &Person) -> [&str; 4] {
    [
        &student.school_id,
        &student.login,
        &student.email,
        student.email.split('@').next().unwrap_or_default(),
    ]
}

fn is_id(text: &str, id: &str) -> bool {
    !id.is_empty() && words(text) == words(id)
}

fn has_id(author: &Author, student: &Person) -> bool {
    match author {
        Author::Canvas { user_id, .. } => is_id(user_id, &student.platform_id),
        Author::Moodle { .. } | Author::Anonymous { .. } => false,
        // Both the assignment's name and the login may have a `_` in them.
        Author::Blackboard { assignment_and_login: whole, .. } => {
            let mut endings = whole.match_indices('_').map(|(at, _)| &whole[at + 1..]);
            endings.any(|ending| {
                logins(student).iter().any(|id| !id.is_empty() && ending.eq_ignore_ascii_case(id))
            })
        }
        Author::Plain { name } => {
            name.rsplit_once('_').is_some_and(|(_, id)| is_id(id, student.id()))
                || logins(student).iter().any(|id| is_id(name, id))
        }
    }
}

/// Two students can share a name, so a name cannot overrule an id that is someone else's.
fn has_other_id(author: &Author, student: &Person) -> bool {
    match author {
        Author::Canvas { .. } => !student.platform_id.is_empty(),
        Author::Plain { name } => label_before_id(name) != name && !student.id().is_empty(),
        Author::Moodle { .. } | Author::Anonymous { .. } | Author::Blackboard { .. } => false,
    }
}

/// Of `Label_ID`, or else all of `name`.
fn label_before_id(name: &str) -> &str {
    let parts = name.rsplit_once('_').filter(|(_, id)| id.contains(|c: char| c.is_ascii_digit()));
    parts.map_or(name, |(label, _)| label)
}

/// Whether a file that has a student's id is not called after somebody else.
fn could_be_called(name: &str, student: &Person) -> bool {
    let label = name.rsplit_once('_').map_or("", |(label, _)| label);
    let own = [words(&student.name()), words(&student.preferred)].concat();
    let is_theirs = |word: &String| {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        is_usual(word)
            || own
                .iter()
                .any(|part| part.starts_with(word) || !word.is_ascii() && part.contains(word))
    };
    logins(student).iter().any(|id| is_id(name, id)) || words(label).iter().all(is_theirs)
}

/// The parts of a name, in small letters and without accents.
fn words(name: &str) -> Vec<String> {
    let word = |word: &str| word.nfkd().filter(|c| c.is_alphanumeric()).collect::<String>();
    let words = name.split([' ', ',', '_', '-', '.', '/']).map(|part| word(part).to_lowercase());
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
        for (student, id) in students.iter_mut().zip(["0042", "0043", "0044", "2024/001"]) {
            student.school_id = id.into();
        }
        students[0].platform_id = "1001".into();
        students[0].email = "aquill@example.edu".into();
        students[1].login = "s_okoro".into();
        for (file, expected) in [
            ("quillada_1001_7_bot.py", Owner::Student(0)),
            ("teamred_1001_7_bot.py", Owner::Group(0)),
            ("quillada_2002_7_bot.py", Owner::Doubtful(vec![0])),
            ("okorosam_1001_7_bot.py", Owner::Doubtful(vec![0, 1])),
            ("darcymullerzoe_1004_7_bot.py", Owner::Student(3)),
            ("LATE_anon_Qq9rT_1001_pilot.rhai", Owner::Stranger),
            ("Zoe\u{308} d'Arcy-Mu\u{308}ller_42_assignsubmission_file_bot.py", Owner::Student(3)),
            ("Group A-Sam Ortiz_42_assignsubmission_file_bot.py", Owner::Student(2)),
            ("Someone Else_0042_assignsubmission_file_bot.py", Owner::Stranger),
            ("Maze_bot_s_okoro_attempt_2026-09-14-10-02-11_bot.py", Owner::Student(1)),
            ("AQuill.rhai", Owner::Student(0)),
            ("Sam-O_0044.rhai", Owner::Student(2)),
            ("bot_0044.rhai", Owner::Student(2)),
            ("Zoë_2024-001.rhai", Owner::Student(3)),
            ("Kim_0044.rhai", Owner::Doubtful(vec![2])),
            ("Sam-Okoro_0044.rhai", Owner::Doubtful(vec![2, 1])),
            ("Sam-Okoro_0099.rhai", Owner::Doubtful(vec![1])),
            ("ortiz_sam.rhai", Owner::Student(2)),
            ("sam.rhai", Owner::Doubtful(vec![1, 2])),
        ] {
            assert_eq!(owner(&Label::read(file, true).author, &students), expected, "{file}");
        }
    }
}
