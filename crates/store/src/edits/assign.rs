//! Giving a lesson to a roster after it was held.

use escape_protocol::counted;
use rusqlite::Connection;

use super::lessons::{Seat, find_seat, read_seats, seat_and_aliases};
use crate::error::{Failure, StoreError};
use crate::journal::RowKey;
use crate::lessons::{LessonName, call_roll, end_lesson};
use crate::members::{Member, Roster, Who};
use crate::store::{Store, find_lesson};

/// Who each student of a lesson is on a roster.
#[derive(Clone, Debug)]
pub struct LessonMatch {
    lesson: LessonName,
    roster: Roster,
    pub seats: Vec<SeatMatch>,
}

#[derive(Clone, Debug)]
pub struct SeatMatch {
    /// Their number in the lesson.
    pub seat: i64,
    /// What they were called in it.
    pub name: String,
    /// `None` makes them a guest.
    pub member: Option<Member>,
    /// Whether a typed name is all that says so.
    pub is_guess: bool,
}

impl Store {
    /// Changes nothing. Each of `told` is someone in the lesson, and the student whom the teacher
    /// says they are, or `None` for nobody.
    pub fn plan_assignment(
        &self,
        lesson: &LessonName,
        roster: &str,
        told: &[(String, Option<Who>)],
    ) -> Result<LessonMatch, StoreError> {
        let roster = self.roster(roster)?;
        let seats = self.read(|db| match_seats(db, find_lesson(db, lesson)?.id, &roster, told))?;
        Ok(LessonMatch { lesson: lesson.clone(), roster, seats })
    }

    pub fn assign(
        &self,
        LessonMatch { lesson, roster, seats }: &LessonMatch,
    ) -> Result<String, StoreError> {
        self.change_lesson(lesson, |change, lesson| {
            let db = change.db;
            self.refuse_if_running(lesson)?;
            // Carrying it on would bring back its old roster.
            end_lesson(db, lesson.id)?;
            let mut number = lesson.number.filter(|_| lesson.roster.as_ref() == Some(&roster.name));
            let next = "SELECT coalesce(max(number), 0) + 1 FROM classes WHERE roster = ?";
            let number =
                *number.get_or_insert(db.query_row(next, [roster.id.0], |row| row.get(0))?);
            change.set(RowKey::Lesson(lesson.id), "roster", roster.id.0)?;
            change.set(RowKey::Lesson(lesson.id), "number", number)?;
            if lesson.roster.as_ref() != Some(&roster.name) {
                copy_roll(db, lesson.id, roster)?;
            }
            for SeatMatch { seat, member, .. } in seats {
                let member = member.as_ref().map(|member| member.id.0);
                for id in seat_and_aliases(db, lesson.id, *seat)? {
                    let query = "SELECT 1 FROM students JOIN members ON member = members.id
                                 WHERE class = ? AND students.id = ? AND members.merged_into = ?";
                    if !db.prepare_cached(query)?.exists((lesson.id, id, member))? {
                        change.set(RowKey::Seat(lesson.id, id), "member", member)?;
                    }
                }
            }
            let matched = seats.iter().filter(|seat| seat.member.is_some()).count();
            Ok(format!(
                "Made {lesson} lesson {}/{number}, with {} and {}.",
                roster.name,
                counted(matched, "student"),
                counted(seats.len() - matched, "guest"),
            ))
        })
    }
}

/// From the roster's lesson that is nearest in time, so that someone who joined it weeks later was
/// not absent.
fn copy_roll(db: &Connection, lesson: i64, roster: &Roster) -> rusqlite::Result<()> {
    db.execute(
        "INSERT OR IGNORE INTO roll (class, roster, member)
         SELECT ?1, ?2, member FROM roll WHERE roster = ?2 AND class =
             (SELECT id FROM classes WHERE roster = ?2 AND number IS NOT NULL AND id != ?1
              ORDER BY abs(id - ?1))",
        [lesson, roster.id.0],
    )?;
    let has_roll = db
        .prepare("SELECT 1 FROM roll WHERE class = ? AND roster = ?")?
        .exists([lesson, roster.id.0])?;
    if has_roll { Ok(()) } else { call_roll(db, lesson) }
}

fn match_seats(
    db: &Connection,
    lesson: i64,
    roster: &Roster,
    told: &[(String, Option<Who>)],
) -> Result<Vec<SeatMatch>, Failure> {
    let seats = read_seats(db, lesson)?;
    let mut answers = Vec::new();
    for (seat, student) in told {
        let member = student.as_ref().map(|student| roster.student(student)).transpose()?;
        answers.push((find_seat(&seats, seat)?.id, member.cloned()));
    }
    let former = roster.former_members(db)?;
    let mut matches = Vec::new();
    for Seat { id, name, member } in seats {
        let answer = answers.iter().find(|(seat, _)| *seat == id).map(|(_, it)| it.clone());
        // Someone who has left the roster since keeps their part in the lesson.
        if answer.is_none() && former.iter().any(|it| Some(it.id.0) == member) {
            continue;
        }
        let by_code = roster.members.iter().find(|it| Some(it.id.0) == member);
        let is_guess = answer.is_none() && by_code.is_none();
        let member = answer.unwrap_or_else(|| by_code.or_else(|| guess(roster, &name)).cloned());
        matches.push(SeatMatch { seat: id, name, is_guess: is_guess && member.is_some(), member });
    }
    Ok(matches)
}

/// A first name will do, if only one student has it.
fn guess<'a>(roster: &'a Roster, name: &str) -> Option<&'a Member> {
    let has_it = |member: &&Member| member.person.has_first_name(name);
    let mut candidates = roster.called(name);
    candidates.extend(roster.members.iter().filter(has_it));
    let first = *candidates.first()?;
    candidates.iter().all(|other| other.id == first.id).then_some(first)
}
