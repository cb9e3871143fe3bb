//! Writes results. It blocks, so only the archive's thread uses it.

use std::path::{Path, PathBuf};

use escape_protocol::{PlayerKind, TEAMS};
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

use super::{FILE, HeatNote, SCHEMA};
use crate::Outcome;
use crate::database::{self, DatabaseError, timestamp};

/// The oldest traces go once all together pass this; their races' scores stay.
const MAX_TRACE_BYTES: i64 = 64 << 20;
/// An unfinished tournament older than this belongs to another lesson.
const RESUMABLE_SECONDS: i64 = 60 * 60;

pub(super) struct Ledger {
    path: PathBuf,
    /// `None` after a failure; the next write tries afresh.
    db: Option<Connection>,
    /// Made with the class's first result.
    class: Option<i64>,
    max_trace_bytes: i64,
}

impl Ledger {
    pub(super) fn new(data: &Path) -> Self {
        Self { path: data.join(FILE), db: None, class: None, max_trace_bytes: MAX_TRACE_BYTES }
    }

    pub(super) fn begin_class(&mut self) {
        self.class = None;
    }

    fn transact<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, DatabaseError> {
        let mut db = self.db.take().map_or_else(|| database::open(&self.path, SCHEMA), Ok)?;
        let done =
            db.transaction_with_behavior(TransactionBehavior::Immediate).and_then(|transaction| {
                let value = work(&transaction)?;
                transaction.commit().map(|()| value)
            });
        self.db = done.is_ok().then_some(db);
        done.map_err(|error| DatabaseError::new(&self.path, &error))
    }

    /// The saved state of a recent tournament that did not end, whose class then goes on.
    pub(super) fn unfinished_tournament(&mut self) -> Result<Option<(i64, String)>, DatabaseError> {
        let query = "SELECT id, tournament FROM classes
                     WHERE tournament IS NOT NULL AND tournament_saved > ? ORDER BY id DESC";
        let since = timestamp() - RESUMABLE_SECONDS;
        self.transact(|db| db.query_row(query, [since], |row| row.try_into()).optional())
    }

    pub(super) fn continue_class(&mut self, class: i64) {
        self.class = Some(class);
    }

    /// A race and the tournament's state after it are one transaction, so a crash cannot part them.
    pub(super) fn write(
        &mut self,
        race: Option<&Outcome>,
        note: Option<&HeatNote>,
    ) -> Result<(), DatabaseError> {
        let (class, max_trace_bytes) = (self.class, self.max_trace_bytes);
        let class = self.transact(|db| {
            // The class may be new, or have been deleted meanwhile.
            db.execute(
                "INSERT OR IGNORE INTO classes (id, began) VALUES (?, ?)",
                params![class, timestamp()],
            )?;
            let class = class.unwrap_or(db.last_insert_rowid());
            if let Some(HeatNote { heat, state }) = note {
                db.execute(
                    "UPDATE races SET void = 1 WHERE class = ? AND heat = ?",
                    params![class, heat],
                )?;
                let save = "UPDATE classes SET tournament = ?, tournament_saved = ? WHERE id = ?";
                db.execute(save, params![state, timestamp(), class])?;
            }
            if let Some(outcome) = race {
                insert_race(db, class, outcome, note.and_then(|note| note.heat.as_deref()))?;
                db.execute(
                    "DELETE FROM traces WHERE race IN (SELECT race FROM
                        (SELECT race, sum(bytes) OVER (ORDER BY race DESC) AS kept FROM traces)
                     WHERE kept > ?)",
                    [max_trace_bytes],
                )?;
            }
            Ok(class)
        })?;
        self.class = Some(class);
        Ok(())
    }
}

fn insert_race(
    db: &Transaction,
    class: i64,
    outcome: &Outcome,
    heat: Option<&str>,
) -> rusqlite::Result<()> {
    let Outcome { game, room, title, .. } = outcome;
    db.execute(
        "INSERT INTO races (class, ended, room, board, mode, heat) VALUES (?, ?, ?, ?, ?, ?)",
        params![class, timestamp(), &**room, &**title, game.settings().mode.name(), heat],
    )?;
    let race = db.last_insert_rowid();
    let mut insert = db.prepare("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for id in game.ids() {
        let (player, standing) = (game.player(id), game.standing(id));
        let seat = outcome.seats.iter().find(|seat| seat.0 == id);
        let name = seat.map_or(&*player.entrant.name, |(_, _, name, _)| name);
        let kind = match seat.map(|seat| seat.3) {
            Some(PlayerKind::House) => "house",
            Some(PlayerKind::Bot) => "bot",
            _ => "person",
        };
        let (team, tally) =
            (player.entrant.team.map(|team| TEAMS[usize::from(team)].0), player.tally);
        let (place, score) = (standing.place as i64, standing.score);
        insert.execute((
            race,
            name,
            kind,
            team,
            place,
            score,
            tally.finishes,
            tally.best_time,
            tally.caught,
            tally.efficiency,
        ))?;
    }
    if let Some(text) =
        outcome.recording.as_ref().and_then(|recording| serde_json::to_string(recording).ok())
    {
        db.execute("INSERT INTO traces VALUES (?, ?, ?)", params![race, text.len() as i64, text])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use escape_game::{Entrant, Recording};
    use escape_protocol::Name;

    use super::*;
    use crate::results::Results;

    fn outcome() -> Outcome {
        let plan = escape_setup::MatchFlags::default().load().unwrap().course.level(0).plan(0);
        let recording = Recording::new(plan, vec![Entrant::named("ada")]);
        let (room, title, seats) = (Name::fitted("main"), "meadow".into(), Vec::new());
        Outcome { game: recording.opening(), recording: Some(recording), room, title, seats }
    }

    #[test]
    fn old_traces_go_and_their_scores_stay() {
        let data = tempfile::tempdir().unwrap();
        let mut ledger = Ledger { max_trace_bytes: 5000, ..Ledger::new(data.path()) };
        (0..5).for_each(|_| ledger.write(Some(&outcome()), None).unwrap());
        let results = Results::open(data.path()).unwrap().unwrap();
        let kept = [1, 2, 3, 4, 5].map(|race| results.recording(race).unwrap().is_some());
        assert_eq!(kept, [false, false, false, true, true]);
        assert_eq!(results.rows(None).unwrap().len(), 5);
    }

    #[test]
    fn a_full_disk_loses_one_race_whole_and_writing_goes_on_afterwards() {
        let data = tempfile::tempdir().unwrap();
        let mut ledger = Ledger::new(data.path());
        ledger.write(Some(&outcome()), None).unwrap();
        ledger.db.as_ref().unwrap().pragma_update(None, "max_page_count", 1).unwrap();
        let stored = (0..9).take_while(|_| ledger.write(Some(&outcome()), None).is_ok()).count();
        assert!(stored < 9);
        ledger.write(Some(&outcome()), None).unwrap();
        assert_eq!(
            Results::open(data.path()).unwrap().unwrap().rows(None).unwrap().len(),
            stored + 2
        );
    }
}
