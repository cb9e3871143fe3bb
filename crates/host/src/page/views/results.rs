//! Stored lessons, the league, and one student's term.

use escape_pages::teacher::{
    Absence, League, LessonLine, Race, Results, Seat, Sheet, StoredLesson, StoredTournament, Term,
};
use escape_protocol::{DEFAULT_ROOM, counted};
use escape_store::{
    Gradebook, GradebookLine, Lesson, LessonName, MemberId, Part, ResultRow, Store, StoreError,
    Verdict,
};
use escape_teaching::tables;
use escape_view::ordinal;

use super::classes::member;

fn sheet(tables::Sheet { headings, text_columns, rows }: tables::Sheet) -> Sheet {
    Sheet { headings, text_columns, rows }
}

/// Each student's part in a lesson, if it has a column in the gradebook.
fn parts<'a>(book: &'a Gradebook, lesson: &Lesson) -> Option<Vec<(&'a GradebookLine, Part)>> {
    let column = book.lessons.iter().position(|it| it.id == lesson.id)?;
    Some(book.lines.iter().filter_map(|line| Some((line, line.lessons[column]?))).collect())
}

pub(super) fn all(store: &Store, roster: Option<String>) -> anyhow::Result<Results> {
    let roster = roster.map(|name| store.roster(&name)).transpose()?;
    let book = roster.as_ref().map(|roster| store.gradebook(&roster.name)).transpose()?;
    let mut lessons = if store.exists() { store.lessons()? } else { Vec::new() };
    lessons.retain(|lesson| lesson.roster.as_ref() == roster.as_ref().map(|roster| &roster.name));
    let line = |lesson: Lesson| {
        let came = book.as_ref().and_then(|book| parts(book, &lesson)).map(|parts| {
            let came = parts.iter().filter(|(_, part)| part.total().is_some()).count();
            format!("{came} of {}", parts.len())
        });
        let name = match lesson.name() {
            LessonName::InRoster(_, number) => format!("Lesson {number}"),
            LessonName::Id(id) if roster.is_none() => format!("Lesson {id}"),
            LessonName::Id(_) => "No lesson".into(),
        };
        let Lesson { id, began, title, races, is_void, .. } = lesson;
        LessonLine { id, name, began, title, races, is_void, came }
    };
    let league = |book: &Gradebook| League {
        rule: tables::league_rule(book),
        best: roster.as_ref().and_then(|roster| roster.best),
        sheet: sheet(tables::league(book)),
        most_improved: book
            .lines
            .iter()
            .find(|it| it.is_most_improved)
            .map(|it| it.member.person.name()),
    };
    Ok(Results {
        lessons: lessons.into_iter().map(line).collect(),
        league: book.as_ref().filter(|book| book.raced > 0).map(league),
        has_exercises: book
            .iter()
            .flat_map(|book| &book.lines)
            .any(|line| line.exercises.is_some()),
        has_homework: book.is_some_and(|book| !book.homework.is_empty()),
    })
}

pub(super) fn lesson(store: &Store, name: &LessonName) -> anyhow::Result<StoredLesson> {
    let lesson = store.lesson(name)?;
    let rows = store.rows_with_void(Some(lesson.id))?;
    let race = |rows: &[ResultRow]| {
        let ResultRow { race, ended, room, board, mode, verdict, .. } = &rows[0];
        Race {
            number: *race,
            words: match &**room {
                DEFAULT_ROOM => format!("{ended}: {mode} on {board}."),
                _ => format!("{ended}: {mode} on {board}, in room {room}."),
            },
            why_uncounted: tables::why_uncounted(*verdict),
            can_count: matches!(verdict, Verdict::TooFew | Verdict::Void) && !lesson.is_void,
            sheet: sheet(tables::race(rows)),
        }
    };
    let tournament = |it: escape_store::StoredTournament| StoredTournament {
        podium: tables::podium(&it),
        qualifying: tables::qualifying(&it.qualifying).map(sheet),
    };
    let book = lesson.roster.as_ref().map(|name| store.gradebook(name).ok()).unwrap_or_default();
    let parts = book.as_ref().and_then(|book| parts(book, &lesson)).unwrap_or_default();
    let absent = parts.into_iter().filter(|(_, part)| part.total().is_none());
    let absence = |(line, part): (&GradebookLine, Part)| Absence {
        student: member(&line.member),
        is_excused: part == Part::Excused,
    };
    Ok(StoredLesson {
        standings: sheet(tables::standings(&rows)),
        races: rows.chunk_by(|one, other| one.race == other.race).map(race).collect(),
        tournaments: store.tournaments(lesson.id)?.into_iter().map(tournament).collect(),
        absent: absent.map(absence).collect(),
    })
}

pub(super) fn seats(store: &Store, lesson: &LessonName, roster: &str) -> anyhow::Result<Vec<Seat>> {
    let seats = store.plan_assignment(lesson, roster, &[])?.seats.into_iter();
    Ok(seats
        .map(|it| Seat {
            number: it.seat,
            name: it.name,
            student: it.member.map(|it| it.id.into()),
        })
        .collect())
}

pub(super) fn term(store: &Store, roster: &str, student: MemberId) -> anyhow::Result<Term> {
    let book = store.gradebook(roster)?;
    let line = book.lines.iter().find(|line| line.member.id == student).ok_or(StoreError::Gone)?;
    let mut summary = format!("Came to {}.", counted(line.attended(), "lesson"));
    if let Some((place, points)) = line.league {
        summary += &format!(
            " {} in the league, with {}.",
            ordinal(place as u16),
            counted(points, "point")
        );
    }
    Ok(Term {
        summary,
        lessons: sheet(tables::term(&book, line)),
        homework: sheet(tables::homework(&book, line)),
    })
}
