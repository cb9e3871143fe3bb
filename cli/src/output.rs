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
pub(crate) fn say_table<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    text_columns: usize,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> anyhow::Result<()> {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(Vec::from_iter(heading));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(Text::from).collect::<Vec<_>>()));
    table
        .column_iter_mut()
        .skip(text_columns)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    say(table.trim_fmt())
}
