//! Writes batches to the database. It blocks, so it is used only off the server's thread.

use std::path::{Path, PathBuf};
use std::time::Duration;

use escape_sqlite::{DatabaseError, timestamp};
use rusqlite::{Connection, Transaction, TransactionBehavior, params};

use crate::backups::{self, Occasion};
use crate::batch::Batch;
use crate::keys::{ClassKey, RaceKey};
use crate::lessons::{IS_KEPT, call_roll, end_lesson, number_lesson};
use crate::random::new_key;
use crate::records::{RaceRecord, Stop, StudentRecord, kind_name};
use crate::schema::FILE;
use crate::server_lock::{self, ServerLock};
use crate::store::open;

/// The oldest traces go once all together pass this; their races' scores stay.
const MAX_TRACE_BYTES: i64 = 64 << 20;
/// For another program's write. After that the archive tries again, with a larger batch.
const TIMEOUT: Duration = Duration::from_secs(1);

/// The port that students connect to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Port {
    /// 0 for any that is free.
    pub asked: u16,
    /// The one that it got.
    pub bound: u16,
}

/// The writing end of the results.
pub struct ResultsWriter {
    data: PathBuf,
    /// `None` after a failure; the next write tries afresh.
    db: Option<Connection>,
    /// This run of the server. It marks its classes.
    pub(crate) server: i64,
    pub(crate) port: Port,
    lock: Option<ServerLock>,
    max_trace_bytes: i64,
}

impl ResultsWriter {
    /// Touches nothing yet.
    pub fn new(data: &Path, port: Port) -> Self {
        Self {
            data: data.into(),
            db: None,
            server: new_key(),
            port,
            lock: None,
            max_trace_bytes: MAX_TRACE_BYTES,
        }
    }

    pub(crate) fn is_running(&self, server: i64) -> bool {
        server_lock::is_running(&self.data, server)
    }

    fn open(&mut self) -> Result<Connection, DatabaseError> {
        let db = open(&self.data)?;
        let _ = db.busy_timeout(TIMEOUT);
        // In KiB. Little that is written is read again, and the system caches the file anyway.
        let _ = db.pragma_update(None, "cache_size", -128);
        if self.lock.is_none() {
            self.lock = ServerLock::claim(&self.data, self.server);
        }
        Ok(db)
    }

    pub(crate) fn transact<T>(
        &mut self,
        work: impl FnOnce(&Self, &Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        self.transact_as(TransactionBehavior::Immediate, work)
    }

    /// Only reads.
    pub fn look<T>(
        &mut self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        self.transact_as(TransactionBehavior::Deferred, |_, db| query(db))
    }

    /// For what is no part of a class's batches.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        self.transact(|_, db| change(db))
    }

    fn transact_as<T>(
        &mut self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Self, &Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        let mut db = self.db.take().map_or_else(|| self.open(), Ok)?;
        let transaction = db.transaction_with_behavior(behavior);
        let done = transaction.and_then(|transaction| {
            let value = work(self, &transaction)?;
            transaction.commit().map(|()| value)
        });
        self.db = done.is_ok().then_some(db);
        done.map_err(|error| DatabaseError::new(&self.data.join(FILE), &error))
    }

    /// All of them or none, so that a crash cannot part a race from the class as it then stood.
    pub fn write(&mut self, batches: &[Batch]) -> Result<(), DatabaseError> {
        self.transact(|writer, db| {
            batches.iter().try_for_each(|batch| writer.write_batch(db, batch))?;
            let mut races = batches.iter().flat_map(|batch| &batch.races);
            if races.any(|(_, race)| race.recording.is_some()) {
                db.execute(
                    "DELETE FROM traces WHERE race IN (SELECT race FROM
                        (SELECT race, sum(bytes) OVER (ORDER BY race DESC) AS kept FROM traces)
                     WHERE kept > ?)",
                    [writer.max_trace_bytes],
                )?;
            }
            Ok(())
        })
    }

    /// Makes the automatic backup of a lesson that has stopped, unless nothing of it is kept.
    pub fn back_up_after(&mut self, class: ClassKey) -> Result<(), DatabaseError> {
        let kept = format!("SELECT 1 FROM classes WHERE key = ? AND {IS_KEPT}");
        let is_kept = self.look(|db| db.prepare(&kept)?.exists([class.0]))?;
        match &self.db {
            Some(db) if is_kept => backups::make(db, &self.data, Occasion::Lesson).map(drop),
            _ => Ok(()),
        }
    }

    /// Notes that this server's class is still going on, however quiet it is.
    pub fn keep_fresh(&mut self) -> Result<(), DatabaseError> {
        let touch = "UPDATE classes SET saved = ?
                     WHERE server = ? AND settings IS NOT NULL AND NOT interrupted";
        self.transact(|writer, db| db.execute(touch, [timestamp(), writer.server]).map(drop))
    }

    fn write_batch(&self, db: &Transaction, batch: &Batch) -> rusqlite::Result<()> {
        db.execute(
            "INSERT INTO classes (key, began, day) SELECT ?1, ?2, date(?2, 'unixepoch', 'localtime')
             WHERE NOT EXISTS (SELECT 1 FROM classes WHERE key = ?1)",
            [batch.class.0, timestamp()],
        )?;
        let class: i64 = db.query_row(
            "UPDATE classes SET server = ?, asked_port = ?, port = ?, saved = ?, interrupted = ?,
                                settings = coalesce(?, settings)
             WHERE key = ? RETURNING id",
            params![
                self.server,
                self.port.asked,
                self.port.bound,
                timestamp(),
                batch.stop == Some(Stop::Interrupted),
                batch.settings,
                batch.class.0,
            ],
            |row| row.get(0),
        )?;
        if batch.settings.is_some() {
            db.execute(
                "UPDATE classes SET roster = (SELECT id FROM rosters WHERE name = ?) WHERE id = ?",
                params![batch.roster, class],
            )?;
        }
        if let Some(bracket) = &batch.bracket {
            db.execute("UPDATE classes SET tournament = ? WHERE id = ?", params![bracket, class])?;
        }
        write_students(db, class, batch)?;
        for (key, race) in &batch.races {
            write_race(db, class, *key, race)?;
        }
        for RaceKey(key) in &batch.voided {
            db.execute("UPDATE races SET void = 1 WHERE key = ?", [key])?;
        }
        for RaceKey(key) in &batch.adopted {
            db.execute("UPDATE races SET class = ? WHERE key = ?", [class, *key])?;
        }
        for (number, tournament) in &batch.tournaments {
            let tables = json(tournament)?;
            db.execute(
                "REPLACE INTO tournaments VALUES (?, ?, ?)",
                params![class, number, tables],
            )?;
        }
        if !batch.races.is_empty()
            || !batch.adopted.is_empty()
            || batch.students.values().any(|student| student.in_workshop)
        {
            number_lesson(db, class)?;
            call_roll(db, class)?;
        }
        if batch.stop == Some(Stop::Ended) { end_lesson(db, class) } else { Ok(()) }
    }
}

fn json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn write_students(db: &Transaction, class: i64, batch: &Batch) -> rusqlite::Result<()> {
    // A member may have been erased meanwhile.
    let mut keep = db.prepare(
        "INSERT INTO students (class, id, name, kind, seat, member, in_workshop)
         VALUES (?1, ?2, ?3, ?4, ?5, (SELECT id FROM members WHERE id = ?6), ?7)
         ON CONFLICT DO UPDATE
         SET name = ?3, kind = ?4, seat = ?5, member = excluded.member, in_workshop = ?7",
    )?;
    let mut forget = db.prepare("DELETE FROM students WHERE class = ? AND id = ?")?;
    for (id, student) in &batch.students {
        if student.seat.is_some() || student.has_results {
            let member = student.member.map(|member| member.0);
            let kind = kind_name(student.kind);
            let StudentRecord { name, seat, in_workshop, .. } = student;
            keep.execute((class, id.0, &**name, kind, seat, member, in_workshop))?;
        } else {
            forget.execute((class, id.0))?;
        }
    }
    Ok(())
}

fn write_race(
    db: &Transaction,
    class: i64,
    key: RaceKey,
    race: &RaceRecord,
) -> rusqlite::Result<()> {
    // An upsert would use up a number each time that an endless match is stored again.
    db.execute(
        "INSERT INTO races
             (key, class, ended, room, board, mode, heat, cup, starter, headcount, for_bots)
         SELECT ?1, ?2, 0, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10
         WHERE NOT EXISTS (SELECT 1 FROM races WHERE key = ?1)",
        params![
            key.0,
            class,
            &*race.room,
            &*race.board,
            race.mode,
            race.heat.as_deref(),
            race.cup.as_deref(),
            race.grounds.starter.name(),
            race.grounds.headcount,
            race.grounds.is_for_bots,
        ],
    )?;
    let stamp = "UPDATE races SET ended = ? WHERE key = ? RETURNING id";
    let id: i64 = db.query_row(stamp, [timestamp(), key.0], |row| row.get(0))?;
    db.execute("DELETE FROM scores WHERE race = ?", [id])?;
    let mut insert =
        db.prepare("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (student, score) in &race.scores {
        insert.execute(params![
            id,
            student.0,
            score.player,
            score.team_name(),
            score.placing.place as u32,
            score.placing.score,
            score.placing.place_points,
            score.finishes,
            score.best_time,
            score.caught,
            score.efficiency,
            score.placing.won,
        ])?;
    }
    if let Some(recording) = &race.recording {
        let text = json(recording)?;
        db.execute("REPLACE INTO traces VALUES (?, ?, ?)", params![id, text.len() as i64, text])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use escape_game::{Entrant, Recording};
    use escape_protocol::{Name, PlayerKind, SeatId};
    use escape_setup::MatchOptions;

    use super::*;
    use crate::{Grounds, Score, Store};

    fn one_race() -> [Batch; 1] {
        let plan = MatchOptions::default().load().unwrap().course.level(0).plan(0);
        let race = RaceRecord {
            room: Name::fitted("main"),
            board: "meadow".into(),
            mode: "race",
            heat: None,
            cup: None,
            grounds: Grounds::default(),
            scores: vec![(SeatId(1), Score::default())],
            recording: Some(Recording::new(plan, vec![Entrant::named("ada")])),
        };
        let name = Name::fitted("ada");
        let ada = StudentRecord {
            name,
            kind: PlayerKind::Person,
            member: None,
            in_workshop: false,
            seat: None,
            has_results: true,
        };
        let mut batch = Batch::new(ClassKey(1));
        batch.students.insert(SeatId(1), ada);
        batch.races.push((RaceKey(new_key()), race));
        [batch]
    }

    #[test]
    fn old_traces_go_and_their_scores_stay() {
        let data = tempfile::tempdir().unwrap();
        let mut writer = ResultsWriter::new(data.path(), Port::default());
        writer.max_trace_bytes = 5000;
        for _ in 0..5 {
            writer.write(&one_race()).unwrap();
        }
        let results = Store::new(data.path());
        let kept = [1, 2, 3, 4, 5].map(|race| results.recording(race).unwrap().is_some());
        assert_eq!(kept, [false, false, false, true, true]);
        assert_eq!(results.rows(None).unwrap().len(), 5);
    }

    #[test]
    fn a_full_disk_refuses_a_batch_whole_and_takes_it_once_there_is_space() {
        let data = tempfile::tempdir().unwrap();
        let mut writer = ResultsWriter::new(data.path(), Port::default());
        writer.write(&one_race()).unwrap();
        writer.db.as_ref().unwrap().pragma_update(None, "max_page_count", 1).unwrap();
        let mut batches = std::iter::repeat_with(one_race).take(9).enumerate();
        let (stored, refused) = batches.find(|(_, batch)| writer.write(batch).is_err()).unwrap();
        let rows = || Store::new(data.path()).rows(None).unwrap().len();
        assert_eq!(rows(), stored + 1);
        writer.write(&refused).unwrap();
        assert_eq!(rows(), stored + 2);
    }
}
