//! Reading back what the teacher has typed into `grades.csv`, however their spreadsheet saved it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, ensure};
use escape_grade::Status;
use escape_store::Override;

use super::feedback::earned_on;
use super::record::{Markbook, read_if_there};
use super::row::{Row, Version, number_in};
use super::sheet::HEADINGS;

const MAX_LINES: usize = 10_000;

/// A line's cells, by their headings.
struct Line(BTreeMap<String, String>);

impl Line {
    fn cell(&self, heading: &str) -> Option<&str> {
        self.0.get(heading).map(String::as_str)
    }

    fn text(&self, heading: &str) -> &str {
        self.cell(heading).unwrap_or_default()
    }
}

impl Markbook {
    /// It can be called again, to take in what has been saved since.
    pub(crate) fn read_typing(&mut self) -> anyhow::Result<()> {
        let path = self.sheet_path();
        let Some(bytes) = read_if_there(&path)?.filter(|bytes| !bytes.is_empty()) else {
            return Ok(());
        };
        let (headings, lines) = read_lines(&bytes).with_context(|| {
            format!(
                "{} cannot be read as marks, so it was left alone; mend it, or move it away to do without what was typed there",
                path.display()
            )
        })?;
        self.own_headings =
            headings.into_iter().filter(|it| !HEADINGS.contains(&it.as_str())).collect();
        let (mut numbers, mut read) = (BTreeSet::new(), BTreeSet::new());
        for line in lines {
            // A line that was copied to make another has the same number.
            let number = line.text("row").parse().ok().filter(|&number| numbers.insert(number));
            // A line with no name is a total, which a spreadsheet works out again.
            let is_wanted = !line.text("name").is_empty()
                && self.dropped_rows.iter().all(|row| row.page != line.text("feedback"));
            let adopted = |book: &mut Self| is_wanted.then(|| book.adopt(&line));
            let Some(place) = self.find(&line, number, &read).or_else(|| adopted(self)) else {
                continue;
            };
            let Some(row) = self.former_rows.iter_mut().chain(&mut self.rows).nth(place) else {
                continue;
            };
            row.read_typing(&line, number);
            let written = row.own_cells.clone();
            if read.insert(place) {
                row.own_cells.clear();
            }
            let cells = self.own_headings.iter().map(|heading| {
                let cell = line.text(heading);
                let kept = written.get(heading).filter(|it| is_unchanged(cell, it));
                (heading.clone(), kept.map_or(cell, String::as_str).to_owned())
            });
            row.own_cells.extend(cells.filter(|(_, cell)| !cell.is_empty()));
        }
        Ok(())
    }

    /// A place among [`Self::all_rows`]. Those in `read` have had their line.
    fn find(&self, line: &Line, number: Option<u32>, read: &BTreeSet<usize>) -> Option<usize> {
        let first_free = |test: &dyn Fn(&Row) -> bool| {
            self.all_rows().enumerate().position(|(place, row)| !read.contains(&place) && test(row))
        };
        let is_named = |row: &Row| {
            let is_id = row.id.trim_start_matches('0') == line.text("id").trim_start_matches('0');
            row.name == line.text("name").trim_start_matches('\'')
                && (is_id || line.text("id").is_empty())
        };
        // The line of a merged student is the kept student's.
        let by_number = self.all_rows().position(|row| {
            row.merged_into.is_none() && row.versions.iter().any(|it| Some(it.number) == number)
        });
        by_number
            .or_else(|| first_free(&|row| row.page == line.text("feedback")))
            .or_else(|| first_free(&is_named))
    }

    /// A line that the record lacks: the teacher's own, or one from before there were records. Only
    /// its page can then tell an earned mark from a typed one.
    fn adopt(&mut self, line: &Line) -> usize {
        let place = self.add_row(line.text("name").trim_start_matches('\''));
        let mut row = Row { id: line.text("id").into(), ..self.rows[place].clone() };
        if line.text("feedback").ends_with("-feedback.html")
            && self.all_rows().all(|it| it.page != line.text("feedback"))
        {
            row.page = line.text("feedback").into();
        }
        let page = self.page_path(&row).and_then(|path| std::fs::read_to_string(path).ok());
        let earned = line.text("earned").parse().ok().or_else(|| earned_on(&page?));
        if !["", &Status::Missing.to_string()].contains(&line.text("status")) {
            (row.mark.earned, row.mark.status) = (earned, line.text("status").into());
        }
        row.work.file = line.text("file").into();
        row.work.is_late = (line.text("late") == "yes").then_some(true);
        row.work.notes.extend(line.cell("note").filter(|it| !it.is_empty()).map(String::from));
        let mark = earned.map(|it| it.to_string()).unwrap_or_default();
        // The sheet's numbers may be those of a record that was lost.
        self.last_number =
            self.last_number.max(line.text("row").parse().unwrap_or(0).min(u32::MAX / 2));
        row.versions.push(Version { mark, note: line.text("note").into(), ..Version::default() });
        self.rows[place] = row;
        self.former_rows.len() + place
    }
}

impl Row {
    fn read_typing(&mut self, line: &Line, number: Option<u32>) {
        let place = self.versions.iter().position(|it| Some(it.number) == number);
        let place = place.unwrap_or(self.versions.len().saturating_sub(1));
        let Some(version) = self.versions.get_mut(place) else { return };
        // Gives the cell as it was and as it is, and notes that it has been read.
        let typed = |heading, seen: &mut String| {
            let cell = line.cell(heading).filter(|cell| !is_unchanged(cell, seen))?;
            Some((std::mem::replace(seen, cell.into()), cell))
        };
        let mark = typed("mark", &mut version.mark).filter(|(was, is)| as_mark(was) != as_mark(is));
        let reason = typed("reason", &mut version.reason).map(|(_, reason)| reason.to_owned());
        if let Some((was, note)) = typed("note", &mut version.note) {
            let ours = was.strip_suffix(&self.remark).unwrap_or(&was).trim();
            self.remark = note.replacen(ours, "", 1).trim().into();
        }

        let earned = self.mark.earned.map(|it| it.to_string()).unwrap_or_default();
        match (mark.map(|(_, mark)| as_mark(mark)), reason, self.mark.overridden.clone()) {
            (Some(mark), ..) if mark == earned => self.set_override(None),
            (Some(mark), reason, before) => {
                let reason = reason.or(before.map(|it| it.reason)).unwrap_or_default();
                self.set_override(Some(Override { mark, reason }));
            }
            (None, Some(reason), Some(before)) => {
                self.set_override(Some(Override { reason, ..before }))
            }
            // A reason alone must not hold a mark where it is.
            (None, Some(reason), None) => {
                self.remark = format!("{} {reason}", self.remark).trim().into()
            }
            (None, None, _) => {}
        }
    }
}

/// A number in its plain form, and anything else as it is.
fn as_mark(cell: &str) -> String {
    number_in(cell).map_or_else(|| cell.into(), |number| number.to_string())
}

/// Whether `cell` is still `written`, but for the `?` that plain CSV has for a letter that it lacks.
fn is_unchanged(cell: &str, written: &str) -> bool {
    let is_same = |(now, was): (char, char)| now == was || now == '?' && !was.is_ascii();
    cell.chars().count() == written.chars().count()
        && cell.chars().zip(written.chars()).all(is_same)
}

fn read_lines(bytes: &[u8]) -> anyhow::Result<(Vec<String>, Vec<Line>)> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not UTF-8; save it again as \"CSV UTF-8\"");
    let has_marks = |cells: &csv::StringRecord| {
        ["name", "mark"].iter().all(|it| cells.iter().any(|cell| cell.eq_ignore_ascii_case(it)))
    };
    let from_headings = |separator| {
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
        let mut lines = csv.from_reader(text.as_bytes()).into_records().flatten();
        Some((lines.find(has_marks)?, lines))
    };
    let (headings, lines) = [b',', b';', b'\t']
        .into_iter()
        .find_map(from_headings)
        .context("it has no columns called name and mark")?;
    let lines: Vec<_> = lines
        .filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
        .take(MAX_LINES + 1)
        .collect();
    ensure!(lines.len() <= MAX_LINES, "it has over {MAX_LINES} rows");

    let width = lines
        .iter()
        .filter_map(|cells| Vec::from_iter(cells).iter().rposition(|it| !it.is_empty()))
        .max()
        .map_or(0, |last| last + 1);
    let mut names: Vec<String> = Vec::new();
    for place in 0..width.max(
        Vec::from_iter(&headings).iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1),
    ) {
        let heading = headings.get(place).unwrap_or_default();
        let heading =
            HEADINGS.into_iter().find(|ours| ours.eq_ignore_ascii_case(heading)).unwrap_or(heading);
        let is_usable = !heading.is_empty() && names.iter().all(|name| name != heading);
        names.push(if is_usable {
            heading.into()
        } else {
            format!("{heading} column {}", place + 1).trim().into()
        });
    }
    let line = |cells: &csv::StringRecord| {
        Line(names.iter().cloned().zip(cells.iter().map(String::from)).collect())
    };
    let lines = lines.iter().map(line).collect();
    Ok((names, lines))
}
