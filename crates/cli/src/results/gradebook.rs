//! `escape results --roster NAME`: the league, and the gradebook for a spreadsheet.

use escape_protocol::counted;
use escape_store::{Gradebook, GradebookLine, Mark, Marks, Part, Total};

use crate::output::{say, say_table};

/// A heading for each column, and a row of cells for each student.
pub(super) struct Sheet {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

/// A lesson's column holds place points. `details` adds three more for each, and two after them.
/// Homework comes last.
pub(super) fn sheet(book: &Gradebook, details: bool) -> Sheet {
    let whole_term = ["id", "name", "total", "league", "attended", "races", "finishes"];
    let per_lesson: &[&str] =
        if details { &["", " present", " races", " finishes"] } else { &[""] };
    let mut headings = whole_term.map(String::from).to_vec();
    for lesson in &book.lessons {
        headings.extend(per_lesson.iter().map(|what| format!("{}{what}", lesson.heading())));
    }
    let has_transfers = book.lines.iter().any(|line| elsewhere(line).is_some());
    headings.extend(has_transfers.then(|| "other rosters".into()));
    headings.extend(["excused", "taking part"].into_iter().filter(|_| details).map(String::from));
    headings.extend(book.homework.iter().map(|marks| Marks::heading_for(&marks.assignment)));

    let row = |line: &GradebookLine| {
        let Total { races, finishes, .. } = line.total().unwrap_or_default();
        let mut figures = vec![
            line.total().map(|total| total.place_points),
            line.league.map(|(_, points)| points),
            Some(line.attended()),
            Some(races),
            Some(finishes),
        ];
        for part in &line.lessons {
            let total = part.and_then(Part::total);
            let cells = [
                total.map(|total| total.place_points),
                part.map(|_| total.is_some().into()),
                total.map(|total| total.races),
                total.map(|total| total.finishes),
            ];
            figures.extend(&cells[..per_lesson.len()]);
        }
        figures.extend(has_transfers.then(|| elsewhere(line)));
        figures.extend([Some(line.excused()), line.taking_part()].into_iter().filter(|_| details));
        let who = [line.member.person.id().to_owned(), line.member.person.name()];
        let mark = |marks: &Marks| {
            marks.by_student.get(&line.member.id).map(Mark::text).unwrap_or_default()
        };
        who.into_iter()
            .chain(figures.into_iter().map(or_blank))
            .chain(book.homework.iter().map(mark))
            .collect()
    };
    Sheet { headings, rows: book.lines.iter().map(row).collect() }
}

/// The place points that a student who was moved has brought with them.
fn elsewhere(line: &GradebookLine) -> Option<i64> {
    let totals = line.elsewhere.iter().filter_map(|part| part.total());
    totals.map(|total| total.place_points).reduce(|sum, points| sum + points)
}

fn or_blank(figure: Option<i64>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

/// The whole league, bottom and all, which only the teacher sees.
pub(super) fn say_league(book: &Gradebook) -> anyhow::Result<()> {
    say(format!(
        "League: each student's best {} of {}",
        book.counted,
        counted(book.raced, "lesson")
    ))?;
    let mut lines: Vec<_> = book.lines.iter().collect();
    lines.sort_by_key(|line| line.league.map_or(u32::MAX, |(place, _)| place));
    let row = |line: &&GradebookLine| {
        [
            line.league.map_or("-".into(), |(place, _)| place.to_string()),
            line.member.person.name(),
            or_blank(line.league.map(|(_, points)| points)),
            line.attended().to_string(),
        ]
    };
    say_table(["place", "name", "points", "attended"], 2, lines.iter().map(row))?;
    let mut improved = lines.iter().filter(|line| line.is_most_improved);
    improved.try_for_each(|line| say(format!("Most improved: {}", line.member.person.name())))
}
