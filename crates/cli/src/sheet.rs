//! Writing for spreadsheets and other programs, to a file or to stdout.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::out_file::{Kind, OutFile};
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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
#[repr(u8)]
enum Separator {
    #[default]
    #[value(alias = ",")]
    Comma = b',',
    #[value(alias = ";")]
    Semicolon = b';',
    Tab = b'\t',
}

impl SheetFlags {
    pub(crate) fn to(out: PathBuf) -> Self {
        Self { out: Some(out), separator: None }
    }

    /// Whether either was given, which asks for CSV as well as `--csv` does.
    pub(crate) fn are_given(&self) -> bool {
        self.out.is_some() || self.separator.is_some()
    }

    /// CSV in which no cell is a formula.
    pub(crate) fn csv(
        &self,
        headings: impl IntoIterator<Item = impl AsRef<[u8]>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
    ) -> anyhow::Result<Vec<u8>> {
        let rows =
            rows.into_iter().map(|row| Vec::from_iter(row.into_iter().map(|it| as_text(&it))));
        self.csv_of_records(headings, rows)
    }

    /// Every field that a person wrote must have been through [`as_text`].
    pub(crate) fn csv_of_records(
        &self,
        headings: impl IntoIterator<Item = impl AsRef<[u8]>>,
        rows: impl IntoIterator<Item = impl Serialize>,
    ) -> anyhow::Result<Vec<u8>> {
        // The byte-order mark is what makes Excel read UTF-8.
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .delimiter(self.separator.unwrap_or_default() as u8)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        csv.write_record(headings)?;
        rows.into_iter().try_for_each(|row| csv.serialize(row))?;
        Ok(csv.into_inner()?)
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

/// Keeps a spreadsheet from reading a formula, whether it splits cells at commas or semicolons.
pub(crate) fn as_text(cell: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"', '\t', '\r', '\n'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let defused = |part| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    cell.split_inclusive([';', ',']).map(defused).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "-2", "@a", "a;=1", "a,=1", "Zoë-Ann", "0042"].map(super::as_text);
        assert_eq!(names, ["'=1+1", "'-2", "'@a", "a;'=1", "a,'=1", "Zoë-Ann", "0042"]);
    }
}
