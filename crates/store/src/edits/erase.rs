//! Destroying records for good, in the database, the hand-ins and every copy that we made.

use escape_protocol::counted;
use rusqlite::{Connection, TransactionBehavior};

use super::rosters::aliases;
use crate::backups::{self, Occasion};
use crate::error::{Failure, StoreError};
use crate::journal::{Change, Subject};
use crate::lessons::{LessonName, end_lesson};
use crate::marks_folder;
use crate::members::{Departure, FormerMember, MemberId, Roster, Who};
use crate::server_lock::is_running;
use crate::store::{Store, find_lesson};
use crate::work::{WorkFolder, erase_attempts};

/// What stays in the results of a lesson that is not erased, so that the others keep their places.
const ERASED: &str = "(erased)";

/// An erasure that has been committed.
#[derive(Debug)]
pub struct Erased {
    pub members: Vec<MemberId>,
    /// Their personal codes.
    pub codes: Vec<String>,
    /// What failed after the commit. None of it leaves their records behind.
    pub warnings: Vec<StoreError>,
}

/// Whom and what to destroy.
#[derive(Default)]
struct EraseScope {
    roster: Option<Roster>,
    lessons: Vec<i64>,
    members: Vec<MemberId>,
}

impl Store {
    /// With all who are or were on it, unless they have moved to another, and all its lessons. One
    /// that such a student had stays without any other name, until that student is erased too.
    pub fn erase_roster(&self, name: &str) -> Result<Erased, StoreError> {
        let roster = self.roster(name)?;
        self.erase(|db| {
            let ids = |query| {
                db.prepare(query)?
                    .query_map([roster.id.0], |row| row.get(0))?
                    .collect::<Result<Vec<i64>, _>>()
            };
            let lessons = ids("SELECT id FROM classes WHERE roster = ?")?;
            let members = ids("SELECT id FROM members WHERE roster = ?")?;
            let members = members.into_iter().map(MemberId).collect();
            Ok((EraseScope { roster: Some(roster), lessons, members }, "Erased a roster.".into()))
        })
    }

    /// Someone who is on the roster or was removed from it.
    pub fn erase_student(
        &self,
        roster: &str,
        student: impl Into<Who>,
    ) -> Result<Erased, StoreError> {
        let (id, _) = self.find_erasable(roster, student)?;
        self.erase(|db| {
            let members = aliases(db, id)?.into_iter().chain([id]).collect();
            Ok((EraseScope { members, ..EraseScope::default() }, "Erased a student.".into()))
        })
    }

    /// Whom [`Self::erase_student`] would erase, with their name and id.
    pub fn find_erasable(
        &self,
        roster: &str,
        student: impl Into<Who>,
    ) -> Result<(MemberId, String), StoreError> {
        let who = student.into();
        let is_them = |it: &FormerMember| match &who {
            Who::Id(id) => it.id == *id,
            Who::Called(text) => it.person.answers_to(text),
        };
        let mut removed = self.former_members(roster)?;
        removed.retain(|it| it.departure == Departure::Removed && is_them(it));
        match (self.roster(roster)?.student(&who), &removed[..]) {
            (Ok(member), []) => Ok((member.id, member.person.label())),
            (Err(StoreError::NoStudent(_) | StoreError::Gone), [member]) => {
                Ok((member.id, member.person.label()))
            }
            (Err(error), []) => Err(error),
            _ => Err(StoreError::SeveralStudents(who.to_string().into())),
        }
    }

    /// A roster's students keep what they handed in during it.
    pub fn erase_lesson(&self, name: &LessonName) -> Result<Erased, StoreError> {
        self.erase(|db| {
            let lesson = find_lesson(db, name)?;
            let words = format!("Erased {lesson}, with {}.", counted(lesson.races, "race"));
            Ok((EraseScope { lessons: vec![lesson.id], ..EraseScope::default() }, words))
        })
    }

    fn erase(
        &self,
        choose: impl FnOnce(&Connection) -> Result<(EraseScope, String), Failure>,
    ) -> Result<Erased, StoreError> {
        let (members, codes) = self.transact(TransactionBehavior::Immediate, |db| {
            let (scope, words) = choose(db)?;
            self.end_lessons_of(db, &scope)?;
            let codes = self.destroy(db, &scope)?;
            Change::new(db).log_anyway(Subject::default(), &words)?;
            // Before the commit, so that after a failure there is still something to erase again.
            for backup in backups::all(&self.data) {
                if backup.is_dir() {
                    marks_folder::remove(&backup)?;
                } else {
                    std::fs::remove_file(&backup)
                        .map_err(|error| StoreError::File(backup, error))?;
                }
            }
            escape_sqlite::remove_copies(db, &self.path()).map_err(StoreError::from)?;
            Ok((scope.members, codes))
        })?;
        // What was deleted is overwritten already. This drops what other programs left in unused space.
        let _ = self.connection().map(|db| db.execute("VACUUM", []));
        let back_up = |db| Ok(backups::make(db, &self.data, Occasion::Erase).map(drop)?);
        let steps = [self.update_files(), self.connection().and_then(back_up)];
        Ok(Erased { members, codes, warnings: steps.into_iter().filter_map(Result::err).collect() })
    }

    /// Ends the unfinished lessons that are affected, since resuming one needs its names and codes.
    fn end_lessons_of(&self, db: &Connection, scope: &EraseScope) -> Result<(), Failure> {
        let mut query = db.prepare("SELECT id, server FROM classes WHERE server IS NOT NULL")?;
        let mut seated = db.prepare("SELECT 1 FROM students WHERE class = ?1 AND (member = ?2
                                         OR seat ->> '$.pass.member' = ?2 OR seat ->> '$.stray' = ?2)")?;
        let open: Vec<(i64, i64)> =
            query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        for (lesson, server) in open {
            let mut is_theirs = scope.lessons.contains(&lesson);
            for member in &scope.members {
                is_theirs |= seated.exists([lesson, member.0])?;
            }
            if is_theirs && is_running(&self.data, server) {
                return Err(StoreError::InUse.into());
            } else if is_theirs {
                end_lesson(db, lesson)?;
            }
        }
        Ok(())
    }

    fn destroy(&self, db: &Connection, scope: &EraseScope) -> Result<Vec<String>, Failure> {
        let EraseScope { roster, lessons, members } = scope;
        erase_attempts(db, lessons, members)?;
        (WorkFolder::new(&self.data).erase(db, lessons, members)?)
            .map_err(|(path, error)| StoreError::File(path, error))?;
        if let Some(roster) = roster {
            marks_folder::remove(&self.marks_folder(roster))?;
            take_names_out(db, roster)?;
        }
        for lesson in lessons.iter().filter(|_| roster.is_none()) {
            db.execute("DELETE FROM classes WHERE id = ?", [lesson])?;
        }
        let mut codes = Vec::new();
        for &member in members {
            codes.push(db.query_row(
                "SELECT code FROM members WHERE id = ?",
                [member.0],
                |row| row.get(0),
            )?);
            take_name_out(db, member)?;
        }
        for member in members {
            db.execute("DELETE FROM members WHERE id = ?", [member.0])?;
        }
        db.execute_batch(
            "DELETE FROM classes WHERE roster IN (SELECT id FROM rosters WHERE erased)
                 AND (number IS NULL OR id NOT IN
                     (SELECT class FROM roll UNION SELECT class FROM students WHERE member IS NOT NULL));
             DELETE FROM assignments WHERE roster IS NULL AND id NOT IN (SELECT assignment FROM marks);
             DELETE FROM rosters WHERE erased AND NOT EXISTS
                 (SELECT 1 FROM classes WHERE roster = rosters.id)",
        )?;
        Ok(codes)
    }
}

/// Blanks a roster's name, titles, rooms and guests, and deletes its traces and log. Its members'
/// names are left to [`take_name_out`].
fn take_names_out(db: &Connection, roster: &Roster) -> rusqlite::Result<()> {
    for statement in [
        "UPDATE rosters SET erased = 1, name = '(erased ' || id || ')' WHERE id = ?1",
        "UPDATE classes SET title = '' WHERE roster = ?1",
        "UPDATE assignments SET roster = NULL, terms = '', folder = '' WHERE roster = ?1",
        "DELETE FROM changes WHERE roster = ?1 OR class IN (SELECT id FROM classes WHERE roster = ?1)",
        &format!(
            "UPDATE students SET name = '{ERASED}'
             WHERE member IS NULL AND class IN (SELECT id FROM classes WHERE roster = ?1)"
        ),
        "UPDATE races SET room = '' WHERE class IN (SELECT id FROM classes WHERE roster = ?1)",
        "DELETE FROM traces WHERE race IN
             (SELECT races.id FROM races JOIN classes ON class = classes.id WHERE roster = ?1)",
    ] {
        db.execute(statement, [roster.id.0])?;
    }
    Ok(())
}

/// Replaces a student's name with [`ERASED`] in the results and traces of the lessons that remain.
fn take_name_out(db: &Connection, member: MemberId) -> rusqlite::Result<()> {
    let mut query = db.prepare_cached(
        "SELECT race, iif(mode = 'endless', NULL, player) FROM students
         JOIN races USING (class) JOIN scores ON race = races.id AND student = students.id
         WHERE member = ?",
    )?;
    let races: Vec<(i64, Option<i64>)> =
        query.query_map([member.0], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (race, player) in races {
        let rename = "UPDATE traces SET recording = json_replace(recording, ?, ?) WHERE race = ?";
        match player {
            Some(player) => {
                db.execute(rename, (format!("$.entrants[{player}].name"), ERASED, race))?
            }
            // Whoever joins an endless match is named somewhere among its rounds.
            None => db.execute("DELETE FROM traces WHERE race = ?", [race])?,
        };
    }
    let update = "UPDATE students SET name = ?, erased_member = member WHERE member = ?";
    db.execute(update, (ERASED, member.0)).map(drop)
}
