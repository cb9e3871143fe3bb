//! Finding a class that was cut short, and reading it back.

use std::sync::Arc;

use escape_protocol::{Name, SeatId};
use escape_sqlite::{DatabaseError, timestamp};
use rusqlite::{Row, Transaction, params};

use crate::counting::Grounds;
use crate::keys::{ClassKey, RaceKey};
use crate::lessons::end_lesson;
use crate::members::MemberId;
use crate::records::{Score, StudentRecord, kind_named};
use crate::server_lock::is_running;
use crate::store::Store;
use crate::writer::ResultsWriter;

/// A class that stopped longer ago than this belongs to another lesson.
pub const RESUMABLE_SECONDS: i64 = 60 * 60;
/// Each waits a second for another program to let go of the database. No round has begun yet.
const TRIES_TO_CLAIM: u32 = 10;

pub struct SavedClass {
    pub key: ClassKey,
    /// When it was last known to be going on.
    pub saved: i64,
    /// Stopped by a signal, and not by a crash.
    pub interrupted: bool,
    /// As JSON. A tournament that was stored in version 1 has none.
    pub settings: Option<String>,
    /// As JSON.
    pub bracket: Option<String>,
    pub students: Vec<(SeatId, StudentRecord)>,
    /// Oldest first, without the heats that were voided.
    pub races: Vec<SavedRace>,
}

pub struct SavedRace {
    pub key: RaceKey,
    pub room: Name,
    pub grounds: Grounds,
    pub heat: Option<Arc<str>>,
    pub cup: Option<Arc<str>>,
    /// Only what totals are made from.
    pub scores: Vec<(SeatId, Score)>,
}

impl Store {
    /// The port of the latest class that a server could carry on.
    pub fn port_to_carry_on(&self) -> Option<u16> {
        let query = "SELECT port, server FROM classes
                     WHERE settings IS NOT NULL AND saved >= ? AND asked_port > 0 ORDER BY id DESC";
        let unfinished = self.exists().then_some(self)?.read(|db| {
            let mut query = db.prepare(query)?;
            let rows = query.query_map([timestamp() - RESUMABLE_SECONDS], |row| row.try_into())?;
            Ok(rows.collect::<Result<Vec<(u16, Option<i64>)>, _>>()?)
        });
        let has_stopped =
            |server: Option<i64>| !server.is_some_and(|it| is_running(&self.data, it));
        unfinished.ok()?.into_iter().find(|&(_, server)| has_stopped(server)).map(|(port, _)| port)
    }
}

impl ResultsWriter {
    /// The latest class on this port that has not ended, and whose server has gone. It is this
    /// server's from now on, so that no other can take it up too.
    pub fn claim_unfinished_class(&mut self) -> Result<Option<SavedClass>, DatabaseError> {
        for _ in 1..TRIES_TO_CLAIM {
            match self.try_to_claim() {
                Err(DatabaseError::Busy(_)) => {}
                outcome => return outcome,
            }
        }
        self.try_to_claim()
    }

    fn try_to_claim(&mut self) -> Result<Option<SavedClass>, DatabaseError> {
        self.transact(|writer, db| {
            let mut candidates = db.prepare(
                "SELECT id, server, coalesce(saved, tournament_saved, 0) >= ?1,
                        coalesce(port = ?2 OR (asked_port = 0 AND ?3 = 0), 1)
                 FROM classes WHERE coalesce(settings, tournament) IS NOT NULL ORDER BY id DESC",
            )?;
            let wanted =
                params![timestamp() - RESUMABLE_SECONDS, writer.port.bound, writer.port.asked];
            let candidates: Vec<(i64, Option<i64>, bool, bool)> =
                candidates.query_map(wanted, |row| row.try_into())?.collect::<Result<_, _>>()?;

            let mut claimed = None;
            for (class, server, is_recent, is_on_this_port) in candidates {
                if server.is_some_and(|server| writer.is_running(server)) {
                    continue;
                } else if !is_recent {
                    end_lesson(db, class)?;
                } else if is_on_this_port && claimed.is_none() {
                    db.execute(
                        "UPDATE classes SET server = ? WHERE id = ?",
                        [writer.server, class],
                    )?;
                    claimed = Some(read_class(db, class)?);
                }
            }
            Ok(claimed)
        })
    }
}

fn read_class(db: &Transaction, class: i64) -> rusqlite::Result<SavedClass> {
    let query = "SELECT key, coalesce(saved, tournament_saved), interrupted, settings, tournament
                 FROM classes WHERE id = ?";
    let (key, saved, interrupted, settings, bracket) =
        db.query_row(query, [class], |row| row.try_into())?;
    Ok(SavedClass {
        key: ClassKey(key),
        saved,
        interrupted,
        settings,
        bracket,
        students: read_students(db, class)?,
        races: read_races(db, class)?,
    })
}

fn read_students(db: &Transaction, class: i64) -> rusqlite::Result<Vec<(SeatId, StudentRecord)>> {
    let student = |row: &Row| {
        let record = StudentRecord {
            name: Name::fitted(&row.get::<_, String>("name")?),
            kind: kind_named(&row.get::<_, String>("kind")?),
            member: row.get::<_, Option<i64>>("member")?.map(MemberId),
            in_workshop: row.get("in_workshop")?,
            seat: row.get("seat")?,
            has_results: true,
        };
        Ok((SeatId(row.get("id")?), record))
    };
    let mut query = db.prepare("SELECT * FROM students WHERE class = ? ORDER BY id")?;
    query.query_map([class], student)?.collect()
}

fn read_races(db: &Transaction, class: i64) -> rusqlite::Result<Vec<SavedRace>> {
    let race = |row: &Row| {
        Ok(SavedRace {
            key: RaceKey(row.get("key")?),
            room: Name::fitted(&row.get::<_, String>("room")?),
            grounds: Grounds::read(row)?,
            heat: row.get::<_, Option<String>>("heat")?.map(Arc::from),
            cup: row.get::<_, Option<String>>("cup")?.map(Arc::from),
            scores: read_scores(db, row.get("id")?)?,
        })
    };
    let mut query = db.prepare("SELECT * FROM races WHERE class = ? AND NOT void ORDER BY id")?;
    query.query_map([class], race)?.collect()
}

fn read_scores(db: &Transaction, race: i64) -> rusqlite::Result<Vec<(SeatId, Score)>> {
    let score = |row: &Row| Ok((SeatId(row.get("student")?), Score::read(row)?));
    db.prepare("SELECT * FROM scores WHERE race = ?")?.query_map([race], score)?.collect()
}
