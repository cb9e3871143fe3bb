//! One roster and its members, to and from their rows.

use std::fmt;

use escape_protocol::Name;
use escape_roster::{Person, screen_names};
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use crate::error::StoreError;
use crate::random::new_personal_code;

/// Names a student for good: through every lesson, a new name or number, and a move to another
/// roster. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub(crate) i64);

impl From<MemberId> for i64 {
    fn from(id: MemberId) -> Self {
        id.0
    }
}

/// How a teacher points to a student.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Who {
    /// Picked from a list.
    Id(MemberId),
    /// Typed: the school's id, the full name or the name on screen.
    Called(String),
}

impl From<&str> for Who {
    fn from(text: &str) -> Self {
        Self::Called(text.into())
    }
}

impl From<&Self> for Who {
    fn from(who: &Self) -> Self {
        who.clone()
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(_) => f.write_str("that student"),
            Self::Called(text) => f.write_str(text),
        }
    }
}

/// It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RosterId(pub(crate) i64);

/// The students who meet for a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub(crate) id: RosterId,
    /// What `--roster` takes.
    pub name: String,
    /// In the order in which they were added, without those who were removed or merged.
    pub members: Vec<Member>,
    /// How many of each student's classes the league counts, if the teacher has said.
    pub best: Option<u32>,
}

/// A student on a roster.
#[derive(Clone, PartialEq, Eq)]
pub struct Member {
    pub id: MemberId,
    /// For the teacher only.
    pub person: Person,
    /// No other member has it.
    pub screen_name: Name,
    /// What they type to be seated.
    pub code: String,
}

/// Without the code, which must never reach a log.
impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Member").field("screen_name", &self.screen_name).finish_non_exhaustive()
    }
}

/// In alphabetical order.
fn roster_names(db: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut query =
        db.prepare("SELECT name FROM rosters WHERE NOT erased ORDER BY name COLLATE NOCASE")?;
    query.query_map([], |row| row.get(0))?.collect()
}

impl Roster {
    /// By its name, in any letter case.
    pub fn read(db: &Connection, name: &str) -> rusqlite::Result<Option<Self>> {
        let is_wanted = |stored: &String| stored.to_lowercase() == name.trim().to_lowercase();
        let Some(name) = roster_names(db)?.into_iter().find(is_wanted) else { return Ok(None) };
        let query = "SELECT id, best FROM rosters WHERE name = ?";
        let (id, best) = db.query_row(query, [&name], |row| row.try_into())?;

        let mut query = db.prepare_cached(
            "SELECT * FROM members WHERE roster = ? AND NOT removed AND merged_into IS NULL
             ORDER BY id",
        )?;
        let rows: Vec<_> = query.query_map([id], MemberRow::read)?.collect::<Result<_, _>>()?;
        let names = screen_names(rows.iter().map(|row| (&row.person, row.chosen_name.as_ref())));
        let member = |(MemberRow { id, person, code, .. }, screen_name)| Member {
            id,
            person,
            screen_name,
            code,
        };
        let members = rows.into_iter().zip(names).map(member).collect();
        Ok(Some(Self { id: RosterId(id), name, members, best }))
    }

    /// In alphabetical order.
    pub fn read_all(db: &Connection) -> rusqlite::Result<Vec<Self>> {
        let read = |name: &String| Self::read(db, name).transpose();
        roster_names(db)?.iter().filter_map(read).collect()
    }

    /// By an id, the full name or the name on screen. It may be several.
    pub(crate) fn called(&self, student: &str) -> Vec<&Member> {
        let on_screen = student.parse().ok().as_ref().map(Name::folded);
        let is_them = |member: &&Member| {
            member.person.answers_to(student) || Some(member.screen_name.folded()) == on_screen
        };
        self.members.iter().filter(is_them).collect()
    }

    /// Refuses words that could be several students.
    pub fn student(&self, who: impl Into<Who>) -> Result<&Member, StoreError> {
        match who.into() {
            Who::Id(id) => self.members.iter().find(|it| it.id == id).ok_or(StoreError::Gone),
            Who::Called(text) => match self.called(&text)[..] {
                [] => Err(StoreError::NoStudent(text.into())),
                [member] => Ok(member),
                _ => Err(StoreError::SeveralStudents(text.into())),
            },
        }
    }

    /// Those who were on it once, oldest first.
    pub(crate) fn former_members(&self, db: &Connection) -> rusqlite::Result<Vec<FormerMember>> {
        let mut query = db.prepare(
            "SELECT members.*, rosters.name AS roster_name
             FROM members JOIN rosters ON members.roster = rosters.id
             WHERE iif(members.roster = ?1, removed OR merged_into IS NOT NULL, former_roster = ?1
                 OR members.id IN (SELECT member FROM roll WHERE roll.roster = ?1))
             ORDER BY members.id",
        )?;
        let former = |row: &Row| {
            let MemberRow { id, person, .. } = MemberRow::read(row)?;
            let departure = match row.get("merged_into")? {
                Some(kept) => Departure::Merged(MemberId(kept)),
                None if row.get::<_, i64>("roster")? == self.id.0 => Departure::Removed,
                None => Departure::Moved(row.get("roster_name")?),
            };
            Ok(FormerMember { id, person, departure })
        };
        query.query_map([self.id.0], former)?.collect()
    }
}

/// Someone who is no longer on a roster. Their record is whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormerMember {
    pub id: MemberId,
    pub person: Person,
    pub departure: Departure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Departure {
    Removed,
    /// To the roster of this name.
    Moved(String),
    /// They turned out to be this student.
    Merged(MemberId),
}

struct MemberRow {
    id: MemberId,
    person: Person,
    chosen_name: Option<Name>,
    code: String,
}

/// From a row that has the columns of `members`.
pub(crate) fn read_person(row: &Row) -> rusqlite::Result<Person> {
    Ok(Person {
        given: row.get("given")?,
        family: row.get("family")?,
        preferred: row.get("preferred")?,
        has_family_first: row.get("has_family_first")?,
        school_id: row.get("school_id")?,
        platform_id: row.get("platform_id")?,
        login: row.get("login")?,
        email: row.get("email")?,
        section: row.get("section")?,
    })
}

impl MemberRow {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let person = read_person(row)?;
        let chosen_name = row.get::<_, Option<String>>("chosen_name")?.as_deref().map(Name::fitted);
        Ok(Self { id: MemberId(row.get("id")?), person, chosen_name, code: row.get("code")? })
    }
}

/// On any roster, so that a slip from another class seats nobody.
pub(crate) fn unused_code(db: &Connection) -> rusqlite::Result<String> {
    loop {
        let code = new_personal_code();
        if !db.prepare_cached("SELECT 1 FROM members WHERE code = ?")?.exists([&code])? {
            return Ok(code);
        }
    }
}
