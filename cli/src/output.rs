//! Results to stdout and everything else to stderr, without panicking on a closed pipe, and
//! with nothing in it that could steer a terminal.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use comfy_table::{CellAlignment, Table};
use escape_protocol::{Text, printable};

pub(crate) fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", printable(&line.to_string()))?)
}

pub(crate) fn say_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", serde_json::to_string(value)?)?)
}

pub(crate) fn note(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}

pub(crate) fn warn_of(warnings: &[impl Display]) {
    warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
}

/// The first `text_columns` go to the left, and the rest, which are numbers, to the right.
pub(crate) fn say_table<const N: usize>(
    heading: [&str; N],
    text_columns: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> anyhow::Result<()> {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(heading);
    table.add_rows(rows.into_iter().map(|row| row.map(Text::from)));
    table
        .column_iter_mut()
        .skip(text_columns)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    say(table.trim_fmt())
}

/// A CSV file as spreadsheets want it. The byte-order mark is what makes Excel read UTF-8.
pub(crate) fn csv_bytes<Row: IntoIterator<Item = String>>(
    heading: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = Row>,
) -> anyhow::Result<Vec<u8>> {
    let start = Vec::from("\u{feff}");
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    csv.write_record(heading.into_iter().map(|cell| as_text(cell.as_ref())))?;
    for row in rows {
        csv.write_record(row.into_iter().map(|cell| as_text(&cell)))?;
    }
    Ok(csv.into_inner()?)
}

/// Keeps a spreadsheet from reading a formula, also where it splits cells at semicolons.
pub(crate) fn as_text(cell: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"', '\t', '\r', '\n'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let guarded = |part| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    cell.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
