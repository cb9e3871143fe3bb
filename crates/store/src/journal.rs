//! How a teacher's change is made: as new values for some cells, each logged with the value that
//! it had. Nothing is deleted, so putting those values back undoes any change.

use escape_roster::Person;
use escape_sqlite::timestamp;
use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, params};

use crate::members::{MemberId, RosterId};

/// Rises with every change, so a server can tell that there is something to read again.
pub fn latest_change(db: &Connection) -> rusqlite::Result<i64> {
    let query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'changes'";
    db.prepare_cached(query)?.query_row([], |row| row.get(0))
}

/// Identifies one row of one table.
#[derive(Clone, Copy)]
pub(crate) enum RowKey {
    Roster(RosterId),
    Member(MemberId),
    Lesson(i64),
    Race(i64),
    Roll(i64),
    /// By lesson and id.
    Seat(i64, i64),
    /// By assignment and student.
    Mark(i64, MemberId),
}

impl RowKey {
    /// Its table and its key.
    fn place(self) -> (&'static str, i64, i64) {
        match self {
            Self::Roster(RosterId(id)) => ("rosters", id, 0),
            Self::Member(MemberId(id)) => ("members", id, 0),
            Self::Lesson(id) => ("classes", id, 0),
            Self::Race(id) => ("races", id, 0),
            Self::Roll(id) => ("roll", id, 0),
            Self::Seat(lesson, id) => ("students", lesson, id),
            Self::Mark(assignment, MemberId(id)) => ("marks", assignment, id),
        }
    }

    fn at(table: &str, row: i64, seat: i64) -> Option<Self> {
        let all = [
            Self::Roster(RosterId(row)),
            Self::Member(MemberId(row)),
            Self::Lesson(row),
            Self::Race(row),
            Self::Roll(row),
            Self::Seat(row, seat),
            Self::Mark(row, MemberId(seat)),
        ];
        all.into_iter().find(|row_key| row_key.place().0 == table)
    }

    /// The SQL that selects its row, given the two numbers of its key as `?1` and `?2`.
    fn condition(self) -> &'static str {
        match self {
            Self::Seat(..) => "class = ?1 AND id = ?2",
            Self::Mark(..) => "assignment = ?1 AND member = ?2",
            _ => "id = ?1 AND ?2 = 0",
        }
    }

    /// `None` if it has been erased.
    pub(crate) fn get(self, db: &Connection, column: &str) -> rusqlite::Result<Option<Value>> {
        let (table, row, seat) = self.place();
        let query = format!("SELECT {column} FROM {table} WHERE {}", self.condition());
        db.prepare_cached(&query)?.query_row([row, seat], |row| row.get(0)).optional()
    }
}

pub(crate) struct Cell {
    pub(crate) row_key: RowKey,
    pub(crate) column: String,
    pub(crate) before: Value,
    pub(crate) after: Value,
}

/// What a change's words name. Erasing that takes the change out of the log.
#[derive(Clone, Copy, Default)]
pub(crate) struct Subject {
    pub(crate) roster: Option<RosterId>,
    pub(crate) lesson: Option<i64>,
    pub(crate) member: Option<MemberId>,
    pub(crate) undone: Option<i64>,
}

impl Subject {
    pub(crate) fn roster(roster: RosterId) -> Self {
        Self { roster: Some(roster), ..Self::default() }
    }

    pub(crate) fn lesson(lesson: i64) -> Self {
        Self { lesson: Some(lesson), ..Self::default() }
    }

    pub(crate) fn member(member: MemberId) -> Self {
        Self { member: Some(member), ..Self::default() }
    }
}

/// A change that is being made, within a transaction.
pub(crate) struct Change<'a> {
    pub(crate) db: &'a Connection,
    /// A second student whom its words name.
    pub(crate) also_names: Option<MemberId>,
    cells: Vec<Cell>,
}

impl<'a> Change<'a> {
    pub(crate) fn new(db: &'a Connection) -> Self {
        Self { db, also_names: None, cells: Vec::new() }
    }

    pub(crate) fn set(
        &mut self,
        row_key: RowKey,
        column: &str,
        value: impl Into<Value>,
    ) -> rusqlite::Result<()> {
        let after = value.into();
        let Some(before) = row_key.get(self.db, column)?.filter(|it| *it != after) else {
            return Ok(());
        };
        let (table, row, seat) = row_key.place();
        let update = format!("UPDATE {table} SET {column} = ?3 WHERE {}", row_key.condition());
        self.db.prepare_cached(&update)?.execute(params![row, seat, after])?;
        self.cells.push(Cell { row_key, column: column.into(), before, after });
        Ok(())
    }

    pub(crate) fn set_person(&mut self, member: MemberId, person: &Person) -> rusqlite::Result<()> {
        for (column, text) in [
            ("given", &person.given),
            ("family", &person.family),
            ("preferred", &person.preferred),
            ("school_id", &person.school_id),
            ("platform_id", &person.platform_id),
            ("login", &person.login),
            ("email", &person.email),
            ("section", &person.section),
        ] {
            self.set(RowKey::Member(member), column, text.clone())?;
        }
        self.set(RowKey::Member(member), "has_family_first", person.has_family_first)
    }

    /// Puts it in the log, unless it changed nothing. Gives `words` back.
    pub(crate) fn log(self, subject: Subject, words: String) -> rusqlite::Result<String> {
        if !self.cells.is_empty() {
            self.log_anyway(subject, &words)?;
        }
        Ok(words)
    }

    /// A change with no cells cannot be undone.
    pub(crate) fn log_anyway(self, subject: Subject, words: &str) -> rusqlite::Result<()> {
        let Subject { roster, lesson, member, undone } = subject;
        let [member, other] = [member, self.also_names].map(|member| member.map(|it| it.0));
        self.db.execute(
            "INSERT INTO changes (made, words, roster, class, member, other_member, undoes)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
            (timestamp(), words, roster.map(|it| it.0), lesson, member, other, undone),
        )?;
        let change = self.db.last_insert_rowid();
        let mut insert =
            self.db.prepare("INSERT INTO cells VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        for Cell { row_key, column, before, after } in self.cells {
            let (table, row, seat) = row_key.place();
            let member = match row_key {
                RowKey::Member(member) | RowKey::Mark(_, member) => Some(member.0),
                _ => None,
            };
            insert.execute(params![change, member, table, row, seat, column, before, after])?;
        }
        Ok(())
    }
}

/// Those of a logged change, the last first.
pub(crate) fn cells_of(db: &Connection, change: i64) -> rusqlite::Result<Vec<Cell>> {
    let mut query = db.prepare(
        "SELECT place, row, seat, name, before, after FROM cells WHERE change = ? ORDER BY id DESC",
    )?;
    let cell = |row: &rusqlite::Row| {
        let (table, id, seat, column, before, after): (String, _, _, String, _, _) =
            row.try_into()?;
        // Both go into SQL, and a backup may have come from anywhere.
        let is_a_name = column.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let row_key = RowKey::at(&table, id, seat).filter(|_| is_a_name);
        Ok(Cell { row_key: row_key.ok_or(rusqlite::Error::InvalidQuery)?, column, before, after })
    };
    query.query_map([change], cell)?.collect()
}
