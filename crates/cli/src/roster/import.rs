//! `escape roster import`.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use escape_protocol::counted;
use escape_roster::{ChosenColumns, ClassList, MAX_BYTES, Person};
use escape_store::{Doubt, Store};

use super::list::say_students;
use crate::ask::ask;
use crate::output::{note, note_table, say, warn_of};

/// Makes or updates a roster. Importing again removes nobody, and keeps codes and results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape roster import period3 export.xlsx
  escape roster import period3 list.csv --name-column Pupil --id-column \"Roll no\"")]
pub(super) struct Import {
    /// What to call the roster, such as period3
    name: String,
    /// A spreadsheet, an export from a school's platform, or a name on each line
    file: PathBuf,
    /// The heading of the column with the names. Give it twice for first names and last names
    #[arg(long, value_name = "HEADING")]
    name_column: Vec<String>,
    /// The heading of the column with the school's ids
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,
    /// The list has names such as Nguyễn Văn An, with the family name first and no comma
    #[arg(long)]
    family_name_first: bool,
    /// Where names and ids disagree, do as it suggests without asking
    #[arg(long)]
    yes: bool,
}

impl Import {
    pub(super) fn run(self, store: &Store) -> anyhow::Result<()> {
        let refusal = || format!("nothing was imported from {}", self.file.display());
        let list = self.read().with_context(refusal)?;
        let mut doubts = store.doubts(&self.name, &list.people).with_context(refusal)?;
        if !doubts.is_empty() {
            note(format!("The file and {} disagree about these students:", self.name));
            note_table(
                ["on the roster", "in the file", "taken to be"],
                3,
                doubts.iter().map(doubt_row),
            );
            if !self.yes {
                settle(&mut doubts)?;
            }
        }
        let import = store.import(&self.name, &list.people, &doubts).with_context(refusal)?;

        say(columns_taken(&list))?;
        for (line, text) in &list.skipped {
            say(format!("Skipped line {line}, which is not a student: {text}"))?;
        }
        say_news(&import, &self.name, list.people.len())?;
        let roster = store.roster(&self.name)?;
        say_students(&roster)?;
        say("Every screen shows the last column. `escape roster rename` changes it.")?;
        warn_of(&list.notes);
        if list.people.iter().any(|person| !person.id().is_empty()) {
            for person in list.people.iter().filter(|person| person.id().is_empty()) {
                warn_of(&[format!("{} has no id; check that this is a student", person.name())]);
            }
        }
        say(format!(
            "{} has {}: {} added, {} updated.",
            roster.name,
            counted(roster.members.len(), "student"),
            import.added.len() + import.returned.len(),
            import.updated.len(),
        ))
    }

    fn read(&self) -> anyhow::Result<ClassList> {
        ensure!(self.name_column.len() <= 2, "give --name-column once or twice");
        let mut bytes = Vec::new();
        File::open(&self.file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let chosen = ChosenColumns {
            name: self.name_column.clone(),
            id: self.id_column.clone(),
            is_family_first: self.family_name_first,
        };
        Ok(ClassList::read(&bytes, &chosen)?)
    }
}

/// With every id that the two differ in.
fn described(person: &Person, other: &Person) -> String {
    let ids =
        |it: &Person| [&it.school_id, &it.platform_id, &it.login, &it.email].map(String::clone);
    let differs =
        |(own, theirs): &(String, String)| own != theirs && !own.is_empty() && !theirs.is_empty();
    let differing = ids(person).into_iter().zip(ids(other)).filter(differs).map(|(own, _)| own);
    let more: Vec<_> = differing.filter(|id| id != person.id()).collect();
    format!("{} {}", person.label(), more.join(" ")).trim_end().into()
}

fn doubt_row(Doubt { known, listed, is_same }: &Doubt) -> [String; 3] {
    let verdict = if *is_same { "the same student" } else { "a new student" };
    [described(known, listed), described(listed, known), verdict.into()]
}

fn settle(doubts: &mut [Doubt]) -> anyhow::Result<()> {
    if doubts.iter().any(|doubt| doubt.is_same) {
        note("The same student keeps their code and results, under what the file says.");
    }
    match ask("Is all of that right? [y]es, [n]o, or ask about [e]ach:")? {
        Some('y') => return Ok(()),
        Some('e') => {}
        _ => bail!("nothing was imported"),
    }
    for Doubt { known, listed, is_same } in doubts {
        let question = format!(
            "Is {} the same student as {}? [y/n]",
            described(listed, known),
            described(known, listed)
        );
        *is_same = loop {
            if let Some(answer @ ('y' | 'n')) = ask(&question)? {
                break answer == 'y';
            }
        };
    }
    Ok(())
}

fn say_news(import: &escape_store::Import, name: &str, listed: usize) -> anyhow::Result<()> {
    // The first time, the count says it all.
    let is_first = import.missing.is_empty() && import.added.len() == listed;
    for person in import.added.iter().filter(|_| !is_first) {
        say(format!("Added {}.", person.label()))?;
    }
    for person in &import.returned {
        say(format!("Brought back {}, with their code and results.", person.label()))?;
    }
    for (before, after) in
        import.updated.iter().filter(|(before, after)| before.label() != after.label())
    {
        say(format!("{} is now {}.", before.label(), after.label()))?;
    }
    for (person, roster) in &import.elsewhere {
        say(format!("{} was moved to {roster}, and stays there.", person.label()))?;
    }
    for (person, other) in &import.also_on {
        let cure = shlex::try_join(["escape", "roster", "move", other, person.id(), name])
            .unwrap_or_default();
        say(format!(
            "{} is on {other} too. If they have changed class, `{cure}` brings their records.",
            person.label()
        ))?;
    }
    for person in &import.missing {
        say(format!("Missing from the file, and kept: {}.", person.label()))?;
    }
    Ok(())
}

fn columns_taken(list: &ClassList) -> String {
    if list.columns.is_empty() {
        return "Took each line as a name; the file has no columns.".into();
    }
    let taken = list.columns.iter().map(|(field, heading)| format!("\n  {field}: {heading}"));
    format!("Took these columns:{}", taken.collect::<String>())
}
