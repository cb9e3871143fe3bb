//! What a teacher or a director can make a room do.

use std::sync::Arc;

use escape_game::{Level, Order, Recording};
use escape_protocol::Text;
use tokio::time::Instant;

use super::fixture::{Contest, Progress};
use super::phase::Wait;
use super::policy::Policy;
use super::race::Race;
use super::seat::{Presence, Seat};
use super::state::{Direction, Podium, Room};

impl Room {
    pub(crate) fn progress(&self) -> Progress {
        self.programme.progress()
    }

    /// The teacher's start, from `progress`. `false` if the room is busy or has no player.
    pub(crate) fn start_now(&mut self, progress: Progress, now: Instant) -> bool {
        if self.is_directed()
            || self.phase.wait().is_none()
            || !self.seats.iter().any(Seat::is_connected)
        {
            return false;
        }
        self.programme.go_to(progress, &self.policy);
        self.start_next(now);
        self.note_teachers_start(true);
        true
    }

    fn note_teachers_start(&mut self, is_commissioned: bool) {
        if let Some(race) = self.phase.race_mut() {
            race.commissioned = is_commissioned;
            race.is_teachers = true;
            self.teachers_cup = race.fixture.cup();
        }
    }

    /// Abandons the race, or its results, and runs the next one from the start.
    pub(crate) fn restart(&mut self, now: Instant) -> bool {
        let Some(race) = self.phase.running() else { return self.start_now(self.progress(), now) };
        let same = race.fixture.clone();
        let commissioned = race.commissioned;
        self.end_early_if(Race::is_endless, now);
        self.start(if self.is_directed() { same } else { self.next_fixture() }, now);
        self.note_teachers_start(commissioned);
        true
    }

    pub(crate) fn try_out(&mut self, level: Arc<Level>, now: Instant) {
        if !self.is_directed() {
            self.programme.set_try_out(Some(level));
            self.make_way(now);
        }
    }

    /// Something else is to be played next. A race under way that has an end may reach it.
    fn make_way(&mut self, now: Instant) {
        let may_finish = |race: &Race| !race.is_endless() && !race.is_yet_to_begin();
        if self.phase.wait().is_some() || !self.phase.race().is_some_and(may_finish) {
            self.end_early_if(Race::is_endless, now);
            self.back_to_lobby(now);
        }
    }

    /// Makes the next round the last, and plays it, so that the race is stored as far as it got.
    /// A director's match is never cut short like this: it is run again.
    pub(super) fn end_early_if(&mut self, worth_keeping: impl Fn(&Race) -> bool, now: Instant) {
        let is_ours = |race: &Race| race.fixture.heat().is_none() && !race.is_yet_to_begin();
        if !self.is_directed()
            && self.phase.running().is_some_and(|race| is_ours(race) && worth_keeping(race))
        {
            self.order(Order::End);
            self.play_round(now);
        }
    }

    /// For a room whose players are going: nobody loses a finish that they were shown.
    pub(super) fn break_off(&mut self, now: Instant) {
        self.end_early_if(|race| race.is_endless() || race.has_a_student_finished(), now);
    }

    pub(super) fn set_policy(&mut self, policy: Policy, now: Instant) {
        let old = std::mem::replace(&mut self.policy, policy);
        self.programme.follow(&self.policy);
        let thaws = old.frozen.is_some() && self.policy.frozen.is_none();
        if thaws || (old.tournament && !self.policy.tournament) {
            let away = self.seats.iter_mut().filter(|seat| !seat.is_connected());
            for seat in away {
                seat.set_presence(Presence::AwaySince(now));
            }
        }
        if thaws {
            self.resume(now);
        }
        if self.policy.tournament && !old.tournament && !self.is_directed() {
            self.break_off(now);
            self.podium = None;
            self.back_to_lobby(now);
        }
        if !Arc::ptr_eq(&old.setup.course, &self.policy.setup.course) && !self.is_directed() {
            self.programme.set_try_out(None);
            self.make_way(now);
        }
        self.outbox.wants_refresh = true;
        self.review(now);
    }

    /// Takes up the script where a class that is carried on had got to.
    pub(super) fn go_to(&mut self, progress: Progress, now: Instant) {
        self.programme.go_to(progress, &self.policy);
        self.make_way(now);
    }

    /// Shows the tournament's podium in the lobby, until the next race.
    pub(crate) fn show_podium(&mut self, now: Instant) {
        if self.phase.wait().is_some() {
            self.podium = Some(Podium { of: Contest::Tournament, since: now });
            self.back_to_lobby(now);
        }
    }

    pub(super) fn set_directed(&mut self, directed: bool, now: Instant) {
        self.break_off(now);
        self.direction = directed.then(Direction::default);
        self.back_to_lobby(now);
    }

    pub(crate) fn pause(&mut self, notice: Option<Text>, now: Instant) {
        let Some(direction) = &mut self.direction else { return };
        if std::mem::replace(&mut direction.paused, notice).is_some() {
            self.resume(now);
        }
        self.outbox.changed = true;
    }

    pub(crate) fn set_turn_based(&mut self, turn_based: bool, now: Instant) {
        if let Some(race) = self.phase.running_mut() {
            race.fixture.turn_based = turn_based;
            self.resume(now);
        }
    }

    fn resume(&mut self, now: Instant) {
        if let Some(race) = self.phase.running() {
            self.count_down(race.fixture.countdown, now);
        } else if let Some(Wait::Clock { seconds, .. }) = self.phase.wait() {
            self.start_in(seconds, now);
        }
    }

    /// Adds an order to the next round.
    pub(crate) fn order(&mut self, order: Order) {
        if let Some(race) = self.phase.running_mut() {
            race.orders.push(order);
        }
    }

    pub(crate) fn recording(&self) -> Option<Recording> {
        self.phase.race()?.recording()
    }
}
