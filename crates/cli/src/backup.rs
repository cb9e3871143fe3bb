//! `escape backup` and `escape restore`.

use std::path::PathBuf;

use escape_teaching::Operation;

use crate::ask::confirm;
use crate::flags::DataFlag;
use crate::output::{note, say};

/// Writes rosters, results, work, saves and settings to one file, even during a lesson
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape backup autumn.backup")]
pub(crate) struct Backup {
    /// Where to write it. Only an earlier backup is replaced
    file: PathBuf,
    #[command(flatten)]
    data: DataFlag,
}

impl Backup {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let done = self.data.records().carry_out(Operation::BackUp { file: self.file.clone() })?;
        say(format!("Wrote {}. {}", self.file.display(), done.words))
    }
}

/// Brings a backup back, in place of what the data folder holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape restore autumn.backup")]
pub(crate) struct Restore {
    /// A file that `escape backup` wrote, or one from `backups` in the data folder
    file: PathBuf,
    /// Replace what the data folder holds without asking
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    data: DataFlag,
}

impl Restore {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut records = self.data.records();
        let restore = Operation::Restore { file: self.file };
        let question = records.question(&restore)?;
        records.store.check_unused()?;
        if let Some(question) = question.filter(|_| !self.yes) {
            note(question.text);
            confirm(&question.title)?;
        }
        say(records.carry_out(restore)?.words)
    }
}
