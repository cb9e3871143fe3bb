//! Lobby → countdown → race → results → next level.

use std::sync::Arc;
use std::time::Duration;

use escape_game::Level;
use escape_protocol::SeatId;
use escape_scene::Honours;
use tokio::time::Instant;

use super::fixture::{Contest, Fixture, Origin, Outcome};
use super::phase::{Phase, Wait};
use super::race::Race;
use super::state::{Podium, Room};
use crate::config::STORE_TIMEOUT;

pub(super) const SECOND: Duration = Duration::from_secs(1);
/// After the first player is ready.
const SECONDS_TO_GET_READY: u8 = 10;
/// No Ready takes a class's results away sooner.
const TIME_TO_READ: Duration = Duration::from_secs(10);
/// Then a cup goes on by itself.
const SECONDS_OF_CUP_RESULTS: u8 = 15;
const PODIUM_TIME: Duration = Duration::from_secs(15);

impl Room {
    /// When [`Self::advance`] next has something to do. An idle room has no such time.
    pub(super) fn next_due(&self) -> Option<Instant> {
        let is_resting = self
            .phase
            .running()
            .is_some_and(|race| race.is_endless() && !race.commissioned && !self.is_attended());
        let due = self.phase.due().filter(|_| !self.is_stopped() && !is_resting);
        due.into_iter().chain(self.next_lapse().map(|(at, _)| at)).min()
    }

    /// Does one thing that is due. However late it is, there is no catching up.
    pub(super) fn advance(&mut self, now: Instant) {
        if let Some((_, id)) = self.next_lapse().filter(|&(at, _)| at <= now) {
            return self.lapse(id, now);
        }
        if self.is_stopped() || self.phase.due().is_none_or(|due| due > now) {
            return;
        }
        let next_round = self.next_round(now);
        match &mut self.phase {
            Phase::Lobby(wait) | Phase::Results { wait, .. } => match *wait {
                Wait::Clock { seconds: seconds @ 2.., .. } => self.start_in(seconds - 1, now),
                Wait::Clock { .. } => self.start_next(now),
                Wait::Ready | Wait::Held => {}
            },
            Phase::Countdown { seconds, .. } => {
                let seconds = *seconds - 1;
                self.count_down(seconds, now);
            }
            Phase::Racing { due, .. } => {
                *due = next_round;
                self.play_tick(now);
            }
            Phase::Storing { .. } => self.show_results(false, now),
        }
    }

    pub(super) fn is_ticking(&self) -> bool {
        matches!(self.phase, Phase::Racing { due: Some(_), .. }) && !self.is_stopped()
    }

    pub(super) fn next_level(&self) -> &Level {
        self.programme.next_level(&self.policy)
    }

    pub(super) fn next_fixture(&self) -> Fixture {
        self.programme.next_fixture(&self.policy)
    }

    pub(super) fn ready(&mut self, id: SeatId, now: Instant) {
        let race = self.phase.race().filter(|_| self.phase.wait().is_none());
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.id == id) else { return };
        match seat.run.as_mut().zip(race) {
            Some((run, race)) => run.impatient = !run.is_still_in(&race.game),
            None => self.outbox.changed |= !std::mem::replace(&mut seat.ready, true),
        }
        self.review(now);
    }

    /// Works out when the next race starts, after anything that bears on it has changed.
    pub(super) fn review(&mut self, now: Instant) {
        let Some(wait) = self.phase.wait() else { return };
        if self.is_directed() || self.policy.hold || self.policy.tournament {
            return self.wait_for(Wait::Held);
        }
        let present = self.present().count();
        let ready = self.present().filter(|seat| seat.ready).count();
        let seconds_to_read = self.seconds_to_read(now);
        let seconds = if (ready > 0 && ready == present) || self.can_start_unasked() {
            seconds_to_read
        } else if present > 0 && self.cup_goes_on() {
            SECONDS_OF_CUP_RESULTS
        } else if ready > 0 {
            SECONDS_TO_GET_READY.max(seconds_to_read)
        } else {
            return self.wait_for(Wait::Ready);
        };
        if seconds == 0 && !self.is_stopped() {
            self.start_next(now);
        } else if !matches!(wait, Wait::Clock { seconds: left, .. } if left <= seconds) {
            self.start_in(seconds.max(1), now);
        }
    }

    /// Before which only the teacher, or someone who is alone, can go on.
    fn seconds_to_read(&self, now: Instant) -> u8 {
        let until = match (&self.podium, &self.phase) {
            _ if !self.has_a_class() => now,
            (Some(podium), _) => podium.since + PODIUM_TIME,
            (None, Phase::Results { since, .. }) => *since + TIME_TO_READ,
            (None, _) => now,
        };
        until.saturating_duration_since(now).as_millis().div_ceil(1000) as u8
    }

    /// A match that anyone may join at any time needs nobody to be ready.
    fn can_start_unasked(&self) -> bool {
        matches!(self.phase, Phase::Lobby(_))
            && self.podium.is_none()
            && self.next_level().rules().mode.has_open_door()
            && self.is_attended()
            && !self.seats.is_empty()
    }

    /// A cup runs by itself, but not for a room in which nobody is playing.
    fn cup_goes_on(&self) -> bool {
        let is_in_cup = |race: &Race| race.fixture.cup().is_some() && race.has_a_student_played();
        self.podium.is_none() && self.phase.race().is_some_and(is_in_cup)
    }

    pub(super) fn start_in(&mut self, seconds: u8, now: Instant) {
        self.wait_for(Wait::Clock { seconds, due: now + SECOND });
    }

    fn wait_for(&mut self, wait: Wait) {
        self.outbox.changed |= self.phase.wait() != Some(wait);
        self.phase.set_wait(wait);
    }

    pub(super) fn start_next(&mut self, now: Instant) {
        self.start(self.next_fixture(), now);
    }

    /// In place of whatever the room was doing.
    pub(super) fn start(&mut self, fixture: Fixture, now: Instant) {
        let seconds = fixture.countdown;
        self.put_race_away();
        if self.podium.take().is_some() {
            self.honours = Honours::default();
        }
        let race = self.line_up(fixture);
        // A save can hold a match's last round.
        let is_over = race.game.is_over();
        self.phase = Phase::Racing { race, due: None };
        if is_over {
            self.conclude(now)
        } else {
            self.count_down(seconds, now)
        }
        self.set_scenery();
    }

    pub(super) fn count_down(&mut self, seconds: u8, now: Instant) {
        let next_round = self.next_round(now);
        let Some(race) = self.phase.take_race() else { return };
        self.phase = match seconds {
            0 => Phase::Racing { race, due: next_round },
            _ => Phase::Countdown { race, seconds, due: now + SECOND },
        };
        self.outbox.changed = true;
    }

    /// The first beat after `now`, unless the world waits for a key.
    fn next_round(&self, now: Instant) -> Option<Instant> {
        let tick = self.policy.tick;
        let since_beat = ((now + tick) - self.beat).as_nanos() % tick.as_nanos();
        let turn_based = self.phase.race().is_some_and(|race| race.fixture.turn_based);
        (!turn_based).then(|| now + tick - Duration::from_nanos(since_beat as u64))
    }

    /// The race is over: hands on its results, which show once they are stored.
    pub(super) fn conclude(&mut self, now: Instant) {
        let Some(race) = self.phase.take_race() else { return };
        self.programme.pass(&race.fixture, &self.policy);
        self.outbox.results.extend(self.result_of(&race));
        if self.policy.trace {
            self.outbox.recordings.extend(race.recording());
        }
        if self.is_directed() {
            let outcome = Outcome { game: race.game.clone(), recording: race.recording() };
            self.outbox.outcome = Some(outcome);
        }
        self.outbox.concluded = true;
        self.phase = Phase::Storing { race, deadline: now + STORE_TIMEOUT };
    }

    pub(super) fn show_results(&mut self, stored: bool, now: Instant) {
        if !matches!(self.phase, Phase::Storing { .. }) {
            return;
        }
        let Some(race) = self.put_race_away() else { return };
        if let Origin::Programme { cup: Some(cup), ends_cup: true, .. } = &race.fixture.origin {
            self.podium = Some(Podium { of: Contest::Cup(cup.clone()), since: now });
        }
        self.shown.last_race =
            race.review(self.shown.scenery.info(), &mut self.honours).map(Arc::new);
        self.phase = Phase::Results { race, wait: Wait::Ready, since: now, unstored: !stored };
        self.set_scenery();
        self.review(now);
    }

    /// Takes the race out of the phase. Every way out of a race comes through here, so each that
    /// was narrated is narrated to an end: with its results, or as abandoned.
    pub(super) fn put_race_away(&mut self) -> Option<Box<Race>> {
        let has_been_told = matches!(self.phase, Phase::Results { .. });
        let race = self.phase.take_race()?;
        if let Some(narrator) = race.narrator.filter(|_| !has_been_told) {
            self.outbox.events.push(narrator.ending(&self.name, &race.ending()));
        }
        self.outbox.wants_refresh = true;
        Some(race)
    }

    pub(super) fn back_to_lobby(&mut self, now: Instant) {
        self.put_race_away();
        for seat in &mut self.seats {
            seat.run = None;
        }
        self.seat_house_bots();
        self.balance_teams(self.next_level().rules().teams);
        self.outbox.wants_refresh = true;
        self.set_scenery();
        self.review(now);
    }
}
