//! Reading the log of changes, and undoing one.

use rusqlite::{Connection, OptionalExtension, Row};

use crate::error::{Failure, StoreError};
use crate::journal::{Cell, Change, RowKey, Subject, cells_of, latest_change};
use crate::lessons::Lesson;
use crate::store::Store;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    /// What [`Store::undo`] takes.
    pub number: i64,
    /// In local time, as `2026-09-01 10:15`.
    pub made: String,
    pub words: String,
    pub is_undone: bool,
    /// An erasure or a restore is final.
    pub is_final: bool,
}

/// What no order of changes and undoing may lead to.
const CONTRADICTIONS: &str = "
    SELECT 1 FROM members AS alias JOIN members AS kept ON alias.merged_into = kept.id
        WHERE kept.merged_into IS NOT NULL OR kept.roster != alias.roster
    UNION ALL SELECT 1 FROM students AS alias
        JOIN students AS kept ON kept.class = alias.class AND kept.id = alias.merged_into
        WHERE kept.merged_into IS NOT NULL
    UNION ALL SELECT 1 FROM classes WHERE number IS NOT NULL
        GROUP BY roster, number HAVING count(*) > 1";

/// Whether a student whom change `?1` put on a roster has raced, worked or been changed since.
const HAS_SETTLED_IN: &str = "
    SELECT 1 FROM cells JOIN changes ON change = changes.id
    WHERE change = ?1 AND undoes IS NULL AND place = 'members' AND name = 'removed' AND before AND (
        EXISTS (SELECT 1 FROM students JOIN classes ON class = classes.id
                WHERE member = cells.row AND began >= made)
        OR EXISTS (SELECT 1 FROM cells AS later JOIN changes AS its ON later.change = its.id
                   WHERE later.member = cells.row AND its.id > ?1 AND later.name != 'removed'
                       AND NOT its.is_undone AND its.undoes IS NULL))";

impl Store {
    /// Oldest first.
    pub fn log(&self) -> Result<Vec<LogEntry>, StoreError> {
        let query = "SELECT id, strftime('%Y-%m-%d %H:%M', made, 'unixepoch', 'localtime'), words,
                            is_undone, NOT EXISTS (SELECT 1 FROM cells WHERE change = changes.id)
                     FROM changes ORDER BY id";
        let entry = |row: &Row| {
            let (number, made, words, is_undone, is_final) = row.try_into()?;
            Ok(LogEntry { number, made, words, is_undone, is_final })
        };
        self.read(|db| Ok(db.prepare(query)?.query_map([], entry)?.collect::<Result<_, _>>()?))
    }

    /// The number of the latest change, or 0.
    pub fn latest_change(&self) -> Result<i64, StoreError> {
        if self.exists() { self.read(|db| Ok(latest_change(db)?)) } else { Ok(0) }
    }

    /// Undoes one change, or else the latest that stands. That is a change too, and can be undone.
    pub fn undo(&self, number: Option<i64>) -> Result<String, StoreError> {
        self.write(|db| {
            let query = "SELECT id, words, is_undone FROM changes
                         WHERE coalesce(id = ?, NOT is_undone AND undoes IS NULL) ORDER BY id DESC";
            let found = db.query_row(query, [number], |row| row.try_into()).optional()?;
            let (number, words, is_undone): (i64, String, bool) =
                found.ok_or(StoreError::NothingToUndo)?;
            if is_undone {
                return Err(StoreError::AlreadyUndone(number).into());
            }
            if db.prepare(HAS_SETTLED_IN)?.exists([number])? {
                return Err(StoreError::SettledIn(number).into());
            }
            let change = self.put_back(db, number)?;
            // Undoing an undoing makes the first change stand again, and so on down the line.
            db.execute(
                "WITH RECURSIVE line (id) AS
                     (VALUES (?) UNION SELECT undoes FROM changes JOIN line USING (id))
                 UPDATE changes SET is_undone = NOT is_undone WHERE id IN line",
                [number],
            )?;
            let words = format!("Undid change {number}: {words}");
            change.log_anyway(Subject { undone: Some(number), ..Subject::default() }, &words)?;
            Ok(words)
        })
    }

    fn put_back<'a>(&self, db: &'a Connection, number: i64) -> Result<Change<'a>, Failure> {
        let cells = cells_of(db, number)?;
        if cells.is_empty() {
            return Err(StoreError::Final(number).into());
        }
        let mut change = Change::new(db);
        for Cell { row_key, column, before, after } in cells {
            if row_key.get(db, &column)?.is_some_and(|now| now != after && now != before) {
                return Err(StoreError::Superseded(number).into());
            } else if let RowKey::Seat(lesson, _) = row_key {
                let lesson = Lesson::read_where(db, "classes.id = ?1", lesson)?;
                lesson.iter().try_for_each(|lesson| self.refuse_if_running(lesson))?;
            }
            match change.set(row_key, &column, before) {
                // What it pointed to has been erased.
                Err(error)
                    if error.sqlite_error_code()
                        == Some(rusqlite::ErrorCode::ConstraintViolation) =>
                {
                    return Err(StoreError::Superseded(number).into());
                }
                set => set?,
            }
        }
        if db.prepare(CONTRADICTIONS)?.exists([])? {
            return Err(StoreError::Superseded(number).into());
        }
        Ok(change)
    }
}
