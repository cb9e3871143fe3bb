//! `escape backup` and `escape restore`.

use std::path::PathBuf;

use escape_protocol::counted;
use escape_store::Store;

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
        let store = Store::new(&self.data.dir());
        store.back_up(&self.file)?;
        note("It holds names and personal codes, so keep it where only you can read it.");
        say(format!("Wrote {}, with {}.", self.file.display(), contents(&store)?))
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
        let data = self.data.dir();
        let store = Store::new(&data);
        store.check_backup(&self.file)?;
        if !store.is_empty() && !self.yes {
            let held = contents(&store).unwrap_or_else(|_| "saves or unreadable records".into());
            note(format!(
                "{} holds {held}. Restoring puts those aside, as a backup.",
                data.display()
            ));
            confirm("Restore?")?;
        }
        if let Some(replaced) = store.restore(&self.file)?.replaced {
            note(format!("What the folder held before is in {}.", replaced.display()));
        }
        say(format!("Restored {}.", contents(&Store::new(&data))?))
    }
}

fn contents(store: &Store) -> anyhow::Result<String> {
    let rosters = store.rosters()?;
    let students: usize = rosters.iter().map(|roster| roster.members.len()).sum();
    Ok(format!(
        "{}, {} and {}",
        counted(rosters.len(), "roster"),
        counted(students, "student"),
        counted(store.lessons()?.len(), "lesson")
    ))
}
