//! Reads stored results, while a server runs or not.

use std::collections::{BTreeMap, BTreeSet};

use escape_game::Recording;
use escape_protocol::{Name, SeatId, Table};
use escape_sqlite::DatabaseError;
use rusqlite::OptionalExtension;

use crate::counting::{Verdict, verdicts};
use crate::error::StoreError;
use crate::lessons::Lesson;
use crate::records::{Score, TournamentRecord, kind_named};
use crate::store::Store;
use crate::totals::{Ranked, TieBreak, Total, rank, show_tie_breakers};

/// One player in one race. It serialises as the first columns of the CSV.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ResultRow {
    pub class: i64,
    /// The race's number, among those of all classes.
    pub race: i64,
    /// In local time.
    pub ended: String,
    pub room: String,
    pub board: String,
    /// As `--mode`.
    pub mode: String,
    /// The student's latest name.
    pub name: String,
    /// `person`, `bot` or `house`.
    pub kind: String,
    pub team: Option<String>,
    /// From 1, and shared on a tie.
    pub place: i64,
    /// On the mode's own scale.
    pub score: i64,
    /// In a rally, laps.
    pub finishes: i64,
    /// In rounds.
    pub best_time: Option<i64>,
    pub caught: i64,
    /// The shortest route as a percentage of the steps taken.
    pub efficiency: Option<i64>,
    #[serde(skip)]
    pub verdict: Verdict,
    /// What the race adds to their totals, if it counts.
    #[serde(skip)]
    pub total: Total,
    /// The student's id within the class.
    #[serde(skip)]
    pub student: i64,
}

/// One student's line in the standings of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Their id within the class.
    pub student: i64,
    pub name: String,
    /// As in [`ResultRow`].
    pub kind: String,
    /// By place points, from 1, and shared on a tie.
    pub place: u32,
    /// Over the class's races that count.
    pub total: Total,
}

/// The standings of one class, from its rows.
pub fn standings(rows: &[ResultRow]) -> Vec<Standing> {
    let mut by_student = BTreeMap::<_, Vec<_>>::new();
    // Two who were merged may have been in one race. The better result comes first, and stands.
    let mut seen = BTreeSet::new();
    for row in rows.iter().filter(|it| it.verdict.counts() && seen.insert((it.race, it.student))) {
        by_student.entry((row.student, &row.name, &row.kind)).or_default().push(row.total);
    }
    let totals = by_student.into_iter().map(|(who, races)| (who, races.into_iter().sum()));
    let standing = |Ranked { who, place, total }: Ranked<(i64, &String, &String)>| Standing {
        student: who.0,
        name: who.1.clone(),
        kind: who.2.clone(),
        place,
        total,
    };
    rank(totals, TieBreak::None).into_iter().map(standing).collect()
}

/// A tournament's tables, as its class was shown them, under the students' latest names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredTournament {
    /// The table that picked the finalists.
    pub qualifying: Table,
    /// If it came to an end, the table whose top is the podium.
    pub outcome: Option<Table>,
    /// Who gained most from their first qualifier to their last.
    pub most_improved: Option<Name>,
    /// Whether the outcome is only the qualifying table.
    pub lacks_final: bool,
}

#[derive(serde::Deserialize)]
struct Versioned {
    format: u32,
}

impl Store {
    fn checked<T>(
        &self,
        work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.read(|db| Ok(work(db)?))
    }

    fn parsed<T: serde::de::DeserializeOwned>(&self, json: &str) -> Result<T, StoreError> {
        serde_json::from_str(json).map_err(|_| DatabaseError::Damaged(self.path()).into())
    }

    /// Those with a race or a visit to the workshop, oldest first. Void ones are among them.
    pub fn lessons(&self) -> Result<Vec<Lesson>, StoreError> {
        self.checked(Lesson::read_all)
    }

    /// By lesson, race and place, for one lesson or all. What is void is left out.
    pub fn rows(&self, lesson: Option<i64>) -> Result<Vec<ResultRow>, StoreError> {
        let mut rows = self.rows_with_void(lesson)?;
        rows.retain(|row| row.verdict != Verdict::Void);
        Ok(rows)
    }

    /// The same, for a teacher who may bring a void race back.
    pub fn rows_with_void(&self, lesson: Option<i64>) -> Result<Vec<ResultRow>, StoreError> {
        let query = "SELECT races.class, race, room, board, mode, kept.id AS kept, kept.name,
                            kept.kind, scores.*,
                            strftime('%Y-%m-%d %H:%M', ended, 'unixepoch', 'localtime') AS local
                     FROM races JOIN scores ON race = races.id
                     JOIN students AS seat ON seat.class = races.class AND seat.id = student
                     JOIN students AS kept
                         ON kept.class = races.class AND kept.id = coalesce(seat.merged_into, seat.id)
                     WHERE race = ? ORDER BY place, kept.name";
        self.checked(|db| {
            let lessons = match lesson {
                Some(lesson) => vec![lesson],
                None => Lesson::read_all(db)?.iter().map(|lesson| lesson.id).collect(),
            };
            let mut rows = Vec::new();
            for lesson in lessons {
                for (race, verdict) in verdicts(db, lesson)? {
                    let mut query = db.prepare_cached(query)?;
                    let read = query.query_map([race], |row| read_row(row, verdict))?;
                    rows.extend(read.collect::<Result<Vec<_>, _>>()?);
                }
            }
            Ok(rows)
        })
    }

    /// A class's tournaments, oldest first.
    pub fn tournaments(&self, class: i64) -> Result<Vec<StoredTournament>, StoreError> {
        let query = "SELECT tables FROM tournaments WHERE class = ? ORDER BY number";
        let records: Vec<String> = self.checked(|db| {
            db.prepare_cached(query)?.query_map([class], |row| row.get(0))?.collect()
        })?;
        let read = |json: &String| {
            // By itself, since a later format may have other fields.
            let Versioned { format } = self.parsed(json)?;
            if format > TournamentRecord::FORMAT {
                return Err(DatabaseError::Newer(self.path()).into());
            }
            self.tournament(class, self.parsed(json)?)
        };
        records.iter().map(read).collect()
    }

    fn tournament(
        &self,
        class: i64,
        record: TournamentRecord,
    ) -> Result<StoredTournament, StoreError> {
        let student = |row: &rusqlite::Row| {
            let name = Name::fitted(&row.get::<_, String>(1)?);
            Ok((SeatId(row.get(0)?), (name, kind_named(&row.get::<_, String>(2)?))))
        };
        let query = "SELECT id, name, kind FROM students WHERE class = ?";
        let students: BTreeMap<_, _> =
            self.checked(|db| db.prepare(query)?.query_map([class], student)?.collect())?;
        let table = |title: &str, ranking: &[Ranked<SeatId>]| {
            let line = |ranked: &Ranked<SeatId>| {
                let (name, kind) = students.get(&ranked.who)?;
                Some(ranked.line(ranked.who, name.clone(), *kind))
            };
            Table::new(title, ranking.iter().filter_map(line).collect())
        };
        let mut qualifying = table("Qualifying", &record.qualifying);
        qualifying.tie_break = record.tie_break;
        show_tie_breakers(&mut qualifying, &record.qualifying);
        let mut outcome = record.outcome.map(|ranking| table("Tournament", &ranking));
        if let Some(table) = &mut outcome {
            table.is_final = true;
        }
        let most_improved = record.most_improved.and_then(|id| Some(students.get(&id)?.0.clone()));
        Ok(StoredTournament { qualifying, outcome, most_improved, lacks_final: record.lacks_final })
    }

    /// A race's trace, under the students' latest names. `None` if there is no such race, or its
    /// trace has made way for newer ones.
    pub fn recording(&self, race: i64) -> Result<Option<Recording>, StoreError> {
        let query = "SELECT recording FROM traces WHERE race = ?";
        let json: Option<String> =
            self.checked(|db| db.query_row(query, [race], |row| row.get(0)).optional())?;
        let Some(json) = json else { return Ok(None) };
        let mut recording: Recording = self.parsed(&json)?;

        let query = "SELECT player, name FROM races JOIN scores ON race = races.id
                     JOIN students ON students.class = races.class AND students.id = student
                     WHERE race = ? AND player IS NOT NULL";
        let names: Vec<(u16, String)> = self
            .checked(|db| db.prepare(query)?.query_map([race], |row| row.try_into())?.collect())?;
        for (player, name) in names {
            if let Some(entrant) = recording.entrants.get_mut(usize::from(player)) {
                entrant.name = name;
            }
        }
        Ok(Some(recording))
    }
}

fn read_row(row: &rusqlite::Row, verdict: Verdict) -> rusqlite::Result<ResultRow> {
    Ok(ResultRow {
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
        total: Score::read(row)?.total(),
        student: row.get("kept")?,
        verdict,
    })
}
