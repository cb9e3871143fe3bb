//! `escape log` and `escape undo`.

use anyhow::bail;
use escape_store::{LogEntry, Store};
use escape_teaching::{Operation, Records};

use crate::flags::DataFlag;
use crate::output::{note, say};

/// Lists the changes that you have made to rosters, lessons and marks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape log")]
pub(crate) struct Log {
    #[command(flatten)]
    data: DataFlag,
}

impl Log {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let log = Store::new(&self.data.dir()).log()?;
        if log.is_empty() {
            note("Nothing has been changed yet.");
        }
        log.into_iter().try_for_each(|LogEntry { number, made, words, is_undone, .. }| {
            say(format!("{number:4}  {made}  {words}{}", if is_undone { " (undone)" } else { "" }))
        })
    }
}

/// Undoes a change to a roster, a lesson or marks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  escape undo\n  escape undo 12")]
pub(crate) struct Undo {
    /// Its number in `escape log` [default: the latest that is not undone]
    change: Option<i64>,
    #[command(flatten)]
    data: DataFlag,
}

impl Undo {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let done = self.data.records().carry_out(Operation::Undo { change: self.change })?;
        say(done.words)?;
        if let Some(change) = done.change {
            note(format!("`escape undo {change}` does it again."));
        }
        Ok(())
    }
}

/// Says what it did, and whether that is final. Without `is_sure`, one that would lose something
/// only says so.
pub(crate) fn carry_out(
    mut records: Records,
    operation: Operation,
    is_sure: bool,
) -> anyhow::Result<()> {
    if let Some(question) = records.question(&operation)?.filter(|_| !is_sure) {
        bail!("nothing was changed. {} Add --yes to go ahead.", question.text);
    }
    let done = records.carry_out(operation)?;
    match done.student {
        Some(student) => say(format!("{} Their code is {}.", done.words, student.code))?,
        None => say(done.words)?,
    }
    if done.change.is_some() {
        note("Nothing is lost: `escape log` lists your changes, and `escape undo` takes one back.");
    }
    Ok(())
}
