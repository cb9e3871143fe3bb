//! The stored rosters, and what a teacher can do to them, while a server runs or not.

use std::path::{Path, PathBuf};

use escape_protocol::{Name, Text};
use escape_roster::{MAX_PEOPLE, Namesakes, Person, match_up};
use escape_sqlite::DatabaseError;
use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::gradebook::Gradebook;
use crate::hand_ins::folders_of;
use crate::history::History;
use crate::members::{Member, Roster, roster_names};
use crate::schema::{FILE, SCHEMA};
use crate::server_lock::is_running;

const MAX_NAME_LENGTH: usize = 60;

/// Why nothing was changed, with the cure.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(
        "there is no roster called {name} in {}; `escape roster list` shows those there are, and \
         `escape roster import` makes one",
        .data.display()
    )]
    NoRoster { name: Text, data: PathBuf },
    #[error("a roster's name is 1 to {MAX_NAME_LENGTH} visible characters, such as period3")]
    BadName,
    #[error(
        "nobody on the roster is {0}; give an id or a name that `escape roster list NAME` shows"
    )]
    NoStudent(Text),
    #[error("{0} could be more than one student; give an id or a name on screen")]
    SeveralStudents(Text),
    #[error("{0} is on the roster already; give a namesake an id of their own")]
    AlreadyListed(Text),
    #[error("another student is {0} on screen; choose another name")]
    NameTaken(Name),
    #[error("the roster would have more than {MAX_PEOPLE} students; make one for each class")]
    TooManyStudents,
    #[error("a running server has a class of this roster; stop it first")]
    InUse,
    #[error("{0} cannot be deleted: {1}. Close what has it open, and erase again")]
    HandIns(PathBuf, std::io::Error),
    #[error(transparent)]
    Namesakes(#[from] Namesakes),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

/// What importing a list did. Nobody is deleted, and nobody's code changes.
#[derive(Debug, Default)]
pub struct Import {
    /// Those who are new to the roster.
    pub added: Vec<Person>,
    /// Those of whom the list said something new, as they were and as they are.
    pub updated: Vec<(Person, Person)>,
    /// Those who are on the roster and not in the list.
    pub missing: Vec<Person>,
}

/// The rosters in one data folder.
pub struct Rosters {
    data: PathBuf,
}

/// A refusal, or SQLite's error before it is put into words.
enum Failure {
    Refused(RosterError),
    Sqlite(rusqlite::Error),
}

impl From<RosterError> for Failure {
    fn from(error: RosterError) -> Self {
        Self::Refused(error)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl Rosters {
    /// Touches nothing yet.
    pub fn new(data: &Path) -> Self {
        Self { data: data.into() }
    }

    /// In alphabetical order.
    pub fn all(&self) -> Result<Vec<Roster>, RosterError> {
        if !self.path().exists() {
            return Ok(Vec::new());
        }
        self.transact(|db| roster_names(db)?.iter().map(|name| self.existing(db, name)).collect())
    }

    /// By its name, in any letter case.
    pub fn get(&self, name: &str) -> Result<Roster, RosterError> {
        self.with_roster(name, |_, roster| Ok(roster))
    }

    /// Every student's results in every class of the roster.
    pub fn gradebook(&self, name: &str) -> Result<Gradebook, RosterError> {
        self.with_roster(name, |db, roster| {
            let history = History::read(db, &roster)?;
            Ok(Gradebook::new(roster, &history.classes))
        })
    }

    /// Makes the roster if need be, adds those who are new and updates the others.
    pub fn import(&self, name: &str, people: &[Person]) -> Result<Import, RosterError> {
        let is_visible = !name.trim().is_empty() && &*Text::from(name) == name;
        if !is_visible || name.chars().count() > MAX_NAME_LENGTH {
            return Err(RosterError::BadName);
        }
        self.transact(|db| {
            if Roster::read(db, name)?.is_none() {
                db.execute("INSERT INTO rosters (name) VALUES (?)", [name.trim()])?;
            }
            merge(db, &self.existing(db, name)?, people)
        })
    }

    /// Gives the new member, with their code.
    pub fn add(&self, name: &str, person: &Person) -> Result<Member, RosterError> {
        self.with_roster(name, |db, roster| {
            if merge(db, &roster, std::slice::from_ref(person))?.added.is_empty() {
                return Err(RosterError::AlreadyListed(person.name().into()).into());
            }
            let newest = self.existing(db, name)?.members.pop();
            Ok(newest.ok_or_else(|| RosterError::NoStudent(person.name().into()))?)
        })
    }

    /// Deletes a student's full name, ids and code. Their races stay, as a guest's do.
    pub fn remove(&self, name: &str, student: &str) -> Result<Member, RosterError> {
        let member = self.with_roster(name, |db, roster| {
            let member = find(&roster, student)?;
            db.execute("DELETE FROM members WHERE id = ?", [member.id.0])?;
            Ok(member)
        })?;
        self.remove_copies()?;
        Ok(member)
    }

    /// Gives the student with their new code. The old one stops working at once.
    pub fn replace_code(&self, name: &str, student: &str) -> Result<Member, RosterError> {
        self.with_roster(name, |db, roster| {
            let mut member = find(&roster, student)?;
            member.renew_code(db)?;
            Ok(member)
        })
    }

    /// Chooses what screens call a student in every class. Gives the student as they were.
    pub fn rename(&self, name: &str, student: &str, to: &Name) -> Result<Member, RosterError> {
        self.with_roster(name, |db, roster| {
            let member = find(&roster, student)?;
            let has_it =
                |other: &Member| other.id != member.id && other.screen_name.folded() == to.folded();
            if roster.members.iter().any(has_it) {
                return Err(RosterError::NameTaken(to.clone()).into());
            }
            db.execute("UPDATE members SET chosen_name = ? WHERE id = ?", (&**to, member.id.0))?;
            Ok(member)
        })
    }

    /// Sets how many of each student's classes the league counts. `None` is two in every three.
    pub fn count_best(&self, name: &str, best: Option<u32>) -> Result<(), RosterError> {
        self.with_roster(name, |db, roster| {
            db.execute("UPDATE rosters SET best = ? WHERE id = ?", (best, roster.id.0))?;
            Ok(())
        })
    }

    /// Overwrites the roster's students, codes and drafts, and the names, scores and traces of its
    /// classes, and deletes their hand-ins.
    pub fn erase(&self, name: &str) -> Result<(), RosterError> {
        self.with_roster(name, |db, roster| {
            let query = "SELECT server FROM classes WHERE roster = ? AND server IS NOT NULL";
            let servers: Vec<i64> = db
                .prepare(query)?
                .query_map([roster.id.0], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            if servers.into_iter().any(|server| is_running(&self.data, server)) {
                return Err(RosterError::InUse.into());
            }
            // First, so that after a failure there is still a roster to erase again.
            for folder in folders_of(db, &self.data, &roster)? {
                std::fs::remove_dir_all(&folder)
                    .map_err(|error| RosterError::HandIns(folder, error))?;
            }
            db.execute("DELETE FROM rosters WHERE id = ?", [roster.id.0])?;
            Ok(())
        })?;
        self.remove_copies()
    }

    fn remove_copies(&self) -> Result<(), RosterError> {
        let db = escape_sqlite::open(&self.path(), SCHEMA)?;
        Ok(escape_sqlite::remove_copies(&db, &self.path())?)
    }

    fn path(&self) -> PathBuf {
        self.data.join(FILE)
    }

    fn no_roster(&self, name: &str) -> RosterError {
        RosterError::NoRoster { name: name.into(), data: self.data.clone() }
    }

    fn existing(&self, db: &Connection, name: &str) -> Result<Roster, Failure> {
        Ok(Roster::read(db, name)?.ok_or_else(|| self.no_roster(name))?)
    }

    fn with_roster<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Transaction, Roster) -> Result<T, Failure>,
    ) -> Result<T, RosterError> {
        if !self.path().exists() {
            return Err(self.no_roster(name));
        }
        self.transact(|db| work(db, self.existing(db, name)?))
    }

    /// All of `work` or none of it.
    fn transact<T>(
        &self,
        work: impl FnOnce(&Transaction) -> Result<T, Failure>,
    ) -> Result<T, RosterError> {
        let mut db = escape_sqlite::open(&self.path(), SCHEMA)?;
        let attempt = || {
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|failure| match failure {
            Failure::Refused(error) => error,
            Failure::Sqlite(error) => DatabaseError::new(&self.path(), &error).into(),
        })
    }
}

/// By an id, the full name or the name on screen.
fn find(roster: &Roster, student: &str) -> Result<Member, RosterError> {
    let on_screen = student.parse().ok().as_ref().map(Name::folded);
    let is_them = |member: &&Member| {
        member.person.answers_to(student) || Some(member.screen_name.folded()) == on_screen
    };
    match roster.members.iter().filter(is_them).collect::<Vec<_>>()[..] {
        [] => Err(RosterError::NoStudent(student.into())),
        [member] => Ok(member.clone()),
        _ => Err(RosterError::SeveralStudents(student.into())),
    }
}

fn merge(db: &Connection, roster: &Roster, people: &[Person]) -> Result<Import, Failure> {
    let known: Vec<_> = roster.members.iter().map(|member| member.person.clone()).collect();
    let matches = match_up(&known, people).map_err(RosterError::from)?;
    let mut import = Import::default();
    for (person, index) in people.iter().zip(&matches) {
        let Some(before) = index.map(|index| &roster.members[index]) else {
            roster.enrol(db, person)?;
            import.added.push(person.clone());
            continue;
        };
        let mut after = before.person.clone();
        after.update(person);
        if after != before.person {
            before.id.write_person(db, &after)?;
            import.updated.push((before.person.clone(), after));
        }
    }
    if known.len() + import.added.len() > MAX_PEOPLE {
        return Err(RosterError::TooManyStudents.into());
    }
    let missing = known.into_iter().enumerate().filter(|(at, _)| !matches.contains(&Some(*at)));
    import.missing = missing.map(|(_, person)| person).collect();
    Ok(import)
}
