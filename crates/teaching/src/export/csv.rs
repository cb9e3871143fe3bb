//! CSV for spreadsheets.

use serde::{Deserialize, Serialize};

/// Between the cells.
#[derive(Clone, Copy, Default, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Separator {
    #[default]
    #[value(alias = ",")]
    Comma = b',',
    #[value(alias = ";")]
    Semicolon = b';',
    Tab = b'\t',
}

impl Separator {
    /// CSV in which no cell is a formula.
    pub fn csv(
        self,
        headings: impl IntoIterator<Item = impl AsRef<[u8]>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
    ) -> anyhow::Result<Vec<u8>> {
        let rows =
            rows.into_iter().map(|row| Vec::from_iter(row.into_iter().map(|it| as_text(&it))));
        self.csv_of_records(headings, rows)
    }

    /// Every field that a person wrote must have been through [`as_text`].
    pub fn csv_of_records(
        self,
        headings: impl IntoIterator<Item = impl AsRef<[u8]>>,
        rows: impl IntoIterator<Item = impl Serialize>,
    ) -> anyhow::Result<Vec<u8>> {
        // The byte-order mark is what makes Excel read UTF-8.
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .delimiter(self as u8)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        csv.write_record(headings)?;
        rows.into_iter().try_for_each(|row| csv.serialize(row))?;
        Ok(csv.into_inner()?)
    }
}

/// Keeps a spreadsheet from reading a formula, whether it splits cells at commas or semicolons.
pub fn as_text(cell: &str) -> String {
    if is_number(cell) {
        return cell.into();
    }
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"', '\t', '\r', '\n'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let defused = |part| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    cell.split_inclusive([';', ',']).map(defused).collect()
}

/// As `-5`, `-2,5` or `+10%`.
fn is_number(cell: &str) -> bool {
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let mut parts = unsigned.strip_suffix('%').unwrap_or(unsigned).splitn(2, ['.', ',']);
    parts.all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "-2+3", "@a", "a;=1", "a,=1", "Zoë-Ann", "0042"].map(super::as_text);
        assert_eq!(names, ["'=1+1", "'-2+3", "'@a", "a;'=1", "a,'=1", "Zoë-Ann", "0042"]);
    }

    #[test]
    fn a_number_stays_a_number() {
        let numbers = ["-5", "-2.5", "-2,5", "+10%"];
        assert_eq!(numbers.map(super::as_text), numbers);
        assert_eq!(["-", "-inf", "-1,-A1"].map(super::as_text), ["'-", "'-inf", "'-1,'-A1"]);
    }
}
