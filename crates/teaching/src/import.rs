//! Bringing a class list into a roster: first to look at, and then for real.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::ensure;
use escape_protocol::counted;
use escape_roster::{ChosenColumns, ClassList, MAX_BYTES, Person};
use escape_store::{Doubt, StoreError};
use serde::Deserialize;

use crate::records::Records;

/// A file, and what the teacher has said about it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Import {
    pub roster: String,
    pub file: PathBuf,
    /// No heading, that of the whole name, or those of the first name and the last name.
    pub name_columns: Vec<String>,
    pub id_column: Option<String>,
    pub is_family_first: bool,
    /// Places in [`ClassList::people`] of those who are no students.
    pub left_out: Vec<usize>,
    /// One for each of [`Preview::doubts`].
    pub answers: Vec<Answer>,
}

/// Whether two are the same student. It names them as the teacher was shown them, since the file or
/// the roster may change before the import.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Answer {
    pub known: String,
    pub listed: String,
    pub is_same: bool,
}

impl From<&Doubt> for Answer {
    fn from(Doubt { known, listed, is_same }: &Doubt) -> Self {
        Self {
            known: described(known, listed),
            listed: described(listed, known),
            is_same: *is_same,
        }
    }
}

/// What an import would take in.
pub struct Preview {
    /// With those who are left out.
    pub list: ClassList,
    pub doubts: Vec<Doubt>,
}

impl Import {
    fn bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(&self.file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Those that could be chosen.
    pub fn headings(&self) -> Vec<String> {
        ClassList::headings(&self.bytes().unwrap_or_default())
    }

    fn students(&self, list: &ClassList) -> Vec<Person> {
        let kept = (0..list.people.len()).filter(|place| !self.left_out.contains(place));
        kept.map(|place| list.people[place].clone()).collect()
    }
}

impl Records {
    /// Changes nothing.
    pub fn preview(&self, import: &Import) -> anyhow::Result<Preview> {
        let chosen = ChosenColumns {
            name: import.name_columns.clone(),
            id: import.id_column.clone(),
            is_family_first: import.is_family_first,
        };
        let mut list = ClassList::read(&import.bytes()?, &chosen)?;
        let students = import.students(&list);
        if students.iter().any(|person| !person.id().is_empty()) {
            let warning =
                |it: &Person| format!("{} has no id; check that this is a student", it.name());
            list.notes.extend(students.iter().filter(|it| it.id().is_empty()).map(warning));
        }
        Ok(Preview { doubts: self.store.doubts(&import.roster, &students)?, list })
    }

    /// Gives a summary, and a sentence for each student of whom there is news.
    pub(crate) fn import(&self, import: &Import) -> anyhow::Result<(String, Vec<String>)> {
        let Preview { list, mut doubts } = self.preview(import)?;
        let students = import.students(&list);
        ensure!(!students.is_empty(), "every student is left out; keep at least one");
        ensure!(doubts.len() == import.answers.len(), StoreError::Unanswered);
        for (doubt, answer) in doubts.iter_mut().zip(&import.answers) {
            doubt.is_same = answer.is_same;
            ensure!(Answer::from(&*doubt) == *answer, StoreError::Unanswered);
        }
        let done = self.store.import(&import.roster, &students, &doubts)?;
        let roster = self.store.roster(&import.roster)?;
        let words = format!(
            "{} has {}: {} added, {} updated.",
            roster.name,
            counted(roster.members.len(), "student"),
            done.added.len() + done.returned.len(),
            done.updated.len(),
        );
        Ok((words, news(&done, students.len())))
    }
}

/// The name of `person`, with every id in which they differ from `other`.
fn described(person: &Person, other: &Person) -> String {
    let ids =
        |it: &Person| [&it.school_id, &it.platform_id, &it.login, &it.email].map(String::clone);
    let differs =
        |(own, theirs): &(String, String)| own != theirs && !own.is_empty() && !theirs.is_empty();
    let differing = ids(person).into_iter().zip(ids(other)).filter(differs).map(|(own, _)| own);
    let more: Vec<_> = differing.filter(|id| id != person.id()).collect();
    format!("{} {}", person.label(), more.join(" ")).trim_end().into()
}

fn news(import: &escape_store::Import, listed: usize) -> Vec<String> {
    let mut news = Vec::new();
    // The first time, the count says it all.
    let is_first = import.missing.is_empty() && import.added.len() == listed;
    for person in import.added.iter().filter(|_| !is_first) {
        news.push(format!("Added {}.", person.label()));
    }
    for person in &import.returned {
        news.push(format!("Brought back {}, with their code and results.", person.label()));
    }
    for (before, after) in &import.updated {
        if before.label() != after.label() {
            news.push(format!("{} is now {}.", before.label(), after.label()));
        }
    }
    for (person, roster) in &import.elsewhere {
        news.push(format!("{} was moved to {roster}, and stays there.", person.label()));
    }
    for (person, other) in &import.also_on {
        news.push(format!(
            "{} is on {other} too. If they have changed class, move them from there to bring their \
             records.",
            person.label()
        ));
    }
    for person in &import.missing {
        news.push(format!("Missing from the file, and kept: {}.", person.label()));
    }
    news
}
