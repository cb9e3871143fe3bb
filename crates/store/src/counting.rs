//! Whether a race counts. Screens ask this before a race, and totals and the league after it.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row};

use crate::keys::{ClassKey, RaceKey};

/// Unless the teacher starts a race, it takes one in this many of a roster to make a lesson.
pub(crate) const QUORUM: u32 = 5;

/// Who started a race, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Starter {
    /// A heat, or a race or cup that the teacher started.
    #[default]
    Teacher,
    /// The students, in one of the teacher's rooms.
    Students,
    /// Anyone, in a room that a student opened.
    OwnRoom,
}

/// What is known of a race when it starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grounds {
    pub starter: Starter,
    /// How many students were in the lesson, or with a roster how many were on that.
    pub headcount: u32,
    /// Whether a student's bot earns points for them.
    pub is_for_bots: bool,
}

/// The teacher's later word on a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Void,
    Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Counts,
    OwnRoom,
    /// Students started it, and half of the lesson or more was not in it.
    TooFew,
    Void,
}

impl Verdict {
    pub fn counts(self) -> bool {
        self == Self::Counts
    }
}

impl Grounds {
    /// `racers` are the lesson's students who were in the race. `attendees` are all of a roster's
    /// students who came, however late, so that nobody gains by racing before the others arrive.
    /// Nor do a few who stay behind make a lesson of their own. Without a roster anyone may come and
    /// go all day, so only those who were there at the start are compared.
    pub fn verdict(self, racers: u32, attendees: Option<u32>, ruling: Option<Ruling>) -> Verdict {
        let students = attendees.unwrap_or(self.headcount);
        let is_few = 2 * racers <= students && students > 0 || QUORUM * racers < self.headcount;
        match (ruling, self.starter) {
            (Some(Ruling::Void), _) => Verdict::Void,
            (_, Starter::OwnRoom) => Verdict::OwnRoom,
            (None, Starter::Students) if is_few => Verdict::TooFew,
            _ => Verdict::Counts,
        }
    }

    /// From a row that has the columns of `races`.
    pub(crate) fn read(row: &Row) -> rusqlite::Result<Self> {
        let name: String = row.get("starter")?;
        let mut starters = [Starter::Students, Starter::OwnRoom].into_iter();
        Ok(Self {
            starter: starters.find(|starter| starter.name() == name).unwrap_or_default(),
            headcount: row.get("headcount")?,
            is_for_bots: row.get("for_bots")?,
        })
    }
}

impl Starter {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Teacher => "teacher",
            Self::Students => "students",
            Self::OwnRoom => "own room",
        }
    }
}

impl Ruling {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Counts => "counts",
        }
    }

    /// From a row that has the columns of `races`.
    fn read(row: &Row) -> rusqlite::Result<Option<Self>> {
        let name: Option<String> = row.get("ruling")?;
        Ok([Self::Void, Self::Counts].into_iter().find(|it| Some(it.name()) == name.as_deref()))
    }
}

/// All that the teacher has ruled about one lesson, for the server that is running it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rulings {
    pub is_lesson_void: bool,
    races: BTreeMap<RaceKey, Ruling>,
}

impl Rulings {
    pub fn read(db: &Connection, class: ClassKey) -> rusqlite::Result<Self> {
        let void = "SELECT 1 FROM classes WHERE key = ? AND voided";
        let mut query = db.prepare_cached(
            "SELECT races.key, ruling FROM classes JOIN races ON class = classes.id
             WHERE classes.key = ? AND ruling IS NOT NULL",
        )?;
        let mut races = BTreeMap::new();
        for row in query.query_map([class.0], |row| Ok((row.get(0)?, Ruling::read(row)?)))? {
            let (key, ruling) = row?;
            races.extend(ruling.map(|ruling| (RaceKey(key), ruling)));
        }
        Ok(Self { is_lesson_void: db.prepare_cached(void)?.exists([class.0])?, races })
    }

    /// `None` stands for a race that is not stored yet.
    pub fn on(&self, race: Option<RaceKey>) -> Option<Ruling> {
        if self.is_lesson_void { Some(Ruling::Void) } else { self.races.get(&race?).copied() }
    }
}

/// Which of the roster's students a row of `students` is. Neither merging nor erasing a student
/// changes it, so they change nobody else's results.
pub(crate) const ATTENDEE: &str = "coalesce(students.member, students.erased_member)";

/// For each of a lesson's races, by number, without the heats that a tournament voided.
pub(crate) fn verdicts(db: &Connection, lesson: i64) -> rusqlite::Result<BTreeMap<i64, Verdict>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT races.*, voided,
             (SELECT count(DISTINCT iif(classes.roster IS NULL, students.id, {ATTENDEE}))
              FROM scores CROSS JOIN students ON students.class = ?1 AND students.id = student
              WHERE race = races.id AND kind != 'house') AS racers,
             iif(classes.roster IS NULL, NULL,
                 (SELECT count(DISTINCT {ATTENDEE}) FROM students WHERE class = ?1)) AS attendees
         FROM classes JOIN races ON races.class = classes.id WHERE classes.id = ?1 AND NOT void"
    ))?;
    let judge = |row: &Row| {
        let ruling = if row.get("voided")? { Some(Ruling::Void) } else { Ruling::read(row)? };
        let verdict =
            Grounds::read(row)?.verdict(row.get("racers")?, row.get("attendees")?, ruling);
        Ok((row.get("id")?, verdict))
    };
    query.query_map([lesson], judge)?.collect()
}
