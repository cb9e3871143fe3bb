//! Says whose each entry is. An entry goes to a student only if all the evidence agrees.

use escape_roster::Person;
use unicode_normalization::UnicodeNormalization;

use crate::author::{Author, label_before_id, split_id};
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
    let students: Vec<_> = students.iter().map(Student::new).collect();
    let owners: Vec<_> = authors.map(|author| owner(author, &students)).collect();
    let mut claims = vec![0; students.len()];
    for owner in &owners {
        if let Owner::Student(student) | Owner::Group(student) = *owner {
            claims[student] += 1;
        }
    }
    let settle = |owner: &Owner| match *owner {
        Owner::Student(student) | Owner::Group(student) if claims[student] > 1 => {
            Owner::Doubtful(vec![student])
        }
        _ => owner.clone(),
    };
    owners.iter().map(settle).collect()
}

/// A student's names and ids, taken apart once, since every entry is held against them.
struct Student<'a> {
    person: &'a Person,
    /// Run together, starting from each word in turn, so that the surname may be first or last.
    whole_names: Vec<String>,
    name: Vec<String>,
    id: Id,
    platform_id: Id,
    logins: [Id; 4],
}

/// The words of an id; `None` where there is no id.
struct Id(Option<Vec<String>>);

impl Id {
    fn new(id: &str) -> Self {
        Self((!id.is_empty()).then(|| words(id)))
    }

    fn is(&self, words: &[String]) -> bool {
        self.0.as_deref() == Some(words)
    }
}

impl<'a> Student<'a> {
    fn new(person: &'a Person) -> Self {
        let name = [words(&person.given), words(&person.family)].concat();
        let starting_at = |first| [&name[first..], &name[..first]].concat().concat();
        Self {
            person,
            whole_names: (0..name.len()).map(starting_at).collect(),
            name: words(&person.name()),
            id: Id::new(person.id()),
            platform_id: Id::new(&person.platform_id),
            logins: logins(person).map(Id::new),
        }
    }

    fn has_login(&self, words: &[String]) -> bool {
        self.logins.iter().any(|id| id.is(words))
    }
}

fn those(students: &[Student], test: impl Fn(&Student) -> bool) -> Vec<usize> {
    (0..students.len()).filter(|&index| test(&students[index])).collect()
}

fn owner(author: &Author, students: &[Student]) -> Owner {
    let by_id = with_id(author, students);
    let by_name = match author {
        Author::Anonymous { .. } => return Owner::Stranger,
        // Moodle puts a group's name before each member's.
        Author::Moodle { name, .. } => {
            let whole = with_whole_name([&**name], students);
            let after_group = name.match_indices('-').map(|(at, _)| &name[at..]);
            if whole.is_empty() { with_whole_name(after_group, students) } else { whole }
        }
        Author::Plain { name } => with_whole_name([name, label_before_id(name)], students),
        Author::Canvas { .. } | Author::Blackboard { .. } => {
            with_whole_name([author.name()], students)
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
        (&[], &[student]) if !has_other_id(author, students[student].person) => {
            Owner::Student(student)
        }
        ([], []) => match with_part_of_name(author.name(), students) {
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

fn with_id(author: &Author, students: &[Student]) -> Vec<usize> {
    match author {
        Author::Canvas { user_id, .. } => {
            let id = words(user_id);
            those(students, |student| student.platform_id.is(&id))
        }
        Author::Moodle { .. } | Author::Anonymous { .. } => Vec::new(),
        // Both the assignment's name and the login may have a `_` in them.
        Author::Blackboard { assignment_and_login: whole, .. } => {
            let endings: Vec<_> =
                whole.match_indices('_').map(|(at, _)| &whole[at + 1..]).collect();
            let is_ending =
                |id: &&str| !id.is_empty() && endings.iter().any(|it| it.eq_ignore_ascii_case(id));
            those(students, |student| logins(student.person).iter().any(is_ending))
        }
        Author::Plain { name } => {
            let whole = words(name);
            let ending = split_id(name).map(|(_, id)| words(id));
            those(students, |student| {
                ending.as_ref().is_some_and(|id| student.id.is(id)) || student.has_login(&whole)
            })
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

/// Whether a file that has a student's id is not called after somebody else.
fn could_be_called(name: &str, student: &Student) -> bool {
    let label = split_id(name).map_or("", |(label, _)| label);
    let own = [student.name.clone(), words(&student.person.preferred)].concat();
    let is_theirs = |word: &String| {
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        is_usual(word)
            || own
                .iter()
                .any(|part| part.starts_with(word) || !word.is_ascii() && part.contains(word))
    };
    student.has_login(&words(name)) || words(label).iter().all(is_theirs)
}

/// The parts of a name, in small letters and without accents.
fn words(name: &str) -> Vec<String> {
    let word = |word: &str| word.nfkd().filter(|c| c.is_alphanumeric()).collect::<String>();
    let words = name.split([' ', ',', '_', '-', '.', '/']).map(|part| word(part).to_lowercase());
    words.filter(|word| !word.is_empty()).collect()
}

/// Those of whose name one of `labels` is all.
fn with_whole_name<'a>(
    labels: impl IntoIterator<Item = &'a str>,
    students: &[Student],
) -> Vec<usize> {
    let labels: Vec<_> = labels.into_iter().map(|label| words(label).concat()).collect();
    those(students, |student| student.whole_names.iter().any(|name| labels.contains(name)))
}

fn with_part_of_name(label: &str, students: &[Student]) -> Vec<usize> {
    let label = words(label);
    let run_together = label.concat();
    let is_in_label = |word: &String| {
        label.contains(word) || (word.chars().count() >= 4 && run_together.contains(word))
    };
    those(students, |student| student.name.iter().any(is_in_label))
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
        let students = students.each_ref().map(Student::new);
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
