//! `escape roster import`.

use std::path::PathBuf;

use anyhow::{Context, bail};
use escape_roster::ClassList;
use escape_teaching::{Answer, Operation, Preview, Records};

use super::list::say_students;
use crate::ask::ask;
use crate::output::{note, note_table, say, warn_of};

/// A list's errors and notes are read on the teacher's page too, so they name no flag.
const HOW_TO_CHOOSE: &str =
    "To say how it is to be read, add --name-column, --id-column or --family-name-first.";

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
    pub(super) fn run(self, mut records: Records) -> anyhow::Result<()> {
        let refusal = format!("nothing was imported from {}", self.file.display());
        let mut import = escape_teaching::Import {
            roster: self.name.clone(),
            file: self.file,
            name_columns: self.name_column,
            id_column: self.id_column,
            is_family_first: self.family_name_first,
            ..Default::default()
        };
        let Preview { list, doubts } = records
            .preview(&import)
            .inspect_err(|_| {
                if import.headings().len() > 1 {
                    note(HOW_TO_CHOOSE)
                }
            })
            .context(refusal.clone())?;
        import.answers = doubts.iter().map(Answer::from).collect();
        if !doubts.is_empty() {
            note(format!("The file and {} disagree about these students:", self.name));
            note_table(
                ["on the roster", "in the file", "taken to be"],
                3,
                import.answers.iter().map(doubt_row),
            );
            if !self.yes {
                settle(&mut import.answers)?;
            }
        }
        let done = records.carry_out(Operation::Import(import)).context(refusal)?;

        say(columns_taken(&list))?;
        for (line, text) in &list.skipped {
            say(format!("Skipped line {line}, which is not a student: {text}"))?;
        }
        done.details.iter().try_for_each(say)?;
        say_students(&records.store.roster(&self.name)?)?;
        say("Every screen shows the last column. `escape roster rename` changes it.")?;
        warn_of(&list.notes);
        if !list.notes.is_empty() {
            note(HOW_TO_CHOOSE);
        }
        say(done.words)
    }
}

fn doubt_row(Answer { known, listed, is_same }: &Answer) -> [String; 3] {
    let verdict = if *is_same { "the same student" } else { "a new student" };
    [known.clone(), listed.clone(), verdict.into()]
}

fn settle(answers: &mut [Answer]) -> anyhow::Result<()> {
    if answers.iter().any(|answer| answer.is_same) {
        note("The same student keeps their code and results, under what the file says.");
    }
    match ask("Is all of that right? [y]es, [n]o, or ask about [e]ach:")? {
        Some('y') => return Ok(()),
        Some('e') => {}
        _ => bail!("nothing was imported"),
    }
    for Answer { known, listed, is_same } in answers {
        let question = format!("Is {listed} the same student as {known}? [y/n]");
        *is_same = loop {
            if let Some(answer @ ('y' | 'n')) = ask(&question)? {
                break answer == 'y';
            }
        };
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
