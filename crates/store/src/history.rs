//! What a roster's students did in each of their lessons.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rusqlite::{Connection, Row};

use crate::counting::{ATTENDEE, verdicts};
use crate::keys::ClassKey;
use crate::lessons::Lesson;
use crate::members::{MemberId, Roster};
use crate::records::Score;
use crate::totals::Total;

/// The fewest rounds in which each student has finished, by board and mode.
pub type BestTimes = BTreeMap<(MemberId, String, String), u32>;

/// The lessons that a roster has held, and those that its students had on other rosters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Oldest first.
    pub lessons: Vec<LessonResults>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonResults {
    pub lesson: Lesson,
    /// For each student who was expected, or came.
    pub parts: BTreeMap<MemberId, Part>,
    pub best_times: BestTimes,
}

/// One student's part in one lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Absent,
    Excused,
    Present {
        /// Over the races that count, without their bot's unless the race was for bots.
        total: Total,
        /// What the lesson is worth in the league, from 0 to 100. `None` if they did not race.
        league_points: Option<i64>,
    },
}

impl Part {
    /// `None` unless they came.
    pub fn total(self) -> Option<Total> {
        if let Self::Present { total, .. } = self { Some(total) } else { None }
    }

    pub fn league_points(self) -> Option<i64> {
        if let Self::Present { league_points, .. } = self { league_points } else { None }
    }
}

impl History {
    pub fn read(db: &Connection, roster: &Roster) -> rusqlite::Result<Self> {
        let is_theirs = "roster = ?1 OR classes.id IN (
            SELECT class FROM members JOIN roll ON member = members.id WHERE members.roster = ?1
            UNION SELECT class FROM members JOIN students ON member = members.id WHERE roster = ?1)";
        let lessons = Lesson::read_where(db, is_theirs, roster.id.0)?;
        let held = lessons.into_iter().filter(Lesson::was_held);
        Ok(Self { lessons: held.map(|it| LessonResults::of(db, it)).collect::<Result<_, _>>()? })
    }

    /// Puts `results` in place of what was known of that class.
    pub fn update(&mut self, class: ClassKey, results: Option<LessonResults>) {
        self.lessons.retain(|it| it.lesson.key != class);
        self.lessons.extend(results);
        self.lessons.sort_by_key(|it| it.lesson.id);
    }
}

/// One student's result in one race, or their bot's.
struct Entry {
    /// As [`ATTENDEE`].
    attendee: i64,
    /// Whom it counts for, after any merging. `None` if they have been erased.
    owner: Option<MemberId>,
    score: Score,
    board: String,
    mode: String,
}

impl LessonResults {
    /// `None` while it has no column in the gradebook.
    pub fn read(db: &Connection, class: ClassKey) -> rusqlite::Result<Option<Self>> {
        let lesson = Lesson::read_where(db, "key = ?1", class.0)?.pop().filter(Lesson::was_held);
        lesson.map(|lesson| Self::of(db, lesson)).transpose()
    }

    fn of(db: &Connection, lesson: Lesson) -> rusqlite::Result<Self> {
        let mut parts = read_attendance(db, lesson.id)?;
        let mut best_times = BestTimes::new();
        let mut races_run = BTreeMap::<_, usize>::new();
        let mut earned = BTreeMap::<_, Vec<_>>::new();
        for (race, _) in verdicts(db, lesson.id)?.into_iter().filter(|(_, it)| it.counts()) {
            let entries = read_entries(db, race)?;
            let mut owners = Vec::new();
            for entry in &entries {
                *races_run.entry(entry.attendee).or_default() += 1;
                // Two who were merged may have been in one race. The better result stands.
                let Some(owner) = entry.owner.filter(|it| !owners.contains(it)) else { continue };
                owners.push(owner);
                earned
                    .entry(owner)
                    .or_default()
                    .push((entry.score, among_classmates(entry, &entries)));
                if let Some(time) = entry.score.best_time {
                    let key = (owner, entry.board.clone(), entry.mode.clone());
                    best_times.entry(key).and_modify(|it| *it = time.min(*it)).or_insert(time);
                }
            }
        }

        // Heats and rooms give students different numbers of races, so a lesson is as long as most
        // of them found it. A final can then only help, and leaving early does not.
        let mut lengths: Vec<_> = races_run.into_values().collect();
        lengths.sort_unstable();
        let length = lengths.get(lengths.len() / 2).copied().unwrap_or(1);
        for (owner, mut races) in earned {
            races.sort_by_key(|&(_, points)| Reverse(points));
            let best: i64 = races.iter().take(length).map(|&(_, points)| i64::from(points)).sum();
            let league_points = Some((2 * best + length as i64) / (2 * length as i64));
            let total = races.iter().map(|(score, _)| score.total()).sum();
            parts.insert(owner, Part::Present { total, league_points });
        }
        Ok(Self { lesson, parts, best_times })
    }
}

/// The place points that `entry` would have had if only the roster's students had raced.
fn among_classmates(entry: &Entry, field: &[Entry]) -> u32 {
    entry.score.placing.points_among(field.iter().map(|other| other.score.placing))
}

fn read_attendance(db: &Connection, lesson: i64) -> rusqlite::Result<BTreeMap<MemberId, Part>> {
    // The later of two rows for one student stands.
    let mut query = db.prepare_cached(
        "SELECT coalesce(members.merged_into, members.id), excused AS part
         FROM classes JOIN roll ON class = classes.id AND roll.roster = classes.roster
         JOIN members ON member = members.id WHERE classes.id = ?1
         UNION ALL SELECT coalesce(members.merged_into, members.id), 2
         FROM students JOIN members ON member = members.id WHERE class = ?1
         ORDER BY part",
    )?;
    let part = |row: &Row| {
        let part = match row.get::<_, u8>("part")? {
            0 => Part::Absent,
            1 => Part::Excused,
            _ => Part::Present { total: Total::default(), league_points: None },
        };
        Ok((MemberId(row.get(0)?), part))
    };
    query.query_map([lesson], part)?.collect()
}

/// Best first, and one for each student.
fn read_entries(db: &Connection, race: i64) -> rusqlite::Result<Vec<Entry>> {
    // SQLite takes the other columns from the row that has the `min`.
    let mut query = db.prepare_cached(&format!(
        "SELECT {ATTENDEE} AS attendee, coalesce(members.merged_into, members.id) AS owner,
                board, mode, scores.*, min(place) AS best_place
         FROM races CROSS JOIN scores ON race = races.id
         CROSS JOIN students ON students.class = races.class AND students.id = student
         LEFT JOIN members ON member = members.id
         WHERE races.id = ? AND attendee IS NOT NULL AND (kind = 'person' OR for_bots)
         GROUP BY attendee ORDER BY best_place"
    ))?;
    let entry = |row: &Row| {
        Ok(Entry {
            attendee: row.get("attendee")?,
            owner: row.get::<_, Option<i64>>("owner")?.map(MemberId),
            score: Score { best_time: row.get("best_time")?, ..Score::read(row)? },
            board: row.get("board")?,
            mode: row.get("mode")?,
        })
    };
    query.query_map([race], entry)?.collect()
}
