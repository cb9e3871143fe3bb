//! Saves, high scores and ghosts in SQLite. Each change is one transaction, so a kill at any
//! moment leaves the old state or the new, and two copies of the game can share the file.

use std::path::{Path, PathBuf};

use escape_game::Pos;
use escape_sqlite::{DatabaseError, timestamp};
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::saved::Game;

const SAVE_FORMAT: u32 = 1;
const SCORES_SHOWN: i64 = 10;

const SCHEMA: &[&str] = &["
    CREATE TABLE saves (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        folded_name TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        saved INTEGER NOT NULL,
        summary TEXT NOT NULL,
        game TEXT NOT NULL
    );
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY,
        chart TEXT NOT NULL,
        title TEXT NOT NULL,
        name TEXT NOT NULL,
        score INTEGER NOT NULL,
        scored INTEGER NOT NULL
    );
    CREATE TABLE ghosts (board TEXT PRIMARY KEY, rounds INTEGER NOT NULL, path TEXT NOT NULL);
"];

/// Each is a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("The save {0} has just been deleted.")]
    Deleted(String),
    #[error("The save {0} is damaged, and was left as it is.")]
    Damaged(String),
    #[error("The save {0} is from a newer release, and was left as it is.")]
    Newer(String),
}

pub(crate) struct Store {
    path: PathBuf,
    db: Result<Connection, DatabaseError>,
}

/// A save or a score, as listed.
pub(crate) struct Listed<T> {
    pub(crate) name: String,
    /// In local time.
    pub(crate) when: String,
    /// What it came to.
    pub(crate) value: T,
}

impl<T: FromSql> Listed<T> {
    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { name: row.get(0)?, when: row.get(1)?, value: row.get(2)? })
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    game: T,
}

impl Store {
    pub(crate) fn open(data: &Path) -> Self {
        let path = data.join("solo.sqlite");
        Self { db: escape_sqlite::open(&path, SCHEMA), path }
    }

    pub(crate) fn complaint(&self) -> Option<DatabaseError> {
        self.db.as_ref().err().cloned()
    }

    fn with<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let db = self.db.as_ref().map_err(Clone::clone)?;
        Ok(work(db).map_err(|error| DatabaseError::new(&self.path, &error))?)
    }

    /// Replaces a save of the same name, unless that one cannot be read: it may yet be of use.
    pub(crate) fn save(&self, name: &str, game: &Game) -> Result<(), StoreError> {
        if self.has_save(name) {
            self.load(name)?;
        }
        let text = serde_json::to_string(&Versioned { format: SAVE_FORMAT, game })
            .expect("a game is plain data with text keys");
        let sql =
            "REPLACE INTO saves (folded_name, name, saved, summary, game) VALUES (?, ?, ?, ?, ?)";
        self.with(|db| {
            db.execute(sql, params![name.to_lowercase(), name, timestamp(), game.summary(), text])
                .map(drop)
        })
    }

    pub(crate) fn has_save(&self, name: &str) -> bool {
        let sql = "SELECT 1 FROM saves WHERE folded_name = ?";
        self.with(|db| db.prepare(sql)?.exists([name.to_lowercase()])).unwrap_or(false)
    }

    pub(crate) fn load(&self, name: &str) -> Result<Game, StoreError> {
        let sql = "SELECT game FROM saves WHERE folded_name = ?";
        let text: Option<String> =
            self.with(|db| db.query_row(sql, [name.to_lowercase()], |row| row.get(0)).optional())?;
        let text = text.ok_or_else(|| StoreError::Deleted(name.into()))?;
        let damaged = |_| StoreError::Damaged(name.into());
        let envelope: Versioned<IgnoredAny> = serde_json::from_str(&text).map_err(damaged)?;
        if envelope.format > SAVE_FORMAT {
            return Err(StoreError::Newer(name.into()));
        }
        Ok(serde_json::from_str::<Versioned<Game>>(&text).map_err(damaged)?.game)
    }

    /// Newest first.
    pub(crate) fn saves(&self) -> Result<Vec<Listed<String>>, StoreError> {
        let sql =
            "SELECT name, strftime('%Y-%m-%d %H:%M', saved, 'unixepoch', 'localtime'), summary
                   FROM saves ORDER BY id DESC";
        self.with(|db| db.prepare(sql)?.query_map([], Listed::from_row)?.collect())
    }

    pub(crate) fn delete(&self, name: &str) -> Result<(), StoreError> {
        self.with(|db| {
            db.execute("DELETE FROM saves WHERE folded_name = ?", [name.to_lowercase()]).map(drop)
        })
    }

    pub(crate) fn add_scores(
        &self,
        name: &str,
        entries: &[(Chart, i64)],
    ) -> Result<(), StoreError> {
        let sql = "INSERT INTO scores (chart, title, name, score, scored) VALUES (?, ?, ?, ?, ?)";
        self.with(|db| {
            let transaction = db.unchecked_transaction()?;
            for (chart, score) in entries {
                transaction
                    .execute(sql, params![chart.key, chart.title, name, score, timestamp()])?;
            }
            transaction.commit()
        })
    }

    /// The most recently played first.
    pub(crate) fn charts(&self) -> Result<Vec<Chart>, StoreError> {
        let sql = "SELECT chart, title, max(id) AS latest FROM scores
                   GROUP BY chart ORDER BY latest DESC";
        let chart = |row: &Row| Ok(Chart { key: row.get(0)?, title: row.get(1)? });
        self.with(|db| db.prepare(sql)?.query_map([], chart)?.collect())
    }

    pub(crate) fn best(&self, chart: &Chart) -> Result<Vec<Listed<i64>>, StoreError> {
        let sql = "SELECT name, date(scored, 'unixepoch', 'localtime'), score FROM scores
                   WHERE chart = ? ORDER BY score DESC, id LIMIT ?";
        self.with(|db| {
            db.prepare(sql)?
                .query_map(params![chart.key, SCORES_SHOWN], Listed::from_row)?
                .collect()
        })
    }

    /// Empty if there is none: a ghost is not worth interrupting play for.
    pub(crate) fn ghost(&self, board: &str) -> Vec<Pos> {
        let sql = "SELECT path FROM ghosts WHERE board = ?";
        let text = self.with(|db| db.query_row(sql, [board], |row| row.get::<_, String>(0)));
        text.ok().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Whether `path` was the quickest yet, and so was kept.
    pub(crate) fn offer_ghost(&self, board: &str, path: &[Pos]) -> bool {
        let sql = "INSERT INTO ghosts VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET rounds = ?2, path = ?3 WHERE ?2 < rounds";
        let text = serde_json::to_string(path).unwrap_or_default();
        self.with(|db| db.execute(sql, params![board, path.len() as i64, text]))
            .is_ok_and(|rows| rows > 0)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::saved::Run;

    fn game(seed: u64) -> Game {
        let options = escape_setup::MatchOptions { seed: Some(seed), ..Default::default() };
        Game::Campaign(Box::new(Run::new(&options.load().unwrap())))
    }

    #[test]
    fn two_copies_share_saves_which_are_unique_and_newest_first() {
        let data = tempfile::tempdir().unwrap();
        let [one, other] = [(); 2].map(|()| Store::open(data.path()));
        one.save("Émile", &game(1)).unwrap();
        other.save("b'); --", &game(2)).unwrap();
        one.save("ÉMILE", &game(3)).unwrap();
        let names = |store: &Store| {
            store.saves().unwrap().into_iter().map(|save| save.name).collect::<Vec<_>>()
        };
        assert_eq!(names(&other), ["ÉMILE", "b'); --"]);
        assert_eq!(other.load("émile"), Ok(game(3)));
        other.delete("Émile").unwrap();
        assert_eq!(names(&one), ["b'); --"]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_never_written() {
        let data = tempfile::tempdir().unwrap();
        let file = data.path().join("solo.sqlite");
        Store::open(data.path()).with(|db| db.pragma_update(None, "user_version", 99)).unwrap();
        for (bytes, cause) in
            [(fs::read(&file).unwrap(), "newer release"), (vec![b'x'; 5000], "damaged")]
        {
            fs::write(&file, &bytes).unwrap();
            let store = Store::open(data.path());
            assert!(store.complaint().unwrap().to_string().contains(cause));
            assert!(store.save("a", &game(1)).unwrap_err().to_string().contains(cause));
            assert_eq!(fs::read(&file).unwrap(), bytes);
        }
    }

    #[test]
    fn a_damaged_or_newer_save_is_reported_and_never_replaced() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(data.path());
        store.save("a", &game(1)).unwrap();
        for (text, cause) in
            [(r#"{"format":2,"game":[]}"#, "newer release"), (r#"{"format":1,"ga"#, "damaged")]
        {
            store.with(|db| db.execute("UPDATE saves SET game = ?", [text])).unwrap();
            assert!(store.save("a", &game(2)).unwrap_err().to_string().contains(cause));
            assert!(store.load("a").unwrap_err().to_string().contains(cause));
        }
    }

    #[test]
    fn only_a_quicker_run_replaces_the_ghost() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(data.path());
        let kept = [3, 5, 3, 2].map(|rounds| store.offer_ghost("a", &vec![Pos::new(1, 1); rounds]));
        assert_eq!(
            (kept, store.ghost("a").len(), store.ghost("b").len()),
            ([true, false, false, true], 2, 0)
        );
    }
}
