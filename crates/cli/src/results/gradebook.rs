//! `escape results --roster NAME`: the league, and the gradebook in each of its shapes.

use anyhow::Context;
use escape_roster::Person;
use escape_store::{Class, Gradebook, GradebookLine, Total};

use crate::output::{note, say, say_table};
use crate::sheet::SheetFlags;

/// A platform that imports grades.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Platform {
    Canvas,
    Moodle,
}

/// A heading for each column, and a row of cells for each student.
pub(super) struct Sheet {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Sheet {
    /// A class's column holds place points, and is empty for an absence. `details` adds three more.
    pub(super) fn plain(book: &Gradebook, details: bool) -> Self {
        let whole_term = ["id", "name", "total", "league", "attended", "races", "finishes"];
        let per_class: &[&str] =
            if details { &["", " present", " races", " finishes"] } else { &[""] };
        let mut headings = whole_term.map(String::from).to_vec();
        for class in &book.classes {
            headings.extend(per_class.iter().map(|what| format!("{}{what}", title(class))));
        }
        let row = |line: &GradebookLine| {
            let Total { place_points, races, finishes, .. } = line.total;
            let attended = line.classes.iter().flatten().count() as i64;
            let mut row = vec![line.member.person.id().to_owned(), line.member.person.name()];
            let figures = [place_points, line.league_points, attended, races, finishes];
            row.extend(figures.map(|figure| figure.to_string()));
            for class in &line.classes {
                let cells = [
                    class.map(|total| total.place_points),
                    Some(class.is_some().into()),
                    class.map(|total| total.races),
                    class.map(|total| total.finishes),
                ];
                let cell =
                    |figure: &Option<i64>| figure.map(|it| it.to_string()).unwrap_or_default();
                row.extend(cells[..per_class.len()].iter().map(cell));
            }
            row
        };
        Self { headings, rows: book.lines.iter().map(row).collect() }
    }

    /// Moodle refuses a grade over 100, so each is a percentage of the best in its column.
    pub(super) fn for_platform(book: &Gradebook, platform: Platform) -> anyhow::Result<Self> {
        let mut sheet = match platform {
            Platform::Canvas => Self::canvas_students(book),
            Platform::Moodle => Self::moodle_students(book)?,
        };
        let no_grade = match platform {
            Platform::Canvas => "",
            Platform::Moodle => "-",
        };
        let league = book.lines.iter().map(|line| line.league_place.map(|_| line.league_points));
        sheet.add_grades("league", league.collect(), no_grade);
        for (index, class) in book.classes.iter().enumerate() {
            let points = book.lines.iter().map(|line| Some(line.classes[index]?.place_points));
            sheet.add_grades(&title(class), points.collect(), no_grade);
        }
        if let Platform::Canvas = platform {
            let mut possible = ["Points Possible", "", "", "", ""].map(String::from).to_vec();
            possible.resize(sheet.headings.len(), "100".into());
            sheet.rows.insert(0, possible);
        }
        Ok(sheet)
    }

    /// Canvas wants these five columns first, in this order, and matches by whichever is filled.
    fn canvas_students(book: &Gradebook) -> Self {
        Self::students(book, ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], |it| {
            let name = it.sortable_name();
            [&name, &it.platform_id, &it.school_id, &it.login, &it.section].map(String::clone)
        })
    }

    /// Moodle gives up on the whole file at a student whom it cannot match.
    fn moodle_students(book: &Gradebook) -> anyhow::Result<Self> {
        let people = || book.lines.iter().map(|line| &line.member.person);
        let keys = [
            ("ID number", people().all(|it| !it.school_id.is_empty())),
            ("Email address", people().all(|it| !it.email.is_empty())),
            ("Username", people().all(|it| !it.login.is_empty())),
        ];
        let (key, _) = keys.into_iter().find(|(_, is_known_for_all)| *is_known_for_all).context(
            "Moodle needs every student's ID number, email address or username; import Moodle's \
             list of participants into the roster first",
        )?;
        note(format!("In Moodle, identify users by {key}."));
        let headings = ["First name", "Last name", "ID number", "Email address", "Username"];
        Ok(Self::students(book, headings, |it| {
            [&it.given, &it.family, &it.school_id, &it.email, &it.login].map(String::clone)
        }))
    }

    fn students(book: &Gradebook, headings: [&str; 5], cells: fn(&Person) -> [String; 5]) -> Self {
        let rows = book.lines.iter().map(|line| cells(&line.member.person).to_vec()).collect();
        Self { headings: headings.map(String::from).to_vec(), rows }
    }

    fn add_grades(&mut self, title: &str, points: Vec<Option<i64>>, no_grade: &str) {
        self.headings.push(format!("Escape {title}"));
        let best = points.iter().flatten().fold(1, |best, &points| best.max(points));
        for (row, points) in self.rows.iter_mut().zip(points) {
            let percent = points.map(|points| (points * 100 + best / 2) / best);
            row.push(percent.map_or(no_grade.into(), |percent| percent.to_string()));
        }
    }

    pub(super) fn write(self, flags: &SheetFlags) -> anyhow::Result<()> {
        flags.write(&flags.csv(self.headings, self.rows)?)
    }

    pub(super) fn say(self) -> anyhow::Result<()> {
        say_table(self.headings.iter().map(String::as_str), 2, self.rows)
    }
}

/// It stays the same from one export to the next, so that a platform fills the same column again.
fn title(class: &Class) -> String {
    format!("class {} {}", class.id, class.began.split(' ').next().unwrap_or_default())
}

/// The whole league, bottom and all, which only the teacher sees.
pub(super) fn say_league(book: &Gradebook) -> anyhow::Result<()> {
    say(format!("League: each student's best {} of {}", book.counted, book.classes.len()))?;
    let mut lines: Vec<_> = book.lines.iter().collect();
    lines.sort_by_key(|line| line.league_place.unwrap_or(u32::MAX));
    let row = |line: &&GradebookLine| {
        [
            line.league_place.map_or("-".into(), |place| place.to_string()),
            line.member.person.name(),
            line.league_points.to_string(),
            line.classes.iter().flatten().count().to_string(),
        ]
    };
    say_table(["place", "name", "points", "attended"], 2, lines.iter().map(row))?;
    let mut improved = lines.iter().filter(|line| line.is_most_improved);
    improved.try_for_each(|line| say(format!("Most improved: {}", line.member.person.name())))
}
