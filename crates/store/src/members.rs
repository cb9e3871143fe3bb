//! One roster and its members, to and from their rows.

use std::fmt;

use escape_protocol::Name;
use escape_roster::{Person, screen_names};
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use crate::random::new_personal_code;

/// Names a student from one class to the next. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub(crate) i64);

/// It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RosterId(pub(crate) i64);

/// The students who meet for a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    pub(crate) id: RosterId,
    /// What `--roster` takes.
    pub name: String,
    /// In the order in which they were added.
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
pub fn roster_names(db: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut query = db.prepare("SELECT name FROM rosters ORDER BY name COLLATE NOCASE")?;
    query.query_map([], |row| row.get(0))?.collect()
}

impl Roster {
    /// By its name, in any letter case.
    pub fn read(db: &Connection, name: &str) -> rusqlite::Result<Option<Self>> {
        let is_wanted = |stored: &String| stored.to_lowercase() == name.trim().to_lowercase();
        let Some(name) = roster_names(db)?.into_iter().find(is_wanted) else { return Ok(None) };
        let query = "SELECT id, best FROM rosters WHERE name = ?";
        let (id, best) = db.query_row(query, [&name], |row| row.try_into())?;

        let mut query = db.prepare("SELECT * FROM members WHERE roster = ? ORDER BY id")?;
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

    pub(crate) fn enrol(&self, db: &Connection, person: &Person) -> rusqlite::Result<()> {
        let insert = "INSERT INTO members (roster, code) VALUES (?, ?)";
        db.execute(insert, (self.id.0, unused_code(db)?))?;
        MemberId(db.last_insert_rowid()).write_person(db, person)
    }
}

impl Member {
    pub(crate) fn renew_code(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.code = unused_code(db)?;
        db.execute("UPDATE members SET code = ? WHERE id = ?", (&self.code, self.id.0)).map(drop)
    }
}

impl MemberId {
    pub(crate) fn write_person(self, db: &Connection, person: &Person) -> rusqlite::Result<()> {
        let Person { given, family, school_id, platform_id, login, email, section, .. } = person;
        let update = "UPDATE members SET given = ?, family = ?, school_id = ?, platform_id = ?,
                                         login = ?, email = ?, section = ? WHERE id = ?";
        let values = (given, family, school_id, platform_id, login, email, section, self.0);
        db.execute(update, values).map(drop)
    }
}

struct MemberRow {
    id: MemberId,
    person: Person,
    chosen_name: Option<Name>,
    code: String,
}

impl MemberRow {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let person = Person {
            given: row.get("given")?,
            family: row.get("family")?,
            school_id: row.get("school_id")?,
            platform_id: row.get("platform_id")?,
            login: row.get("login")?,
            email: row.get("email")?,
            section: row.get("section")?,
        };
        let chosen_name = row.get::<_, Option<String>>("chosen_name")?.as_deref().map(Name::fitted);
        Ok(Self { id: MemberId(row.get("id")?), person, chosen_name, code: row.get("code")? })
    }
}

/// Whether it is a student's on any roster.
pub fn is_personal_code(db: &Connection, code: &str) -> rusqlite::Result<bool> {
    db.prepare("SELECT 1 FROM members WHERE code = ?")?.exists([code])
}

/// On any roster, so that a slip from another class seats nobody.
fn unused_code(db: &Connection) -> rusqlite::Result<String> {
    loop {
        let code = new_personal_code();
        if !is_personal_code(db, &code)? {
            return Ok(code);
        }
    }
}
