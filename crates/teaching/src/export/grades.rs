//! Which of a term's grades go to Canvas or Moodle.

use std::str::FromStr;

use anyhow::ensure;
use escape_protocol::counted;
use escape_store::{Gradebook, GradebookLine, Marks, Part};

use super::csv::Separator;
use super::platform::{GradeColumn, GradeFile, Platform};
use crate::records::Records;

/// A grade besides the one for taking part.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    League,
    Lessons,
    Marks,
    Exercises,
    /// By its number in the roster.
    Lesson(i64),
}

impl FromStr for Extra {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "league" => Ok(Self::League),
            "lessons" => Ok(Self::Lessons),
            "marks" => Ok(Self::Marks),
            "exercises" => Ok(Self::Exercises),
            number => number
                .parse()
                .map(Self::Lesson)
                .map_err(|_| "give league, lessons, marks, exercises or a lesson's number"),
        }
    }
}

impl Platform {
    /// A grade for taking part, and the `extras`.
    pub fn gradebook(
        self,
        book: &Gradebook,
        extras: &[Extra],
        separator: Separator,
        records: &Records,
    ) -> anyhow::Result<Vec<GradeFile>> {
        warn_of_thin_lessons(book, records);
        let people: Vec<_> = book.lines.iter().map(|line| &line.member.person).collect();
        let columns = columns(book, extras, records)?;
        let has_no_grades = columns.iter().flat_map(|it| &it.grades).all(Option::is_none);
        if has_no_grades && !book.homework.is_empty() && !extras.contains(&Extra::Marks) {
            records.note("Homework is left out unless you add it, on the page or by --add marks.");
        }
        self.files(&people, &columns, separator, records)
    }
}

/// None until a lesson has been held.
fn columns(
    book: &Gradebook,
    extras: &[Extra],
    records: &Records,
) -> anyhow::Result<Vec<GradeColumn>> {
    let column = |title: &str, grade: &dyn Fn(&GradebookLine) -> Option<i64>| GradeColumn {
        title: title.into(),
        grades: book.lines.iter().map(|line| Some(grade(line)? as f64)).collect(),
    };
    let mut columns = vec![column("taking part", &GradebookLine::taking_part)];
    if extras.contains(&Extra::League) {
        columns.push(column("league", &|line| book.league_percent(line)));
    }
    for extra in extras {
        if let Extra::Lesson(number) = *extra {
            let exists = book.lessons.iter().any(|lesson| lesson.number == Some(number));
            ensure!(
                exists,
                "the gradebook has no lesson {number}; `escape lesson list` shows them"
            );
        }
    }
    for (index, lesson) in book.lessons.iter().enumerate() {
        let is_named = lesson.number.is_some_and(|number| extras.contains(&Extra::Lesson(number)));
        if is_named || extras.contains(&Extra::Lessons) {
            columns.push(column(&lesson.heading(), &|line| line.lessons[index]?.league_points()));
        }
    }
    for marks in book.homework.iter().filter(|_| extras.contains(&Extra::Marks)) {
        let grade = |line: &GradebookLine| marks.by_student.get(&line.member.id)?.number();
        columns.push(GradeColumn {
            title: Marks::heading_for(&marks.assignment),
            grades: book.lines.iter().map(grade).collect(),
        });
    }
    if extras.contains(&Extra::Exercises) {
        let count = records.syllabus().exercises.len();
        columns.push(column("exercises", &|line| line.exercises_percent(count)));
    }
    Ok(columns)
}

/// A lesson that was only a try, with one student's code, would lower everyone else's grade.
fn warn_of_thin_lessons(book: &Gradebook, records: &Records) {
    for (index, lesson) in book.lessons.iter().enumerate() {
        let parts: Vec<_> = book.lines.iter().filter_map(|line| line.lessons[index]).collect();
        let came = parts.iter().filter_map(|part| part.total()).count();
        let absent = parts.iter().filter(|&&part| part == Part::Absent).count();
        if absent > 3 * came {
            let came = counted(came, "student");
            records.warn(format!("only {came} came to {lesson}. If it was no lesson, void it."));
        }
    }
}
