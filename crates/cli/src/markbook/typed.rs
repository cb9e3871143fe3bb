//! Reading back what the teacher has typed into `grades.csv`, however their spreadsheet saved it.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use escape_grade::Status;
use escape_store::Override;

use super::feedback::earned_on;
use super::record::{Markbook, read_if_there};
use super::row::Row;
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
                "{} cannot be read as marks, so it was left alone; mend it, or give another --out",
                path.display()
            )
        })?;
        self.own_headings =
            headings.into_iter().filter(|it| !HEADINGS.contains(&it.as_str())).collect();
        let mut taken = Vec::new();
        for line in lines {
            let place = self.find(&line, &taken).unwrap_or_else(|| self.adopt(&line));
            taken.push(place);
            let row = &mut self.rows[place];
            row.read_typing(&line);
            row.own_cells =
                self.own_headings.iter().map(|it| (it.clone(), line.text(it).into())).collect();
            row.own_cells.retain(|_, cell| !cell.is_empty());
        }
        Ok(())
    }

    fn find(&self, line: &Line, taken: &[usize]) -> Option<usize> {
        let free = || self.rows.iter().enumerate().filter(|(place, _)| !taken.contains(place));
        let by_number = free().find(|(_, row)| line.text("row").parse() == Ok(row.number));
        let by_page = || free().find(|(_, row)| row.page == line.text("feedback"));
        let is_named = |row: &Row| {
            let is_id = row.id.trim_start_matches('0') == line.text("id").trim_start_matches('0');
            row.name == line.text("name").trim_start_matches('\'')
                && (is_id || line.text("id").is_empty())
        };
        by_number
            .or_else(by_page)
            .or_else(|| free().find(|(_, row)| is_named(row)))
            .map(|(place, _)| place)
    }

    /// A line that the record lacks: the teacher's own, or one from before there were records. Only
    /// its page can tell an earned mark from a typed one.
    fn adopt(&mut self, line: &Line) -> usize {
        let place = self.add_row(line.text("name").trim_start_matches('\''));
        let mut row = Row { id: line.text("id").into(), ..self.rows[place].clone() };
        row.number = line
            .text("row")
            .parse()
            .ok()
            .filter(|&number| number > row.number)
            .unwrap_or(row.number);
        if line.text("feedback").ends_with("-feedback.html")
            && self.rows.iter().all(|it| it.page != line.text("feedback"))
        {
            row.page = line.text("feedback").into();
        }
        let page = self.page_path(&row).and_then(|path| std::fs::read_to_string(path).ok());
        let earned = line.text("earned").parse().ok().or_else(|| earned_on(&page?));
        row.seen[0] = earned.map(|it| it.to_string()).unwrap_or_default();
        row.seen[2] = line.text("note").into();
        if !["", &Status::Missing.to_string()].contains(&line.text("status")) {
            (row.mark.earned, row.mark.status) = (earned, line.text("status").into());
        }
        row.work.file = line.text("file").into();
        row.work.is_late = (line.text("late") == "yes").then_some(true);
        row.work.notes.extend(line.cell("note").filter(|it| !it.is_empty()).map(String::from));
        self.rows[place] = row;
        place
    }
}

impl Row {
    fn read_typing(&mut self, line: &Line) {
        let now = ["mark", "reason", "note"].map(|heading| line.cell(heading));
        let typed = |nth: usize| now[nth].filter(|&cell| cell != self.seen[nth]);
        let (mark, reason, note) = (typed(0).map(as_mark), typed(1), typed(2));
        let earned = self.mark.earned.map(|it| it.to_string()).unwrap_or_default();
        // A sheet that stayed open through the last run has been saved over that run's.
        let is_stale = line.cell("earned").is_some_and(|then| then != earned);

        if let Some(note) = note.filter(|_| !is_stale) {
            let ours = self.seen[2].strip_suffix(&self.remark).unwrap_or(&self.seen[2]).trim();
            self.remark = note.replacen(ours, "", 1).trim().into();
        }
        let mark = mark
            .filter(|mark| *mark != self.mark.text() && !(is_stale && mark == line.text("earned")));
        if mark.is_some() || reason.is_some() && !is_stale {
            let mark = mark.unwrap_or_else(|| self.mark.text());
            let reason = reason
                .map(String::from)
                .or_else(|| Some(self.mark.overridden.take()?.reason))
                .unwrap_or_default();
            let is_taken_back = mark == earned && typed(0).is_some();
            self.set_override((!is_taken_back).then_some(Override { mark, reason }));
        }
        for (seen, cell) in self.seen.iter_mut().zip(now) {
            *seen = cell.unwrap_or(seen).to_owned();
        }
    }
}

/// A number in its plain form, and anything else as it is.
fn as_mark(cell: &str) -> String {
    let number = cell.trim_end_matches([' ', '%']).replace(',', ".").parse::<f64>();
    number.ok().filter(|it| it.is_finite()).map_or_else(|| cell.into(), |number| number.to_string())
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
