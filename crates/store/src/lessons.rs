//! A lesson, which is a class as it is stored, and what a teacher calls it.

use std::fmt;
use std::str::FromStr;

use rusqlite::{Connection, Row};

use crate::counting::{QUORUM, verdicts};
use crate::keys::ClassKey;

/// Whether anything happened in a row of `classes` that is worth keeping.
pub(crate) const IS_KEPT: &str = "(EXISTS (SELECT 1 FROM races WHERE class = classes.id)
    OR EXISTS (SELECT 1 FROM students WHERE class = classes.id AND in_workshop)
    OR EXISTS (SELECT 1 FROM hand_ins WHERE class = classes.id))";

/// From a server's start or a reset, to the next reset or a quit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// From 1 among all lessons, in the order that they began. CSV calls it `class`.
    pub id: i64,
    pub key: ClassKey,
    pub roster: Option<String>,
    /// Among its roster's lessons.
    pub number: Option<i64>,
    /// In local time, as `2026-09-01 10:15`.
    pub began: String,
    /// As `2026-09-01`, in the time zone that it was held in.
    pub day: String,
    /// The teacher's. It may be empty.
    pub title: String,
    pub is_void: bool,
    /// How many count.
    pub races: i64,
    /// Whether enough of its roster used the workshop for that to be a lesson by itself.
    pub has_workshop: bool,
    /// The run of the server that it belongs to, until it has ended.
    pub(crate) server: Option<i64>,
}

impl Lesson {
    /// Those with a race, a visit to the workshop or a hand-in, oldest first.
    pub(crate) fn read_all(db: &Connection) -> rusqlite::Result<Vec<Self>> {
        Self::read_where(db, "1", 0)
    }

    /// `condition` is on `classes`, and may name `value` as `?1`.
    pub(crate) fn read_where(
        db: &Connection,
        condition: &str,
        value: i64,
    ) -> rusqlite::Result<Vec<Self>> {
        // `?1 = ?1` gives `value` a parameter to bind to when `condition` has none.
        let mut query = db.prepare_cached(&format!(
            "SELECT classes.id, key, rosters.name, number, day, title, voided, server,
                    strftime('%Y-%m-%d %H:%M', began, 'unixepoch', 'localtime') AS local,
                    {QUORUM} * (SELECT count(*) FROM students WHERE class = classes.id AND in_workshop)
                        >= max(1, (SELECT count(*) FROM roll
                                   WHERE class = classes.id AND roll.roster = classes.roster))
                        AS has_workshop
             FROM classes LEFT JOIN rosters ON roster = rosters.id
             WHERE ({condition}) AND ?1 = ?1 AND {IS_KEPT}
             ORDER BY classes.id"
        ))?;
        let lesson = |row: &Row| {
            let id = row.get("id")?;
            Ok(Self {
                id,
                key: ClassKey(row.get("key")?),
                roster: row.get("name")?,
                number: row.get("number")?,
                began: row.get("local")?,
                day: row.get("day")?,
                title: row.get("title")?,
                is_void: row.get("voided")?,
                races: verdicts(db, id)?.values().filter(|it| it.counts()).count() as i64,
                has_workshop: row.get("has_workshop")?,
                server: row.get("server")?,
            })
        };
        query.query_map([value], lesson)?.collect()
    }

    /// Whether it has a column in its roster's gradebook.
    pub fn was_held(&self) -> bool {
        self.number.is_some() && !self.is_void && (self.races > 0 || self.has_workshop)
    }

    /// The title of that column. Nothing changes it, since a platform knows a column by its title.
    pub fn heading(&self) -> String {
        format!("class {} {}", self.number.unwrap_or(self.id), self.day)
    }

    /// By its number in its roster, if it has one.
    pub fn name(&self) -> LessonName {
        match self.roster.clone().zip(self.number) {
            Some((roster, number)) => LessonName::InRoster(roster, number),
            None => LessonName::Id(self.id),
        }
    }

    pub fn answers_to(&self, name: &LessonName) -> bool {
        match name {
            LessonName::Id(id) => self.id == *id,
            LessonName::InRoster(roster, number) => {
                self.number == Some(*number)
                    && self.roster.as_ref().map(|it| it.to_lowercase())
                        == Some(roster.to_lowercase())
            }
        }
    }
}

/// As in `lesson period3/2 of 2026-09-15`.
impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lesson {} of {}", self.name(), self.day)
    }
}

/// How a teacher names a lesson.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(untagged)]
pub enum LessonName {
    /// As `7`.
    Id(i64),
    /// As `period3/2`.
    InRoster(String, i64),
}

impl FromStr for LessonName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = match text.rsplit_once('/') {
            Some((roster, number)) => number.parse().map(|it| Self::InRoster(roster.into(), it)),
            None => text.parse().map(Self::Id),
        };
        name.map_err(|_| "give a lesson as `escape lesson list` shows it, such as period3/2 or 7")
    }
}

impl fmt::Display for LessonName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "{id}"),
            Self::InRoster(roster, number) => write!(f, "{roster}/{number}"),
        }
    }
}

/// Notes who is expected in a lesson, so that a student is absent only from their own.
pub(crate) fn call_roll(db: &Connection, lesson: i64) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO roll (class, roster, member)
         SELECT classes.id, roster, members.id FROM classes JOIN members USING (roster)
         WHERE classes.id = ?1 AND NOT removed AND merged_into IS NULL AND members.id NOT IN
             (SELECT member FROM roll WHERE class = ?1 AND roll.roster = classes.roster)",
    )?;
    insert.execute([lesson]).map(drop)
}

/// Gives a roster's lesson the next number, once something has happened in it.
pub(crate) fn number_lesson(db: &Connection, lesson: i64) -> rusqlite::Result<()> {
    let mut update = db.prepare_cached(
        "UPDATE classes SET number =
             (SELECT coalesce(max(number), 0) + 1 FROM classes AS other
              WHERE other.roster = classes.roster)
         WHERE id = ?1 AND roster IS NOT NULL AND number IS NULL AND (
             EXISTS (SELECT 1 FROM races WHERE class = ?1 AND starter != 'own room')
             OR EXISTS (SELECT 1 FROM students WHERE class = ?1 AND in_workshop))",
    )?;
    update.execute([lesson]).map(drop)
}

/// Erases tokens, codes and all else that was kept only to carry on. A lesson in which nothing
/// happened goes altogether, and gives its id back.
pub(crate) fn end_lesson(db: &Connection, lesson: i64) -> rusqlite::Result<()> {
    for statement in [
        "UPDATE classes SET settings = NULL, tournament = NULL, server = NULL WHERE id = ?1",
        "UPDATE students SET seat = NULL WHERE class = ?1",
        "DELETE FROM students WHERE class = ?1 AND member IS NULL AND erased_member IS NULL
            AND NOT in_workshop AND NOT EXISTS (SELECT 1 FROM tournaments WHERE class = ?1)
            AND id NOT IN (SELECT student FROM races JOIN scores ON race = races.id WHERE class = ?1)",
        &format!("DELETE FROM classes WHERE id = ?1 AND NOT {IS_KEPT}"),
        "UPDATE sqlite_sequence SET seq = seq - 1
         WHERE name = 'classes' AND seq = ?1 AND NOT EXISTS (SELECT 1 FROM classes WHERE id = ?1)",
    ] {
        db.execute(statement, [lesson])?;
    }
    Ok(())
}
