//! Stored results as tables, for a terminal, the teacher's page or a spreadsheet.

use escape_grade::Status;
use escape_protocol::{PlayerKind, Table, counted};
use escape_store::{
    Gradebook, GradebookLine, Mark, Marks, Part, ResultRow, Standing, StoredTournament, Total,
    Verdict, kind_named,
};
use escape_view::Scoreboard;

/// A heading for each column, and a row of cells for each student.
pub struct Sheet {
    pub headings: Vec<String>,
    /// How many come before the numbers.
    pub text_columns: usize,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    fn of<const COLUMNS: usize>(
        headings: [&str; COLUMNS],
        rows: impl IntoIterator<Item = [String; COLUMNS]>,
    ) -> Self {
        let rows = rows.into_iter().map(Vec::from).collect();
        Self { headings: headings.map(String::from).into(), text_columns: 2, rows }
    }
}

/// A lesson's column holds place points. `details` adds three more for each, and two after them.
/// Homework comes next, and last the exercises passed, once anyone has run one.
pub fn gradebook(book: &Gradebook, details: bool) -> Sheet {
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
    let has_exercises = book.lines.iter().any(|line| line.exercises.is_some());
    headings.extend(has_exercises.then(|| "exercises passed".into()));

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
            .chain(has_exercises.then(|| or_blank(line.exercises_passed())))
            .collect()
    };
    Sheet { headings, text_columns: 2, rows: book.lines.iter().map(row).collect() }
}

/// The place points that a student who was moved has brought with them.
fn elsewhere(line: &GradebookLine) -> Option<i64> {
    let totals = line.elsewhere.iter().filter_map(|part| part.total());
    totals.map(|total| total.place_points).reduce(|sum, points| sum + points)
}

fn or_blank(figure: Option<i64>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

/// What the league adds up.
pub fn league_rule(book: &Gradebook) -> String {
    format!("each student's best {} of {}", book.counted, counted(book.raced, "lesson"))
}

/// The whole league, bottom and all, which only the teacher sees.
pub fn league(book: &Gradebook) -> Sheet {
    let mut lines: Vec<_> = book.lines.iter().collect();
    lines.sort_by_key(|line| line.league.map_or(u32::MAX, |(place, _)| place));
    let row = |line: &GradebookLine| {
        [
            line.league.map_or("-".into(), |(place, _)| place.to_string()),
            line.member.person.name(),
            or_blank(line.league.map(|(_, points)| points)),
            line.attended().to_string(),
        ]
    };
    Sheet::of(["place", "name", "points", "attended"], lines.into_iter().map(row))
}

/// One student's part in each lesson since they joined the roster.
pub fn term(book: &Gradebook, line: &GradebookLine) -> Sheet {
    let own = book.lessons.iter().zip(&line.lessons).filter_map(|(lesson, part)| {
        let number = lesson.number.unwrap_or(lesson.id);
        Some((format!("{number}: {} {}", lesson.day, lesson.title), (*part)?))
    });
    let elsewhere = line.elsewhere.iter().map(|&part| ("In another class".to_owned(), part));
    let row = |(lesson, part): (String, Part)| {
        let presence = match part {
            Part::Absent => "absent",
            Part::Excused => "excused",
            Part::Present { .. } => "present",
        };
        let figure = |of: fn(Total) -> i64| or_blank(part.total().map(of));
        [
            lesson.trim_end().into(),
            presence.into(),
            or_blank(part.league_points()),
            figure(|total| total.place_points),
            figure(|total| total.races),
            figure(|total| total.finishes),
        ]
    };
    let headings = ["lesson", "came", "league points", "place points", "races", "finishes"];
    Sheet::of(headings, elsewhere.chain(own).map(row))
}

/// One student's marks.
pub fn homework(book: &Gradebook, line: &GradebookLine) -> Sheet {
    let row = |marks: &Marks| {
        let mark = marks.by_student.get(&line.member.id);
        let status = mark.map_or_else(|| Status::Missing.to_string(), |mark| mark.status.clone());
        [marks.assignment.clone(), status, mark.map(Mark::text).unwrap_or_default()]
    };
    Sheet::of(["homework", "status", "mark"], book.homework.iter().map(row))
}

/// Of one lesson, given its rows.
pub fn standings(rows: &[ResultRow]) -> Sheet {
    let line = |Standing { name, kind, place, total, .. }| {
        let Total { place_points, score, races, wins, finishes, caught } = total;
        let [points, score, races, wins, finishes, caught] =
            [place_points, score, races, wins, finishes, caught].map(|number| number.to_string());
        [place.to_string(), marked(&name, &kind), points, score, races, wins, finishes, caught]
    };
    let headings = ["place", "name", "points", "score", "races", "wins", "finishes", "caught"];
    Sheet::of(headings, escape_store::standings(rows).into_iter().map(line))
}

/// A student's bot goes by their name.
fn marked(name: &str, kind: &str) -> String {
    if kind_named(kind) == PlayerKind::Bot { format!("{name} (bot)") } else { name.into() }
}

/// Given the rows of one race.
pub fn race(rows: &[ResultRow]) -> Sheet {
    let or_dash = |number: Option<i64>| number.map_or("-".into(), |number| number.to_string());
    let line = |row: &ResultRow| {
        let [place, points, score, finishes, caught] =
            [row.place, row.total.place_points, row.score, row.finishes, row.caught]
                .map(|number| number.to_string());
        let [best, route] = [row.best_time, row.efficiency].map(or_dash);
        [place, marked(&row.name, &row.kind), points, score, finishes, best, caught, route]
    };
    let headings =
        ["place", "name", "points", "score", "finishes", "best rounds", "caught", "route %"];
    Sheet::of(headings, rows.iter().map(line))
}

/// `None` for a race that counts.
pub fn why_uncounted(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Counts => None,
        Verdict::OwnRoom => Some("It does not count, since a student opened the room."),
        Verdict::TooFew => {
            Some("It does not count, since most of the lesson's students were not in it.")
        }
        Verdict::Void => Some("It is void."),
    }
}

/// `None` if no heat was finished.
pub fn qualifying(table: &Table) -> Option<Sheet> {
    let lines = table.lines.iter().zip(&table.tie_breakers).map(|(line, tie_breaker)| {
        [
            line.place.to_string(),
            line.name.to_string(),
            line.place_points.to_string(),
            tie_breaker.wins.to_string(),
            tie_breaker.laps.to_string(),
            line.races.to_string(),
        ]
    });
    let has_races = table.lines.iter().any(|line| line.races > 0);
    has_races.then(|| Sheet::of(["place", "name", "points", "wins", "laps", "races"], lines))
}

/// A line for each step, and one for the most improved. None if it came to no end.
pub fn podium(tournament: &StoredTournament) -> Vec<String> {
    let StoredTournament { outcome, most_improved, .. } = tournament;
    let steps = outcome.iter().flat_map(|table| Scoreboard::new(table, None).podium());
    let mut lines: Vec<_> =
        steps.map(|step| format!("{}. {}", step.place, step.names.join(", "))).collect();
    if let Some(name) = most_improved.as_ref().filter(|_| !lines.is_empty()) {
        lines.push(format!("Most improved: {name}"));
    }
    if tournament.lacks_final && !lines.is_empty() {
        lines.push("No final was run, so these are the qualifying places.".into());
    }
    lines
}
