//! Results to stdout and everything else to stderr, without panicking on a closed pipe, and
//! with nothing in it that could steer a terminal.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use escape_protocol::{LinkQuality, Text, printable};
use escape_teaching::tables::Sheet;
use unicode_width::UnicodeWidthStr;

pub(crate) fn say(line: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", printable(&line.to_string()))?)
}

pub(crate) fn say_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{}", serde_json::to_string(value)?)?)
}

/// The verdict on a network.
pub(crate) fn say_link(link: LinkQuality) -> anyhow::Result<()> {
    if !link.poor {
        return say(format!("ok: good enough to race on: {link}"));
    }
    say(format!("poor: not good enough for a fair race: {link}"))?;
    say(format!(
        "The limits are {} ms and {}%. Try a cable, another network, or a server that is nearer.",
        LinkQuality::MAX_DELAY_MS,
        LinkQuality::MAX_LATE_PERCENT
    ))
}

pub(crate) fn note(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}

pub(crate) fn warn_of(warnings: &[impl Display]) {
    for warning in warnings.iter() {
        note(format!("warning: {warning}"));
    }
}

pub(crate) fn say_table<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    text_columns: usize,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> anyhow::Result<()> {
    Ok(stdout().write_all(table(heading, text_columns, rows).as_bytes())?)
}

pub(crate) fn say_sheet(Sheet { headings, text_columns, rows }: Sheet) -> anyhow::Result<()> {
    say_table(headings.iter().map(String::as_str), text_columns, rows)
}

pub(crate) fn note_table<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    text_columns: usize,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) {
    let _ = stderr().write_all(table(heading, text_columns, rows).as_bytes());
}

/// The first `text_columns` go to the left, and the rest, which are numbers, to the right.
fn table<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    text_columns: usize,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let mut lines: Vec<Vec<Text>> = vec![heading.into_iter().map(Text::from).collect()];
    lines.extend(rows.into_iter().map(|row| row.into_iter().map(Text::from).collect()));
    let mut widths = vec![0; lines[0].len()];
    for line in &lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }
    let mut table = String::new();
    for line in &lines {
        for (column, (cell, width)) in line.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            let [left, right] =
                if column < text_columns { [&**cell, &*padding] } else { [&*padding, &**cell] };
            table.extend([" ", left, right, " "]);
        }
        table.truncate(table.trim_end_matches(' ').len());
        table.push('\n');
    }
    table
}
