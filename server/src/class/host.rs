//! The class as its rooms know it.

use std::collections::BTreeSet;
use std::time::Duration;

use escape_game::{MAX_PLAYERS, Recording};
use escape_protocol::{DisconnectReason, Name, PlayerKind, SeatId};
use escape_store::{Grounds, RaceKey};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::Instant;

use super::narration::TraceNarrator;
use super::shared::Class;
use super::state::State;
use super::student::Attendance;
use crate::room::{
    Card, Contest, Departure, Host, Initiator, Occupancy, Policy, Progress, RaceResult, Stakes,
    Standings, Ticket, Who,
};

impl Host for Class {
    fn policy(&self) -> Policy {
        self.read(|state| Policy {
            setup: state.setup.clone(),
            course_serial: state.settings().course_serial,
            seed_serial: state.settings().seed_serial,
            tick: self.tick,
            capacity: self.limits.players_per_room.min(MAX_PLAYERS),
            hold: state.settings().hold,
            tournament: state.holds_rooms_for_tournament,
            frozen: state.settings().frozen.clone(),
            narrator: self.events.has_reader().then_some(&TraceNarrator),
            trace: self.archive.is_tracing(),
            shown_boards: self.shown_boards.clone(),
        })
    }

    fn progress(&self, room: &Name) -> Progress {
        self.change(|state| {
            let settings = state.settings_quietly();
            settings.sitting += u32::from(settings.progress.is_empty());
            *settings.progress.entry(room.clone()).or_default()
        })
    }

    fn save_progress(&self, room: &Name, progress: Progress) {
        self.change(|state| {
            if state.settings().progress.get(room) != Some(&progress) {
                state.settings_mut().progress.insert(room.clone(), progress);
            }
        });
    }

    fn card(&self, room: &Name, who: &Who) -> Option<Card> {
        self.read(|state| state.card(state.register.identify(room, who)?, room, self.tick))
    }

    fn standings(&self, room: &Name, contest: &Contest) -> Option<Standings> {
        self.read(|state| state.standings(room, contest))
    }

    fn grounds(&self, room: &Name, initiator: Initiator) -> Grounds {
        let in_workshop = self.workshop_visits.students().len();
        self.read(|state| state.grounds(room, initiator, in_workshop))
    }

    fn stakes(&self, race: Option<RaceKey>, grounds: Grounds, racers: &[SeatId]) -> Stakes {
        self.read(|state| state.stakes(race, grounds, racers))
    }

    fn honour(&self, ticket: &Ticket) -> Result<(), DisconnectReason> {
        self.read(|state| state.honour(ticket))
    }

    fn seated(&self, room: &Name, id: SeatId) {
        self.change(|state| {
            if state.register.get(id).is_some_and(|student| student.seating.room != *room)
                && let Some(it) = state.register.get_mut(id)
            {
                it.seating.room = room.clone();
            }
        });
    }

    fn departed(&self, id: SeatId, how: Departure) {
        let attendance = match how {
            Departure::Left => Attendance::Left,
            Departure::Lapsed => Attendance::Lapsed,
        };
        self.change(|state| state.register.set_attendance(id, attendance));
    }

    fn record(&self, room: &Name, result: RaceResult) -> BoxFuture<'static, bool> {
        let elsewhere: BTreeSet<_> = self.change(|state| {
            let rooms =
                result.scores.iter().filter_map(|(who, _)| state.register.room_of(who.seat));
            let elsewhere = rooms.filter(|other| other != room).collect();
            state.record(room, result);
            elsewhere
        });
        // Someone who has been moved still has a place in the race that they left.
        for other in elsewhere.iter().filter_map(|name| self.directory.lock().get(name)) {
            let _ = other.deliver((), |live, (), now| live.refresh(now));
        }
        self.archive.committed().boxed()
    }

    fn note_round(&self, due: Instant, now: Instant) {
        self.punctuality.lock().note_round(due, now);
    }

    fn trace(&self, recording: &Recording) {
        self.archive.trace(recording);
    }

    fn narrate(&self, line: Vec<u8>) {
        self.events.push(line);
    }

    fn list(&self, room: &Name, occupancy: Occupancy) {
        self.directory.lock().update(room, occupancy);
    }

    fn unlist(&self, room: &Name, serial: u32, agreed: &dyn Fn() -> bool) -> bool {
        let mut directory = self.directory.lock();
        if !agreed() {
            return false;
        }
        directory.remove(room, serial);
        // Still locked, or a new room of this name could lose its own progress and house bots.
        if directory.get(room).is_none() && !self.tasks.stop.is_cancelled() {
            self.change(|state| {
                state.settings_quietly().progress.remove(room);
                state.settings_quietly().rooms.remove(room);
                state.register.dismiss_house_bots(room);
            });
        }
        true
    }

    fn closing_reason(&self) -> DisconnectReason {
        let is_kept = self.archive.is_storing() && !self.read(|state| state.is_ending);
        if is_kept { DisconnectReason::Interrupted } else { DisconnectReason::Shutdown }
    }
}

impl State {
    fn card(&self, id: SeatId, room: &Name, tick: Duration) -> Option<Card> {
        let student = self.register.get(id)?;
        let mut card = student.card(self.settings().aliases, self.total_in(room, student));
        card.personal.extend(self.word_to_latecomer(id).map(Into::into));
        if student.seating.filtered_name.is_some() {
            card.personal.push(
                "The filter changed your name. If it is your own, ask your teacher to allow it."
                    .into(),
            );
        }
        if student.kind == PlayerKind::Bot
            && student.seating.owner.is_some()
            && !self.settings().for_bots
        {
            card.personal.push(
                "A bot earns you no points until the teacher makes this a race for bots.".into(),
            );
        }
        card.personal.extend(self.term.iter().flat_map(|term| term.personal_lines(student, tick)));
        Some(card)
    }

    /// For someone who is in no heat of the stage under way.
    fn word_to_latecomer(&self, id: SeatId) -> Option<&'static str> {
        let bracket = self.bracket().filter(|_| self.has_tournament_under_way())?;
        let first = bracket.heats.iter().find(|heat| heat.runners.contains(&id));
        match first {
            Some(heat) if heat.stage < bracket.stages_begun || heat.stage == 0 => None,
            Some(_) => Some("A tournament is on. Watch for now: you join the next qualifier."),
            None if bracket.entries.iter().any(|entry| entry.student == id) => None,
            None => Some("A tournament is on, and its qualifiers are over. You are watching."),
        }
    }
}
