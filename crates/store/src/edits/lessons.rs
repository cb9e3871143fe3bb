//! Changes to one lesson.

use rusqlite::Connection;

use super::rosters::is_fit_to_show;
use crate::counting::{Ruling, Verdict, verdicts};
use crate::error::{Failure, StoreError};
use crate::history::{LessonResults, Part};
use crate::journal::{Change, RowKey, Subject};
use crate::lessons::{Lesson, LessonName};
use crate::members::Who;
use crate::server_lock::is_running;
use crate::store::{Store, find_lesson};

impl Store {
    /// Leaves a lesson out of every total, or puts it back.
    pub fn void_lesson(&self, lesson: &LessonName, is_void: bool) -> Result<String, StoreError> {
        self.change_lesson(lesson, |change, lesson| {
            change.set(RowKey::Lesson(lesson.id), "voided", is_void)?;
            Ok(if is_void {
                format!("Voided {lesson}.")
            } else {
                format!("Brought back {lesson}.")
            })
        })
    }

    /// Says that one race is void, or that it counts however few were in it.
    pub fn rule(
        &self,
        lesson: &LessonName,
        race: i64,
        ruling: Ruling,
    ) -> Result<String, StoreError> {
        self.change_lesson(lesson, |change, lesson| {
            let verdict = || verdicts(change.db, lesson.id).map(|all| all.get(&race).copied());
            verdict()?.ok_or(StoreError::NoRace(race))?;
            change.set(RowKey::Race(race), "ruling", ruling.name().to_owned())?;
            match ruling {
                Ruling::Void => Ok(format!("Voided race {race} in {lesson}.")),
                Ruling::Counts if verdicts(change.db, lesson.id)?[&race] == Verdict::OwnRoom => {
                    Err(StoreError::OwnRoom(race).into())
                }
                Ruling::Counts => Ok(format!("Counted race {race} in {lesson}.")),
            }
        })
    }

    /// An empty one takes the title away.
    pub fn set_title(&self, lesson: &LessonName, title: &str) -> Result<String, StoreError> {
        if !is_fit_to_show(title) {
            return Err(StoreError::BadTitle);
        }
        self.change_lesson(lesson, |change, lesson| {
            change.set(RowKey::Lesson(lesson.id), "title", title.trim().to_owned())?;
            Ok(format!("Gave {lesson} the title \"{}\".", title.trim()))
        })
    }

    /// Keeps an absence from counting against a student.
    pub fn excuse(
        &self,
        lesson: &LessonName,
        student: impl Into<Who>,
    ) -> Result<String, StoreError> {
        self.write(|db| {
            let lesson = find_lesson(db, lesson)?;
            let roster = lesson.roster.as_ref().ok_or(StoreError::LessonWithoutRoster)?;
            let roster = self.find_roster(db, roster)?;
            let member = roster.student(student)?;
            let part = LessonResults::read(db, lesson.key)?
                .and_then(|it| it.parts.get(&member.id).copied());
            if !matches!(part, Some(Part::Absent | Part::Excused)) {
                return Err(StoreError::NotAbsent(member.person.name().into()).into());
            }
            let query = "SELECT roll.id FROM roll JOIN members ON member = members.id
                         WHERE class = ? AND roll.roster = ? AND ? IN (member, merged_into)";
            let row =
                db.query_row(query, (lesson.id, roster.id.0, member.id.0), |row| row.get(0))?;
            let mut change = Change::new(db);
            change.set(RowKey::Roll(row), "excused", true)?;
            let subject = Subject { member: Some(member.id), ..Subject::lesson(lesson.id) };
            Ok(change.log(subject, format!("Excused {} from {lesson}.", member.person.label()))?)
        })
    }

    /// For one student who joined a lesson without a roster as two. Each is a name or a number.
    pub fn merge_seats(
        &self,
        lesson: &LessonName,
        seat: &str,
        kept: &str,
    ) -> Result<String, StoreError> {
        self.change_lesson(lesson, |change, lesson| {
            self.refuse_if_running(lesson)?;
            if lesson.roster.is_some() {
                return Err(StoreError::LessonWithRoster.into());
            }
            let seats = read_seats(change.db, lesson.id)?;
            let [seat, kept] = [find_seat(&seats, seat)?.id, find_seat(&seats, kept)?.id];
            if seat == kept {
                return Err(StoreError::SameStudent.into());
            }
            for id in seat_and_aliases(change.db, lesson.id, seat)? {
                change.set(RowKey::Seat(lesson.id, id), "merged_into", kept)?;
            }
            Ok(format!("Merged student {seat} into student {kept} in {lesson}."))
        })
    }

    pub(super) fn refuse_if_running(&self, lesson: &Lesson) -> Result<(), StoreError> {
        let is_live = lesson.server.is_some_and(|server| is_running(&self.data, server));
        if is_live { Err(StoreError::InUse) } else { Ok(()) }
    }

    pub(super) fn change_lesson(
        &self,
        lesson: &LessonName,
        work: impl FnOnce(&mut Change, &Lesson) -> Result<String, Failure>,
    ) -> Result<String, StoreError> {
        self.write(|db| {
            let lesson = find_lesson(db, lesson)?;
            let mut change = Change::new(db);
            let words = work(&mut change, &lesson)?;
            Ok(change.log(Subject::lesson(lesson.id), words)?)
        })
    }
}

/// One student of one lesson.
pub(super) struct Seat {
    pub(super) id: i64,
    pub(super) name: String,
    pub(super) member: Option<i64>,
}

/// Without house bots, and those who were merged or erased.
pub(super) fn read_seats(db: &Connection, lesson: i64) -> rusqlite::Result<Vec<Seat>> {
    let mut query = db.prepare(
        "SELECT students.id, name, coalesce(members.merged_into, member)
         FROM students LEFT JOIN members ON member = members.id
         WHERE class = ? AND kind != 'house' AND students.merged_into IS NULL
             AND erased_member IS NULL
         ORDER BY students.id",
    )?;
    let seat =
        |row: &rusqlite::Row| Ok(Seat { id: row.get(0)?, name: row.get(1)?, member: row.get(2)? });
    query.query_map([lesson], seat)?.collect()
}

pub(super) fn seat_and_aliases(
    db: &Connection,
    lesson: i64,
    seat: i64,
) -> rusqlite::Result<Vec<i64>> {
    let query = "SELECT id FROM students WHERE class = ?1 AND ?2 IN (id, merged_into)";
    db.prepare_cached(query)?.query_map([lesson, seat], |row| row.get(0))?.collect()
}

/// By its name, or failing that its number. `#7` is the number, whatever anyone is called.
pub(super) fn find_seat<'a>(seats: &'a [Seat], wanted: &str) -> Result<&'a Seat, StoreError> {
    if let Some(seat) = seats.iter().find(|seat| format!("#{}", seat.id) == wanted) {
        return Ok(seat);
    }
    let named: Vec<_> =
        seats.iter().filter(|it| it.name.to_lowercase() == wanted.to_lowercase()).collect();
    match named[..] {
        [seat] => Ok(seat),
        [] => (seats.iter().find(|seat| seat.id.to_string() == wanted))
            .ok_or_else(|| StoreError::NoSeat(wanted.into())),
        _ => Err(StoreError::SeveralSeats(wanted.into())),
    }
}
