//! Changes to one student of a roster.

use escape_protocol::{Name, Text};
use escape_roster::{MAX_PEOPLE, Person};
use rusqlite::Connection;

use crate::error::{Failure, MAX_TITLE_LENGTH, StoreError};
use crate::journal::{Change, RowKey, Subject};
use crate::members::{Member, MemberId, Roster, Who, unused_code};
use crate::store::Store;

/// What moving a student did.
#[derive(Debug)]
pub struct Move {
    pub words: String,
    /// Someone of the same name who was on the new roster already, and may be the same student.
    pub namesake: Option<Member>,
}

impl Store {
    /// Takes a student off the roster. Their code stops working, and their record stays.
    pub fn remove(&self, roster: &str, student: impl Into<Who>) -> Result<String, StoreError> {
        self.change_student(roster, student, |change, roster, member| {
            change.set(RowKey::Member(member.id), "removed", true)?;
            Ok(format!("Removed {} from {}.", member.person.label(), roster.name))
        })
    }

    /// Gives the student with their new code. The old one stops working at once.
    pub fn replace_code(
        &self,
        roster: &str,
        student: impl Into<Who>,
    ) -> Result<Member, StoreError> {
        let mut renewed = None;
        self.change_student(roster, student, |change, _, member| {
            let code = unused_code(change.db)?;
            change.set(RowKey::Member(member.id), "code", code.clone())?;
            renewed = Some(Member { code, ..member.clone() });
            Ok(format!("Replaced the code of {}.", member.person.label()))
        })?;
        renewed.ok_or(StoreError::Gone)
    }

    /// Chooses what screens call a student in every lesson.
    pub fn rename(
        &self,
        roster: &str,
        student: impl Into<Who>,
        to: &Name,
    ) -> Result<String, StoreError> {
        self.change_student(roster, student, |change, roster, member| {
            let has_it =
                |other: &Member| other.id != member.id && other.screen_name.folded() == to.folded();
            if roster.members.iter().any(has_it) {
                return Err(StoreError::NameTaken(to.clone()).into());
            }
            change.set(RowKey::Member(member.id), "chosen_name", to.to_string())?;
            Ok(format!("{} is {to} on screen.", member.person.label()))
        })
    }

    /// With their code, results and work.
    pub fn move_student(
        &self,
        from: &str,
        student: impl Into<Who>,
        to: &str,
    ) -> Result<Move, StoreError> {
        let mut namesake = None;
        let words = self.change_student(from, student, |change, from, member| {
            let to = self.find_roster(change.db, to)?;
            let person = &member.person;
            if to.id == from.id {
                return Err(StoreError::AlreadyListed(person.name().into()).into());
            } else if to.members.len() >= MAX_PEOPLE {
                return Err(StoreError::TooManyStudents.into());
            }
            // Those who were merged into them come too, or erasing the old roster would take them.
            for id in aliases(change.db, member.id)?.into_iter().chain([member.id]) {
                change.set(RowKey::Member(id), "roster", to.id.0)?;
                change.set(RowKey::Member(id), "former_roster", from.id.0)?;
            }
            let mut words = format!("Moved {} from {} to {}.", person.label(), from.name, to.name);
            if let Some(double) = to.members.iter().find(|it| it.person.is_surely(person)) {
                merge(change, member, double)?;
                return Ok(format!(
                    "{words} They were there already, and keep the code that they have there."
                ));
            }
            namesake = to.members.iter().find(|it| it.person.has_name_of(person)).cloned();
            let is_another = |other: &&Member| !other.person.has_name_of(person);
            if to.members.iter().filter(is_another).any(|it| it.person.has_number_of(person)) {
                change.set(RowKey::Member(member.id), "school_id", String::new())?;
                words += " Their id is another student's there, so they have none for now.";
            }
            Ok(words)
        })?;
        Ok(Move { words, namesake })
    }

    /// For two who are one. `kept` keeps their name and code, and gains the other's record.
    pub fn merge(
        &self,
        roster: &str,
        student: impl Into<Who>,
        kept: impl Into<Who>,
    ) -> Result<String, StoreError> {
        self.change_student(roster, student, |change, roster, member| {
            let kept = roster.student(kept)?;
            if kept.id == member.id {
                return Err(StoreError::SameStudent.into());
            }
            merge(change, member, kept)?;
            Ok(format!("Merged {} into {}.", member.person.label(), kept.person.label()))
        })
    }

    /// Sets how many of each student's lessons the league counts. `None` is two in every three.
    pub fn count_best(&self, roster: &str, best: Option<u32>) -> Result<String, StoreError> {
        let roster = self.roster(roster)?;
        self.write(|db| {
            let mut change = Change::new(db);
            change.set(RowKey::Roster(roster.id), "best", best)?;
            let best = best.map_or("two in every three".into(), |best| best.to_string());
            let words =
                format!("The league of {} counts each student's best {best} lessons.", roster.name);
            Ok(change.log(Subject::roster(roster.id), words)?)
        })
    }

    fn change_student(
        &self,
        roster: &str,
        student: impl Into<Who>,
        work: impl FnOnce(&mut Change, &Roster, &Member) -> Result<String, Failure>,
    ) -> Result<String, StoreError> {
        self.roster(roster)?;
        self.write(|db| {
            let roster = self.find_roster(db, roster)?;
            let member = roster.student(student)?;
            let mut change = Change::new(db);
            let words = work(&mut change, &roster, member)?;
            Ok(change.log(Subject::member(member.id), words)?)
        })
    }
}

fn merge(change: &mut Change, member: &Member, kept: &Member) -> rusqlite::Result<()> {
    for id in aliases(change.db, member.id)?.into_iter().chain([member.id]) {
        change.set(RowKey::Member(id), "merged_into", kept.id.0)?;
    }
    change.also_names = Some(kept.id);
    let mut person = member.person.clone();
    person.update(&kept.person);
    change.set_person(kept.id, &person)
}

/// Those who have been merged into `member`.
pub(super) fn aliases(db: &Connection, member: MemberId) -> rusqlite::Result<Vec<MemberId>> {
    let mut query = db.prepare("SELECT id FROM members WHERE merged_into = ?")?;
    query.query_map([member.0], |row| Ok(MemberId(row.get(0)?)))?.collect()
}

/// A new student. Undoing the change removes them, and leaves them their name and code.
pub(super) fn enrol(
    change: &mut Change,
    roster: &Roster,
    person: &Person,
) -> rusqlite::Result<MemberId> {
    let db = change.db;
    let insert = "INSERT INTO members (roster, code, removed) VALUES (?, ?, 1)";
    db.prepare_cached(insert)?.execute((roster.id.0, unused_code(db)?))?;
    let id = MemberId(db.last_insert_rowid());
    Change::new(db).set_person(id, person)?;
    change.set(RowKey::Member(id), "removed", false)?;
    Ok(id)
}

/// As a roster's name or a lesson's title.
pub(super) fn is_fit_to_show(text: &str) -> bool {
    &*Text::from(text) == text && text.chars().count() <= MAX_TITLE_LENGTH
}
