//! `escape log` and `escape undo`.

use escape_store::{LogEntry, Store};

use crate::flags::DataFlag;
use crate::markbook::show_stored_marks;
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
        log.into_iter().try_for_each(|LogEntry { number, made, words, is_undone }| {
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
        let store = Store::new(&self.data.dir());
        say(store.undo(self.change)?)?;
        store
            .log()?
            .last()
            .into_iter()
            .for_each(|it| note(format!("`escape undo {}` does it again.", it.number)));
        store
            .rosters()?
            .iter()
            .try_for_each(|roster| show_stored_marks(&store, roster, &self.data.dir()))
    }
}

/// Says what a change did, and that it is not final.
pub(crate) fn say_change(words: String) -> anyhow::Result<()> {
    say(words)?;
    note("Nothing is lost: `escape log` lists your changes, and `escape undo` takes one back.");
    Ok(())
}
