//! A room's state. The files beside this one each give it one kind of behaviour.

use std::sync::Arc;

use escape_game::Recording;
use escape_protocol::{Ack, Name, PlayerKind, Results, SeatId, Text};
use escape_scene::{Honours, Scenery};
use tokio::time::Instant;

use super::fixture::{Contest, Fixture, Outcome, Progress};
use super::host::{RaceResult, Standings};
use super::phase::{Phase, Wait};
use super::policy::Policy;
use super::programme::Programme;
use super::seat::Seat;
use super::stakes::Stakes;

pub(crate) struct Room {
    pub(crate) name: Name,
    pub(super) policy: Policy,
    /// People first, then house bots.
    pub(super) seats: Vec<Seat>,
    pub(super) watchers: usize,
    pub(super) phase: Phase,
    /// Rounds fall on this instant plus whole ticks.
    pub(super) beat: Instant,
    pub(super) programme: Programme,
    /// While there is one, the room stays open and starts nothing by itself.
    pub(super) direction: Option<Direction>,
    /// From the end of a cup or tournament until the next race.
    pub(super) podium: Option<Podium>,
    /// The cup that the teacher last started here. Its later races start by themselves.
    pub(super) teachers_cup: Option<Arc<str>>,
    /// Since the last podium.
    pub(super) honours: Honours,
    pub(super) shown: Shown,
    pub(super) outbox: Outbox,
}

#[derive(Default)]
pub(super) struct Direction {
    /// The notice behind which the director has stopped the clocks.
    pub(super) paused: Option<Text>,
}

pub(super) struct Podium {
    pub(super) of: Contest,
    pub(super) since: Instant,
}

/// The parts of the scene that seldom change, kept so that a round need not make them again.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) scenery: Scenery,
    pub(super) bulletin: Vec<Text>,
    pub(super) last_race: Option<Arc<Results>>,
    pub(super) standings: Option<Standings>,
    /// Of the next race, while the room waits for it.
    pub(super) stakes: Stakes,
}

/// What the room has produced, for its driver to collect.
#[derive(Default)]
pub(super) struct Outbox {
    /// The scene is not what was last sent.
    pub(super) changed: bool,
    /// Names, totals or standings may not be what the class now says.
    pub(super) wants_refresh: bool,
    /// A race has ended, and its results wait for [`Room::show_results`].
    pub(super) concluded: bool,
    pub(super) results: Vec<RaceResult>,
    pub(super) recordings: Vec<Recording>,
    /// For the director.
    pub(super) outcome: Option<Outcome>,
    /// To go with the next scene.
    pub(super) acks: Vec<(SeatId, Ack)>,
    /// Students whose held seats have run out.
    pub(super) lapsed: Vec<SeatId>,
    /// The control plane's, as lines of JSON.
    pub(super) events: Vec<Vec<u8>>,
}

impl Room {
    pub(super) fn new(
        name: Name,
        policy: Policy,
        progress: Progress,
        beat: Instant,
        now: Instant,
    ) -> Self {
        let mut room = Self {
            name,
            programme: Programme::new(progress, &policy),
            policy,
            seats: Vec::new(),
            watchers: 0,
            phase: Phase::Lobby(Wait::Ready),
            beat,
            direction: None,
            podium: None,
            teachers_cup: None,
            honours: Honours::default(),
            shown: Shown::default(),
            outbox: Outbox::default(),
        };
        room.back_to_lobby(now);
        room
    }

    pub(super) fn is_directed(&self) -> bool {
        self.direction.is_some()
    }

    pub(super) fn is_teachers_cup(&self, fixture: &Fixture) -> bool {
        self.teachers_cup.is_some() && self.teachers_cup == fixture.cup()
    }

    /// Everyone but the house bots.
    pub(super) fn students(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| !seat.is_house())
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &Seat> {
        self.students().filter(|seat| seat.is_connected())
    }

    /// Whether several people are here, so that one of them may not hurry the rest.
    pub(super) fn has_a_class(&self) -> bool {
        self.present().filter(|seat| seat.kind() == PlayerKind::Person).nth(1).is_some()
    }

    /// Whether anyone is connected, watchers included.
    pub(super) fn is_attended(&self) -> bool {
        self.watchers > 0 || self.present().next().is_some()
    }

    pub(super) fn is_needed(&self) -> bool {
        self.watchers > 0
            || self.is_directed()
            || self.students().next().is_some()
            || (self.phase.wait().is_none()
                && self.phase.race().is_some_and(|race| race.commissioned))
    }

    pub(super) fn seat_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.id == id)
    }

    /// The message over every screen while the clocks are stopped.
    pub(super) fn notice(&self) -> Option<&Text> {
        self.policy.frozen.as_ref().or_else(|| self.direction.as_ref()?.paused.as_ref())
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.notice().is_some()
    }
}
