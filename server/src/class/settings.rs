//! What the teacher has set for the class.

use std::collections::{BTreeMap, BTreeSet};

use escape_protocol::{Name, Text};
use escape_setup::{MatchOptions, Setup};
use serde::{Deserialize, Serialize};

use crate::room::Progress;

/// It is stored as JSON, so a field that is added needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    format: u32,
    /// The flags that the server was started with. If the next start has others, they win.
    pub(super) launched_with: MatchOptions,
    pub(super) options: MatchOptions,
    /// The one in use, whether or not it was asked for.
    pub(super) seed: u64,
    pub(super) course_serial: u32,
    pub(super) seed_serial: u32,
    /// Counts the times that the first room has opened, each of which begins a new cup.
    pub(super) sitting: u32,
    /// Of each open room.
    pub(super) progress: BTreeMap<Name, Progress>,
    /// How many tournaments there have been.
    pub(super) tournaments: u32,
    /// Races start only when the teacher says.
    pub(crate) hold: bool,
    /// The hold was put on for the class to gather, and ends with the teacher's first start.
    pub(crate) is_gathering: bool,
    /// The teacher has begun the lesson.
    pub(crate) is_begun: bool,
    pub(crate) frozen: Option<Text>,
    pub(crate) aliases: bool,
    pub(crate) locked: bool,
    pub(crate) code: Option<String>,
    pub(crate) workshop: bool,
    /// A student's bot earns points for them.
    pub(crate) for_bots: bool,
    /// The open rooms that the teacher opened, by moving someone there or by ending a tournament.
    pub(super) rooms: BTreeSet<Name>,
    /// The name of the roster whose students alone are seated.
    pub(crate) roster: Option<String>,
    /// The one that the server was started with.
    pub(super) launched_with_roster: Option<String>,
    /// Each guest's personal code.
    pub(super) guests: BTreeMap<Name, String>,
}

impl Settings {
    const FORMAT: u32 = 1;

    pub(super) fn at_launch(setup: &Setup) -> Self {
        Self {
            format: Self::FORMAT,
            launched_with: setup.options.clone(),
            options: setup.options.clone(),
            seed: setup.seed,
            ..Self::default()
        }
    }

    pub(super) fn with_launch_roster(self, roster: Option<String>) -> Self {
        Self { launched_with_roster: roster.clone(), roster, ..self }
    }

    /// Whether a server that is started with `roster` could be meant for this class.
    pub(super) fn suits_launch_roster(&self, roster: &Option<String>) -> bool {
        *roster == self.roster || *roster == self.launched_with_roster
    }

    /// `None` if they are damaged, or from a newer release.
    pub(super) fn parse(json: &str) -> Option<Self> {
        serde_json::from_str::<Self>(json).ok().filter(|settings| settings.format == Self::FORMAT)
    }

    /// For those who came instead of a class that was carried on: `fresh`, with whatever the teacher
    /// has set since the settings were `inherited`.
    pub(super) fn without(&self, inherited: &Self, fresh: Self) -> Self {
        fn newer<T: Clone + PartialEq>(now: &T, inherited: &T, fresh: T) -> T {
            if now == inherited { fresh } else { now.clone() }
        }
        let guests = self.guests.iter().filter(|(name, _)| !inherited.guests.contains_key(name));
        Self {
            // A heat that is still running must not be taken for one of a later tournament.
            tournaments: self.tournaments,
            hold: newer(&self.hold, &inherited.hold, fresh.hold),
            is_gathering: newer(&self.is_gathering, &inherited.is_gathering, false),
            is_begun: newer(&self.is_begun, &inherited.is_begun, false),
            frozen: newer(&self.frozen, &inherited.frozen, fresh.frozen),
            aliases: newer(&self.aliases, &inherited.aliases, fresh.aliases),
            locked: newer(&self.locked, &inherited.locked, fresh.locked),
            code: newer(&self.code, &inherited.code, fresh.code),
            workshop: newer(&self.workshop, &inherited.workshop, fresh.workshop),
            for_bots: newer(&self.for_bots, &inherited.for_bots, fresh.for_bots),
            rooms: self.rooms.difference(&inherited.rooms).cloned().collect(),
            roster: newer(&self.roster, &inherited.roster, fresh.roster),
            guests: guests.map(|(name, code)| (name.clone(), code.clone())).collect(),
            options: newer(&self.options, &inherited.options, fresh.options),
            course_serial: self.course_serial + 1,
            seed_serial: self.seed_serial + 1,
            ..fresh
        }
    }

    /// The teacher has started something, so the lesson is on and races may follow by themselves.
    pub(crate) fn note_start(&mut self) {
        self.hold &= !self.is_gathering;
        (self.is_gathering, self.is_begun) = (false, true);
    }

    /// The next class has an open door, unless there is a roster.
    pub(super) fn for_next_class(&self, setup: &Setup) -> Self {
        Self {
            options: setup.options.clone(),
            seed: setup.seed,
            progress: BTreeMap::new(),
            tournaments: 0,
            hold: self.hold && !self.is_gathering,
            is_gathering: false,
            is_begun: false,
            frozen: None,
            locked: false,
            code: None,
            workshop: false,
            for_bots: false,
            rooms: BTreeSet::new(),
            guests: BTreeMap::new(),
            ..self.clone()
        }
    }
}
