//! Every finished race, kept in SQLite.

mod archive;
mod ledger;
mod query;

pub(crate) use self::archive::{Archive, HeatNote};
pub use self::query::{Class, Results, Row};

const FILE: &str = "results.sqlite";

const SCHEMA: &[&str] = &["
    CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        began INTEGER NOT NULL,
        tournament TEXT,
        tournament_saved INTEGER
    );
    CREATE TABLE races (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
        ended INTEGER NOT NULL,
        room TEXT NOT NULL,
        board TEXT NOT NULL,
        mode TEXT NOT NULL,
        heat TEXT,
        void INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX races_by_class ON races (class);
    CREATE TABLE scores (
        race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        team TEXT,
        place INTEGER NOT NULL,
        score INTEGER NOT NULL,
        finishes INTEGER NOT NULL,
        best_time INTEGER,
        caught INTEGER NOT NULL,
        efficiency INTEGER
    );
    CREATE INDEX scores_by_race ON scores (race);
    CREATE TABLE traces (
        race INTEGER PRIMARY KEY REFERENCES races ON DELETE CASCADE,
        bytes INTEGER NOT NULL,
        recording TEXT NOT NULL
    );
"];
