//! Lobby → countdown → race → results → next level, and whatever stops the clocks.

use std::sync::Arc;
use std::time::Duration;

use escape_game::{Level, Order};
use escape_protocol::{Phase, SeatId, Start, Text};
use tokio::time::Instant;

use super::{Fixture, Policy, Room};

const SECOND: Duration = Duration::from_secs(1);
/// After the first player is ready.
const SECONDS_TO_GET_READY: u8 = 10;
/// The longest that results wait to be stored.
const STORE_PATIENCE: Duration = Duration::from_secs(3);

impl Room {
    /// When [`Self::advance`] next has something to do. An idle room has no such time.
    pub(super) fn next_due(&self) -> Option<Instant> {
        let unwatched = !self.attended && !self.commissioned && self.is_endless();
        let due = self.due.filter(|_| !self.is_stopped() && !unwatched);
        due.into_iter().chain(self.next_expiry().map(|(at, _)| at)).min()
    }

    /// Does one thing that is due. However late it is, there is no catching up.
    pub(super) fn advance(&mut self, now: Instant) {
        if let Some((_, id)) = self.next_expiry().filter(|&(at, _)| at <= now) {
            self.unseat(id, now);
            return;
        }
        if self.is_stopped() || self.due.is_none_or(|due| due > now) {
            return;
        }
        let running = self.running().is_some();
        match self.phase {
            Phase::Countdown(seconds) => self.count_down(seconds - 1, now),
            Phase::Race if !running => self.show_results(false, now),
            Phase::Race => {
                self.due = self.next_round(now);
                self.play_tick(now);
            }
            Phase::Lobby(start) | Phase::Results(start) => match start {
                Start::In(seconds @ 2..) => self.wait(Start::In(seconds - 1), now),
                _ => self.start_next(now),
            },
        }
    }

    pub(super) fn is_ticking(&self) -> bool {
        self.phase == Phase::Race && self.due.is_some() && !self.is_stopped()
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.notice().is_some()
    }

    pub(super) fn notice(&self) -> Option<&Text> {
        self.policy.frozen.as_ref().or(self.paused.as_ref())
    }

    pub(super) fn waiting_for(&self) -> Option<Start> {
        match self.phase {
            Phase::Lobby(start) | Phase::Results(start) => Some(start),
            Phase::Countdown(_) | Phase::Race => None,
        }
    }

    fn is_endless(&self) -> bool {
        self.race
            .as_ref()
            .is_some_and(|race| !race.game.is_over() && race.game.round_limit().is_none())
    }

    pub(super) fn next_level(&self) -> &Level {
        self.detour.as_ref().unwrap_or_else(|| self.policy.setup.course.level(self.races))
    }

    pub(super) fn next_fixture(&self) -> Fixture {
        let (level, count) = (self.next_level(), self.policy.setup.course.level_count());
        let caption = match self.detour {
            Some(_) => "Try-out".into(),
            None if count == 1 => format!("Race {}", self.races + 1),
            None => format!("Level {}/{count}", self.races % count + 1),
        };
        let seed = self.policy.setup.seed.wrapping_add(self.races as u64);
        Fixture::new(level.plan(seed), level.name(), &caption)
    }

    pub(super) fn ready(&mut self, id: SeatId, now: Instant) {
        let waiting = self.waiting_for().is_some();
        let race = self.race.as_ref().filter(|_| !waiting);
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.id == id) else { return };
        match seat.run.as_mut().zip(race) {
            Some((run, race)) => run.impatient = !race.game.player(run.player).is_still_in(),
            None => self.changed |= !std::mem::replace(&mut seat.profile.ready, true),
        }
        self.review(now);
    }

    /// Works out when the next race starts, after anything that bears on it has changed.
    pub(super) fn review(&mut self, now: Instant) {
        let Some(start) = self.waiting_for() else { return };
        let present = || self.members().filter(|seat| seat.profile.connected);
        let ready = present().filter(|seat| seat.profile.ready).count();
        let open_door = self.next_level().settings().mode.has_open_door()
            && self.race.is_none()
            && self.bulletin.is_empty();
        let anyone = present().count() > 0 || (self.attended && !self.seats.is_empty());

        if self.directed || self.policy.hold || self.policy.tournament {
            self.wait(Start::Held, now);
        } else if !self.is_stopped()
            && ((ready > 0 && ready == present().count()) || (open_door && anyone))
        {
            self.start_next(now);
        } else if ready == 0 {
            self.wait(Start::WhenReady, now);
        } else if !matches!(start, Start::In(_)) {
            self.wait(Start::In(SECONDS_TO_GET_READY), now);
        }
    }

    fn wait(&mut self, start: Start, now: Instant) {
        let phase = if self.race.is_some() { Phase::Results(start) } else { Phase::Lobby(start) };
        self.enter(phase, matches!(start, Start::In(_)).then_some(now + SECOND));
    }

    fn enter(&mut self, phase: Phase, due: Option<Instant>) {
        self.changed |= self.phase != phase;
        (self.phase, self.due) = (phase, due);
    }

    fn start_next(&mut self, now: Instant) {
        self.start(self.next_fixture(), now);
    }

    pub(super) fn start(&mut self, fixture: Fixture, now: Instant) {
        let seconds = fixture.countdown;
        self.bulletin.clear();
        self.line_up(fixture);
        // A save can hold a match's last round.
        if self.running().is_some() { self.count_down(seconds, now) } else { self.conclude(now) }
    }

    fn count_down(&mut self, seconds: u8, now: Instant) {
        match seconds {
            0 => self.enter(Phase::Race, self.next_round(now)),
            _ => self.enter(Phase::Countdown(seconds), Some(now + SECOND)),
        }
    }

    /// The first beat after `now`, unless the world waits for a key.
    fn next_round(&self, now: Instant) -> Option<Instant> {
        let tick = self.policy.tick;
        let since_beat = ((now + tick) - self.beat).as_nanos() % tick.as_nanos();
        let turn_based = self.race.as_ref().is_some_and(|race| race.fixture.turn_based);
        (!turn_based).then(|| now + tick - Duration::from_nanos(since_beat as u64))
    }

    /// The race is over, but its results wait until they are stored.
    pub(super) fn conclude(&mut self, now: Instant) {
        self.outcome = self.outcome();
        self.enter(Phase::Race, Some(now + STORE_PATIENCE));
    }

    pub(super) fn show_results(&mut self, stored: bool, now: Instant) {
        let concluded = self.race.as_ref().filter(|race| race.game.is_over());
        let Some(race) = concluded.filter(|_| self.phase == Phase::Race) else { return };
        for seat in self.seats.iter_mut().filter(|_| !race.game.settings().practice) {
            seat.profile.total += seat.run.as_ref().map_or(0, |run| race.game.score(run.player));
        }
        if !self.directed && !race.superseded && self.detour.take().is_none() {
            self.races += 1;
        }
        if !stored {
            self.bulletin.push("These results are still being stored.".into());
        }
        self.commissioned = false;
        self.wait(Start::WhenReady, now);
        self.set_scenery();
        self.review(now);
    }

    pub(super) fn back_to_lobby(&mut self, now: Instant) {
        (self.race, self.commissioned) = (None, false);
        self.seats.iter_mut().for_each(|seat| seat.run = None);
        self.seat_house_bots();
        self.balance_teams(self.next_level().settings().teams);
        self.wait(Start::WhenReady, now);
        self.set_scenery();
        self.review(now);
    }

    /// An endless match never reaches its results, so whatever replaces it must end it first.
    pub(super) fn end_if_endless(&mut self, now: Instant) {
        if self.is_endless() && !self.directed {
            self.order(Order::End);
            self.play_round(now);
        }
    }

    pub(crate) fn races(&self) -> usize {
        self.races
    }

    /// The teacher's start, as race number `races`. `false` if the room is busy or has no player.
    pub(crate) fn start_now(&mut self, races: usize, now: Instant) -> bool {
        let can =
            self.waiting_for().is_some() && self.seats.iter().any(|seat| seat.profile.connected);
        if can && !self.directed {
            (self.races, self.commissioned) = (races, true);
            self.start_next(now);
        }
        can && !self.directed
    }

    /// Abandons the race, or its results, and runs the next one from the start.
    pub(crate) fn restart(&mut self, now: Instant) -> bool {
        let Some(race) = self.running() else { return self.start_now(self.races, now) };
        let same = race.fixture.clone();
        self.end_if_endless(now);
        self.start(if self.directed { same } else { self.next_fixture() }, now);
        true
    }

    pub(crate) fn try_out(&mut self, level: Level, now: Instant) {
        if !self.directed {
            self.detour = Some(level);
            self.make_way(now);
        }
    }

    /// Something else is to be played next. A race under way that has an end may reach it.
    fn make_way(&mut self, now: Instant) {
        let may_finish = self.waiting_for().is_none() && !self.is_endless();
        self.end_if_endless(now);
        match self.race.as_mut().filter(|race| may_finish && !race.is_yet_to_begin()) {
            Some(race) => race.superseded = true,
            None => self.back_to_lobby(now),
        }
    }

    pub(crate) fn set_policy(&mut self, policy: Policy, now: Instant) {
        let old = std::mem::replace(&mut self.policy, policy);
        self.seats.iter_mut().for_each(|seat| seat.show_name(self.policy.aliases));
        if old.frozen.is_some() && self.policy.frozen.is_none() {
            self.seats
                .iter_mut()
                .filter_map(|seat| seat.away_since.as_mut())
                .for_each(|at| *at = now);
            self.resume(now);
        }
        // Its players are about to be taken away, and what is left of the race would be no result.
        if self.policy.tournament && !old.tournament && !self.directed {
            self.end_if_endless(now);
            self.back_to_lobby(now);
        }
        if !Arc::ptr_eq(&old.setup.course, &self.policy.setup.course) && !self.directed {
            (self.races, self.detour) = (0, None);
            self.make_way(now);
        }
        self.changed = true;
        self.review(now);
    }

    pub(crate) fn pause(&mut self, notice: Option<Text>, now: Instant) {
        if std::mem::replace(&mut self.paused, notice).is_some() {
            self.resume(now);
        }
        self.changed = true;
    }

    pub(crate) fn set_turn_based(&mut self, turn_based: bool, now: Instant) {
        if let Some(race) = self.running() {
            race.fixture.turn_based = turn_based;
            self.resume(now);
        }
    }

    fn resume(&mut self, now: Instant) {
        match self.running().map(|race| race.fixture.countdown) {
            Some(seconds) => self.count_down(seconds, now),
            None => self.due = self.due.map(|_| now + SECOND),
        }
    }

    pub(super) fn set_directed(&mut self, directed: bool, now: Instant) {
        self.end_if_endless(now);
        self.directed = directed;
        self.back_to_lobby(now);
    }

    /// Shows some lines in the lobby until the next race.
    pub(crate) fn post(&mut self, bulletin: Vec<Text>, now: Instant) {
        self.bulletin = bulletin;
        if self.waiting_for().is_some() {
            self.back_to_lobby(now);
        }
    }
}
