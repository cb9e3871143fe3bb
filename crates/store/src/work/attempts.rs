//! Students' attempts at exercises. A pass is never taken back.

use std::collections::{BTreeMap, BTreeSet};

use escape_sqlite::timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::hand_ins::{Author, HandInRefusal, MAX_BYTES_A_STUDENT, MAX_STUDENTS};
use super::layout::OWNED_ATTEMPTS;
use crate::members::{MemberId, Roster};

/// One seat's work on one exercise in one lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// It rises with every run.
    pub id: i64,
    /// `None` for someone on no roster.
    pub student: Option<MemberId>,
    pub lesson: Option<i64>,
    pub seat: i64,
    /// What screens called them.
    pub name: String,
    pub exercise: String,
    pub runs: u32,
    /// The timestamp of their first run since they last ran another exercise.
    pub first_run: i64,
    /// A timestamp.
    pub last_run: i64,
    /// In any of its runs.
    pub has_passed: bool,
}

impl Author {
    /// Keeps `source` as their latest run of `exercise`. Their class must have been stored.
    pub fn note_attempt(
        &self,
        db: &Connection,
        exercise: &str,
        source: &str,
        is_pass: bool,
    ) -> rusqlite::Result<Result<(), HandInRefusal>> {
        let lesson: i64 =
            db.query_row("SELECT id FROM classes WHERE key = ?", [self.class.0], |row| row.get(0))?;
        let query = "SELECT count(DISTINCT seat) FILTER (WHERE seat != ?2),
                            coalesce(sum(length(source)) FILTER (WHERE seat = ?2 AND exercise != ?3), 0)
                     FROM attempts WHERE class = ?1";
        let key = (lesson, self.seat.0, exercise);
        let (others, bytes): (u32, u32) = db.query_row(query, key, |row| row.try_into())?;
        if others as usize >= MAX_STUDENTS && self.member.is_none() {
            return Ok(Err(HandInRefusal::TooManyStudents));
        } else if bytes as usize + source.len() > MAX_BYTES_A_STUDENT {
            return Ok(Err(HandInRefusal::NoSpace));
        }

        let latest =
            "SELECT exercise = ?3 FROM attempts WHERE class = ?1 AND seat = ?2 ORDER BY id DESC";
        let goes_on = db.query_row(latest, key, |row| row.get(0)).optional()? == Some(true);
        // The row is made anew, so that the latest has the highest id.
        let take = "DELETE FROM attempts WHERE class = ? AND seat = ? AND exercise = ? RETURNING \
             runs, first_run, has_passed";
        let earlier: Option<(u32, i64, bool)> =
            db.query_row(take, key, |row| row.try_into()).optional()?;
        let now = timestamp();
        let (runs, first_run, had_passed) = earlier.unwrap_or((0, now, false));
        let first_run = if goes_on { first_run } else { now };
        let member = self.member.map(|member| member.0);
        db.execute(
            "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                member,
                lesson,
                self.seat.0,
                &*self.name,
                exercise,
                runs + 1,
                first_run,
                now,
                had_passed || is_pass,
                source
            ],
        )?;
        Ok(Ok(()))
    }
}

impl Attempt {
    /// Oldest first.
    pub(crate) fn read_all(db: &Connection) -> rusqlite::Result<Vec<Self>> {
        let mut query = db.prepare_cached(&format!(
            "SELECT id, owner, class, seat, latest_name, exercise, runs, first_run, last_run, has_passed
             FROM {OWNED_ATTEMPTS} ORDER BY id"
        ))?;
        let attempt = |row: &Row| {
            let (id, owner, lesson, seat, name, exercise, runs, first_run, last_run, has_passed): (
                _,
                Option<_>,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
                _,
            ) = row.try_into()?;
            Ok(Self {
                id,
                student: owner.map(MemberId),
                lesson,
                seat,
                name,
                exercise,
                runs,
                first_run,
                last_run,
                has_passed,
            })
        };
        query.query_map([], attempt)?.collect()
    }

    /// The pilot of the latest run by this student, in this lesson and seat, of this exercise.
    pub(crate) fn latest_source(
        db: &Connection,
        key: (Option<i64>, Option<i64>, i64, &str),
    ) -> rusqlite::Result<Option<String>> {
        let query = format!(
            "SELECT source FROM {OWNED_ATTEMPTS}
             WHERE owner IS ? AND class IS ? AND seat = ? AND exercise = ? ORDER BY id DESC"
        );
        db.query_row(&query, key, |row| row.get(0)).optional()
    }
}

/// The names of the exercises that a student has passed.
pub fn passed_exercises(db: &Connection, student: MemberId) -> rusqlite::Result<BTreeSet<String>> {
    let mut passed = passed_where(db, "?1 IN (id, merged_into)", student.0)?;
    Ok(passed.remove(&student).unwrap_or_default())
}

/// The same for each of a roster's students who has run any exercise.
pub(crate) fn passed_on_roster(
    db: &Connection,
    roster: &Roster,
) -> rusqlite::Result<BTreeMap<MemberId, BTreeSet<String>>> {
    passed_where(db, "roster = ?1", roster.id.0)
}

/// `condition` is on `members`, with `value` as `?1`. It must take in those who were merged.
fn passed_where(
    db: &Connection,
    condition: &str,
    value: i64,
) -> rusqlite::Result<BTreeMap<MemberId, BTreeSet<String>>> {
    // `owner` is computed, so the last line is what lets SQLite use its indexes.
    let mut query = db.prepare_cached(&format!(
        "WITH theirs AS (SELECT id FROM members WHERE {condition})
         SELECT owner, exercise, has_passed FROM {OWNED_ATTEMPTS} WHERE owner IN theirs
         AND (member IN theirs OR class IN (SELECT class FROM students WHERE member IN theirs))"
    ))?;
    let mut passed = BTreeMap::<_, BTreeSet<_>>::new();
    for row in query.query_map([value], |row| row.try_into())? {
        let (owner, exercise, has_passed): (i64, String, bool) = row?;
        passed.entry(MemberId(owner)).or_default().extend(has_passed.then_some(exercise));
    }
    Ok(passed)
}

/// Those of `members`, and those in `lessons` of anyone who is on no roster.
pub(crate) fn erase_attempts(
    db: &Connection,
    lessons: &[i64],
    members: &[MemberId],
) -> rusqlite::Result<()> {
    for Attempt { id, student, lesson, .. } in Attempt::read_all(db)? {
        let in_lessons = lesson.is_some_and(|lesson| lessons.contains(&lesson));
        if student.map_or(in_lessons, |student| members.contains(&student)) {
            db.execute("DELETE FROM attempts WHERE id = ?", [id])?;
        } else {
            // Its seat, or the student who made it, may be about to go.
            db.execute(
                "UPDATE attempts SET member = ?1, name = iif(?1 IS NULL, name, '') WHERE id = ?2",
                (student.map(|it| it.0), id),
            )?;
        }
    }
    Ok(())
}
