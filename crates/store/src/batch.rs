//! Changes to one class that are yet to be written. A later change replaces an earlier one, so a
//! batch stays small however long the disk keeps it waiting.

use std::collections::BTreeMap;

use escape_protocol::SeatId;

use crate::keys::{ClassKey, RaceKey};
use crate::records::{RaceRecord, Stop, StudentRecord, TournamentRecord};

/// More than a full server has seats for, so only a stream of passers-by can reach it.
const MAX_STUDENTS: usize = 50_000;

pub struct Batch {
    pub class: ClassKey,
    /// As JSON.
    pub settings: Option<String>,
    /// The name of the class's roster. It is given whenever the settings are.
    pub roster: Option<String>,
    /// The tournament's draw as JSON, or `Some(None)` once there is no tournament.
    pub bracket: Option<Option<String>>,
    pub students: BTreeMap<SeatId, StudentRecord>,
    /// Oldest first.
    pub races: Vec<(RaceKey, RaceRecord)>,
    /// Races that no longer count.
    pub voided: Vec<RaceKey>,
    /// Races that were stored under another class, and turn out to be this one's.
    pub adopted: Vec<RaceKey>,
    /// By number.
    pub tournaments: BTreeMap<u32, TournamentRecord>,
    pub stop: Option<Stop>,
}

impl Batch {
    pub fn new(class: ClassKey) -> Self {
        Self {
            class,
            settings: None,
            roster: None,
            bracket: None,
            students: BTreeMap::new(),
            races: Vec::new(),
            voided: Vec::new(),
            adopted: Vec::new(),
            tournaments: BTreeMap::new(),
            stop: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_none()
            && self.bracket.is_none()
            && self.students.is_empty()
            && self.races.is_empty()
            && self.voided.is_empty()
            && self.adopted.is_empty()
            && self.tournaments.is_empty()
            && self.stop.is_none()
    }

    /// Whether it has a race, or word of one of a roster's students.
    pub fn bears_on_league(&self) -> bool {
        !self.races.is_empty()
            || !self.voided.is_empty()
            || self.students.values().any(|student| student.member.is_some())
    }

    /// Adds the changes of a later batch for the same class.
    pub fn absorb(&mut self, later: Self) {
        if later.settings.is_some() {
            self.settings = later.settings;
            self.roster = later.roster;
        }
        self.bracket = later.bracket.or(self.bracket.take());
        self.students.extend(later.students);
        if self.students.len() > MAX_STUDENTS {
            self.students.retain(|_, student| student.seat.is_some() || student.has_results);
        }
        for (key, race) in later.races {
            self.races.retain(|(earlier, _)| *earlier != key);
            self.races.push((key, race));
        }
        self.voided.extend(later.voided);
        self.adopted.extend(later.adopted);
        self.tournaments.extend(later.tournaments);
        self.stop = later.stop.or(self.stop);
    }
}
