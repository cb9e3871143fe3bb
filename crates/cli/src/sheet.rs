//! Writing for spreadsheets and other programs, to a file or to stdout.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use escape_teaching::export::{Kind, OutFile, Separator};

use crate::output::note;

/// Where a sheet goes, and how its cells are parted.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct SheetFlags {
    /// Write to this file, which is safer than `>` in PowerShell
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Between the cells of CSV. Where decimals have a comma, Excel expects `semicolon`
    #[arg(long, value_enum, value_name = "NAME")]
    separator: Option<Separator>,
}

impl SheetFlags {
    pub(crate) fn separator(&self) -> Separator {
        self.separator.unwrap_or_default()
    }

    /// Whether either was given, which asks for CSV as well as `--csv` does.
    pub(crate) fn are_given(&self) -> bool {
        self.out.is_some() || self.separator.is_some()
    }

    /// Refuses an `--out` that [`Self::write`] would.
    pub(crate) fn check(&self, kind: Kind, data: &Path) -> anyhow::Result<()> {
        self.out.iter().try_for_each(|path| OutFile::new(path, kind, data).map(drop))
    }

    pub(crate) fn write(&self, kind: Kind, data: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let Some(path) = &self.out else { return Ok(stdout().write_all(bytes)?) };
        OutFile::new(path, kind, data)?.write(bytes)?;
        note(format!("Wrote {}.", path.display()));
        Ok(())
    }
}
