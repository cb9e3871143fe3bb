//! What a roster's students did in each of its classes.

use std::collections::BTreeMap;

use rusqlite::Connection;

use crate::members::{MemberId, Roster};
use crate::query::Class;
use crate::records::{ClassKey, Score};
use crate::totals::Total;

/// Everyone who came to one class, whether or not they raced.
pub type Attendees = BTreeMap<MemberId, Total>;

/// The fewest rounds in which each student has finished, by board and mode.
pub type BestTimes = BTreeMap<(MemberId, String, String), u32>;

#[derive(Default)]
pub struct History {
    /// Those in which a race counts, oldest first.
    pub classes: Vec<PastClass>,
    pub best_times: BestTimes,
}

pub struct PastClass {
    pub key: ClassKey,
    pub(crate) class: Class,
    pub attendees: Attendees,
}

impl History {
    pub fn read(db: &Connection, roster: &Roster) -> rusqlite::Result<Self> {
        let mut query = db.prepare(
            "SELECT classes.key, class, strftime('%Y-%m-%d %H:%M', began, 'unixepoch', 'localtime'),
                    count(*)
             FROM classes JOIN races ON class = classes.id
             WHERE roster = ? AND NOT void GROUP BY class ORDER BY class",
        )?;
        let mut history = Self::default();
        for row in query.query_map([roster.id.0], |row| row.try_into())? {
            let (key, id, began, races) = row?;
            let attendees = history.read_class(db, id)?;
            let class = Class { id, began, races };
            history.classes.push(PastClass { key: ClassKey(key), class, attendees });
        }
        Ok(history)
    }

    /// Notes its best times too.
    fn read_class(&mut self, db: &Connection, class: i64) -> rusqlite::Result<Attendees> {
        let mut present = db
            .prepare_cached("SELECT member FROM students WHERE class = ? AND member IS NOT NULL")?;
        let attendee = |row: &rusqlite::Row| Ok((MemberId(row.get(0)?), Total::default()));
        let mut attendees: Attendees =
            present.query_map([class], attendee)?.collect::<Result<_, _>>()?;

        let mut scores = db.prepare_cached(
            "SELECT member, board, mode, scores.*
             FROM races CROSS JOIN scores ON race = races.id
             CROSS JOIN students ON students.class = races.class AND students.id = student
             WHERE races.class = ? AND NOT void AND member IS NOT NULL",
        )?;
        let read = |row: &rusqlite::Row| {
            let key = (MemberId(row.get("member")?), row.get("board")?, row.get("mode")?);
            Ok((key, row.get("best_time")?, Score::read(row)?))
        };
        for row in scores.query_map([class], read)? {
            let ((member, board, mode), time, race) = row?;
            let total = attendees.entry(member).or_default();
            *total = [*total, race.total()].into_iter().sum();
            if let Some::<u32>(time) = time {
                let best = self.best_times.entry((member, board, mode)).or_insert(time);
                *best = time.min(*best);
            }
        }
        Ok(attendees)
    }
}
