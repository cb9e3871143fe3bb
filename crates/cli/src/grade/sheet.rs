//! The rows of `grades.csv`: one for each entry, and one for each student who has none.

use std::collections::BTreeSet;

use escape_grade::{Entry, Likeness, Marked, Owner, Status, Unfit, likenesses, match_roster};
use escape_protocol::Text;
use escape_roster::Person;

use crate::sheet::SheetFlags;

pub(super) struct MarkLine<'a> {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) work: Option<(&'a Entry, &'a Marked)>,
    /// For the teacher alone, as they may name other students.
    pub(super) notes: Vec<String>,
    /// The path of their page, within the output folder.
    pub(super) feedback: String,
}

impl<'a> MarkLine<'a> {
    fn new(id: &str, name: &str, work: Option<(&'a Entry, &'a Marked)>) -> Self {
        Self { id: id.into(), name: name.into(), work, notes: Vec::new(), feedback: String::new() }
    }

    pub(super) fn status(&self) -> Status {
        self.work.map_or(Status::Missing, |(_, marked)| marked.status)
    }

    pub(super) fn mark_text(&self) -> String {
        let mark = self.work.map_or(Some(0), |(_, marked)| marked.mark);
        mark.map_or(String::new(), |mark| mark.to_string())
    }
}

/// With a roster its students come first, in its order, and then the entries that are nobody's.
pub(super) fn rows<'a>(
    entries: &'a [Entry],
    marks: &'a [Marked],
    roster: Option<&[Person]>,
) -> Vec<MarkLine<'a>> {
    let entry_row = |((entry, marked), likeness): ((&'a Entry, &'a Marked), Likeness)| MarkLine {
        notes: notes(entry, marked, &likeness, entries),
        ..MarkLine::new(entry.author.id(), entry.author.name(), Some((entry, marked)))
    };
    let mut rows = entries.iter().zip(marks).zip(likenesses(entries)).map(entry_row).collect();
    if let Some(students) = roster {
        rows = by_roster(rows, entries, students);
    }
    let mut taken = BTreeSet::new();
    for row in &mut rows {
        row.feedback = page_path(&row.name, &mut taken);
    }
    rows
}

fn notes(entry: &Entry, marked: &Marked, likeness: &Likeness, entries: &[Entry]) -> Vec<String> {
    let mut notes = Vec::new();
    match likeness {
        Likeness::Own => {}
        Likeness::Starter => notes.push("This is the unchanged starter.".into()),
        Likeness::SameAs(others) => {
            let files: Vec<_> = others.iter().map(|&other| entries[other].file.as_str()).collect();
            notes.push(format!("The same as {}, but for comments and spacing.", files.join(", ")));
        }
    }
    if !entry.passed_over.is_empty() {
        notes.push(format!("Also handed in, and not run: {}.", entry.passed_over.join(", ")));
    }
    notes.extend(marked.unfit.as_ref().map(why_unfit));
    if let Some(race) = &marked.worst
        && let Some(failure) = race.failure()
    {
        notes.push(format!("On {} it {}.", race.level, failure.message.trim_end_matches('.')));
    }
    notes
}

/// In one line. The student's page has all of a compiler's words.
fn why_unfit(unfit: &Unfit) -> String {
    match unfit {
        Unfit::NotRun(reason) | Unfit::NoBot(reason) => format!("Not run: {reason}."),
        Unfit::Pilot(fault) => format!("It has a fault at {fault}."),
        Unfit::Program(said) => {
            let error = said.lines().find(|line| line.to_lowercase().contains("error"));
            let gist = error.or(said.lines().next()).unwrap_or_default().trim();
            format!("It could not be built: {}", Text::from(gist))
        }
    }
}

fn by_roster<'a>(
    entry_rows: Vec<MarkLine<'a>>,
    entries: &[Entry],
    students: &[Person],
) -> Vec<MarkLine<'a>> {
    let mut rows: Vec<_> =
        students.iter().map(|it| MarkLine::new(it.id(), &it.name(), None)).collect();
    let mut unmatched = Vec::new();
    let owners = match_roster(entries, students);
    for ((mut row, owner), entry) in entry_rows.into_iter().zip(owners).zip(entries) {
        let doubt = match owner {
            Owner::Student(student) => {
                rows[student].work = row.work;
                rows[student].notes.append(&mut row.notes);
                continue;
            }
            Owner::Stranger => "Not matched: nobody on the roster fits.".to_owned(),
            Owner::Doubtful(candidates) => {
                for &student in &candidates {
                    rows[student].notes.push(format!("{} may be theirs.", entry.file));
                }
                let names: Vec<_> = candidates.iter().map(|&it| students[it].name()).collect();
                format!("Not matched, as it is doubtful: it may be from {}.", names.join(" or "))
            }
        };
        // Only a roster's ids belong in this column now.
        row.id.clear();
        row.notes.insert(0, doubt);
        unmatched.push(row);
    }
    rows.extend(unmatched);
    rows
}

/// Letters and digits of `name`, unlike any path in `taken` even where case makes no difference.
fn page_path(name: &str, taken: &mut BTreeSet<String>) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
    let mut path = format!("{}/{stem}-feedback.html", FEEDBACK_FOLDER);
    let mut number = 1;
    while !taken.insert(path.to_lowercase()) {
        number += 1;
        path = format!("{}/{stem}-{number}-feedback.html", FEEDBACK_FOLDER);
    }
    path
}

pub(super) fn csv(rows: &[MarkLine]) -> anyhow::Result<Vec<u8>> {
    let cells = |row: &MarkLine| {
        let entry = row.work.map(|(entry, _)| entry);
        [
            row.id.clone(),
            row.name.clone(),
            entry.map_or(String::new(), |entry| entry.file.clone()),
            row.mark_text(),
            row.status().to_string(),
            if entry.is_some_and(|entry| entry.is_late) { "yes" } else { "" }.into(),
            row.notes.join(" "),
            row.feedback.clone(),
        ]
    };
    let heading = ["id", "name", "file", "mark", "status", "late", "note", "feedback"];
    SheetFlags::default().csv(heading, rows.iter().map(cells))
}

/// Within the output folder.
pub(super) const FEEDBACK_FOLDER: &str = "feedback";
