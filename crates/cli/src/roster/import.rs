//! `escape roster import`.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::Context;
use escape_protocol::counted;
use escape_roster::{ChosenColumns, ClassList, MAX_BYTES};
use escape_store::Rosters;

use super::{label, list_students};
use crate::output::{say, warn_of};

/// Makes or updates a roster. Importing again deletes nobody, and keeps codes and results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape roster import period3 export.csv
  escape roster import period3 list.csv --name-column Pupil --id-column \"Roll no\"")]
pub(super) struct Import {
    /// What to call the roster, such as period3
    name: String,
    /// A Canvas or Moodle export, a spreadsheet saved as CSV, or a name on each line
    file: PathBuf,
    /// The heading of the column with the names, if it is not found by itself
    #[arg(long, value_name = "HEADING")]
    name_column: Option<String>,
    /// The heading of the column with the school's ids
    #[arg(long, value_name = "HEADING")]
    id_column: Option<String>,
}

impl Import {
    pub(super) fn run(self, rosters: &Rosters) -> anyhow::Result<()> {
        let refusal = || format!("nothing was imported from {}", self.file.display());
        let list = self.read().with_context(refusal)?;
        let import = rosters.import(&self.name, &list.people).with_context(refusal)?;

        say(columns_taken(&list))?;
        for (line, text) in &list.skipped {
            say(format!("Skipped line {line}, which is not a student: {text}"))?;
        }
        // The first time, the count says it all.
        let is_first = import.missing.is_empty() && import.added.len() == list.people.len();
        for person in import.added.iter().filter(|_| !is_first) {
            say(format!("Added {}.", label(person)))?;
        }
        for (before, after) in &import.updated {
            if label(before) != label(after) {
                say(format!("{} is now {}.", label(before), label(after)))?;
            }
        }
        if list.people.iter().any(|person| !person.id().is_empty()) {
            for person in list.people.iter().filter(|person| person.id().is_empty()) {
                warn_of(&[format!("{} has no id; check that this is a student", person.name())]);
            }
        }
        for person in &import.missing {
            say(format!("Missing from the file, and kept: {}.", label(person)))?;
        }
        list_students(rosters, &self.name)?;
        say("Every screen shows the last column. `escape roster rename` changes it.")?;
        say(format!(
            "{} has {}: {} added, {} updated.",
            self.name,
            counted(list.people.len() + import.missing.len(), "student"),
            import.added.len(),
            import.updated.len(),
        ))
    }

    fn read(&self) -> anyhow::Result<ClassList> {
        let mut bytes = Vec::new();
        File::open(&self.file)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let mut chosen = ChosenColumns::default();
        chosen.name.clone_from(&self.name_column);
        chosen.id.clone_from(&self.id_column);
        Ok(ClassList::read(&bytes, &chosen)?)
    }
}

fn columns_taken(list: &ClassList) -> String {
    if list.columns.is_empty() {
        return "Took each line as a name; the file has no columns.".into();
    }
    let taken = list.columns.iter().map(|(field, heading)| format!("\n  {field}: {heading}"));
    format!("Took these columns:{}", taken.collect::<String>())
}
