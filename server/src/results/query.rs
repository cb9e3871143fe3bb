//! Reads stored results, while a server runs or not.

use std::path::{Path, PathBuf};

use escape_game::Recording;
use rusqlite::{Connection, OptionalExtension};

use super::{FILE, SCHEMA};
use crate::database::{self, DatabaseError};

/// One run of the server, or what follows a reset. Times are local, as `2026-09-01 10:15`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    pub id: i64,
    pub began: String,
    pub races: i64,
}

/// One player in one race.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Row {
    pub class: i64,
    pub race: i64,
    pub ended: String,
    pub room: String,
    pub board: String,
    pub mode: String,
    pub name: String,
    pub kind: String,
    pub team: Option<String>,
    pub place: i64,
    pub score: i64,
    pub finishes: i64,
    pub best_time: Option<i64>,
    pub caught: i64,
    pub efficiency: Option<i64>,
}

pub struct Results {
    path: PathBuf,
    db: Connection,
}

impl Results {
    /// `None` if nothing has been stored in `data`.
    pub fn open(data: &Path) -> Result<Option<Self>, DatabaseError> {
        let path = data.join(FILE);
        let db = path.exists().then(|| database::open(&path, SCHEMA)).transpose()?;
        Ok(db.map(|db| Self { path, db }))
    }

    fn checked<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        work(&self.db).map_err(|error| DatabaseError::new(&self.path, &error))
    }

    /// Oldest first.
    pub fn classes(&self) -> Result<Vec<Class>, DatabaseError> {
        let query = "SELECT id, strftime('%Y-%m-%d %H:%M', began, 'unixepoch', 'localtime'),
                            (SELECT count(*) FROM races WHERE class = classes.id AND NOT void)
                     FROM classes ORDER BY id";
        let class = |row: &rusqlite::Row| {
            Ok(Class { id: row.get(0)?, began: row.get(1)?, races: row.get(2)? })
        };
        self.checked(|db| db.prepare(query)?.query_map([], class)?.collect())
    }

    /// By race and place, for one class or all. Void heats are left out.
    pub fn rows(&self, class: Option<i64>) -> Result<Vec<Row>, DatabaseError> {
        let query = "SELECT *, strftime('%Y-%m-%d %H:%M', ended, 'unixepoch', 'localtime') AS local
                     FROM races JOIN scores ON race = id
                     WHERE NOT void AND class = coalesce(?, class) ORDER BY race, place, name";
        let row = |row: &rusqlite::Row| {
            Ok(Row {
                class: row.get("class")?,
                race: row.get("race")?,
                ended: row.get("local")?,
                room: row.get("room")?,
                board: row.get("board")?,
                mode: row.get("mode")?,
                name: row.get("name")?,
                kind: row.get("kind")?,
                team: row.get("team")?,
                place: row.get("place")?,
                score: row.get("score")?,
                finishes: row.get("finishes")?,
                best_time: row.get("best_time")?,
                caught: row.get("caught")?,
                efficiency: row.get("efficiency")?,
            })
        };
        self.checked(|db| db.prepare(query)?.query_map([class], row)?.collect())
    }

    /// `None` if there is no such race, or its trace has made way for newer ones.
    pub fn recording(&self, race: i64) -> Result<Option<Recording>, DatabaseError> {
        let query = "SELECT recording FROM traces WHERE race = ?";
        let text: Option<String> =
            self.checked(|db| db.query_row(query, [race], |row| row.get(0)).optional())?;
        let recording = text.map(|text| serde_json::from_str(&text)).transpose();
        recording.map_err(|_| DatabaseError::Damaged(self.path.clone()))
    }

    /// Overwrites the class's names, scores and traces. `false` if there was no such class.
    pub fn delete(&self, class: i64) -> Result<bool, DatabaseError> {
        self.checked(|db| Ok(db.execute("DELETE FROM classes WHERE id = ?", [class])? > 0))
    }
}
