//! Who sits in a room: arrivals, absences, departures, house bots and teams.

use std::time::Duration;

use escape_game::{Command, MAX_PLAYERS, Order};
use escape_protocol::{Badge, SeatId};
use tokio::time::Instant;

use super::phase::Phase;
use super::seat::{Presence, Seat};
use super::state::Room;

pub(super) const SEAT_HELD: Duration = Duration::from_secs(5 * 60);

impl Room {
    /// Makes space for a newcomer, if need be by giving up a held seat that has nothing to lose.
    pub(crate) fn make_space(&mut self, now: Instant) -> bool {
        if self.students().count() < self.policy.capacity {
            return true;
        }
        let is_spare = |seat: &&Seat| {
            seat.card.total.score == 0
                && seat.card.total.place_points == 0
                && !self.policy.tournament
        };
        let spare = self.students().filter(is_spare);
        let longest_away = spare.filter_map(|seat| Some((seat.away_since()?, seat.id))).min();
        longest_away.inspect(|&(_, id)| self.lapse(id, now)).is_some()
    }

    pub(super) fn add(&mut self, mut seat: Seat) {
        let taken: Vec<_> = self.seats.iter().map(|seat| seat.badge).collect();
        seat.badge = Badge::pick(&seat.card.shown_name, &taken);
        let place = if seat.is_house() { self.seats.len() } else { self.students().count() };
        self.outbox.changed = true;
        self.outbox.wants_refresh |= seat.is_house() || seat.card.total.races > 0;
        self.seats.insert(place, seat);
    }

    pub(super) fn unseat(&mut self, id: SeatId, now: Instant) -> Option<Seat> {
        let mut seat = self.seats.remove(self.seats.iter().position(|seat| seat.id == id)?);
        self.honours.forget(id);
        if let Some(run) = seat.run.take() {
            self.order(Order::Leave(run.player));
        }
        if self.students().next().is_none()
            && let Some(race) = self.phase.race_mut()
        {
            race.commissioned = false;
        }
        self.line_up_changed(now);
        Some(seat)
    }

    pub(super) fn lapse(&mut self, id: SeatId, now: Instant) {
        if self.unseat(id, now).is_some() {
            self.outbox.lapsed.push(id);
        }
    }

    /// When the next held seat runs out. Closed laptops are safe in a freeze or a tournament.
    pub(super) fn next_lapse(&self) -> Option<(Instant, SeatId)> {
        if self.policy.frozen.is_some() || self.policy.tournament {
            return None;
        }
        self.seats.iter().filter_map(|seat| Some((seat.away_since()? + SEAT_HELD, seat.id))).min()
    }

    /// `false` if there is no such seat.
    pub(super) fn set_presence(&mut self, id: SeatId, presence: Presence, now: Instant) -> bool {
        let Some(seat) = self.seat_mut(id) else { return false };
        seat.set_presence(presence);
        if !seat.is_connected() {
            seat.ready = false;
            if let Some(run) = &mut seat.run {
                run.queue.replace(Command::Stop);
            }
        }
        self.line_up_changed(now);
        true
    }

    fn line_up_changed(&mut self, now: Instant) {
        self.outbox.changed = true;
        if self.phase.running().is_some_and(|race| race.is_yet_to_begin()) {
            self.line_up_again();
        } else if self.phase.race().is_none() {
            self.balance_teams(self.next_level().rules().teams);
        }
        self.review(now);
    }

    /// So that arriving in the countdown is in time.
    fn line_up_again(&mut self) {
        let Some(old) = self.phase.running() else { return };
        let (commissioned, is_teachers) = (old.commissioned, old.is_teachers);
        let fixture = old.fixture.clone();
        let stakes = old.stakes;
        let mut new = self.line_up(fixture);
        new.commissioned = commissioned;
        new.is_teachers = is_teachers;
        // The first round may be played before the class is asked again, and it fixes the grounds.
        new.stakes = stakes;
        self.outbox.wants_refresh |= matches!(self.phase, Phase::Racing { .. });
        if let Some(old) = self.phase.running_mut() {
            *old = *new;
        }
        self.set_scenery();
    }

    /// Seats the house bots that the policy asks for and there is space for.
    pub(super) fn seat_house_bots(&mut self) {
        let is_wanted = !self.is_directed() && !self.policy.tournament;
        let space = if is_wanted { MAX_PLAYERS.saturating_sub(self.students().count()) } else { 0 };
        let wanted = self.policy.setup.house_bots.iter().take(space).enumerate();
        let wanted: Vec<_> =
            wanted.map(|(nth, &strength)| Seat::for_house(nth, strength)).collect();
        let same = |one: &Seat, other: &Seat| one.id == other.id && one.holder == other.holder;
        self.seats.retain(|seat| !seat.is_house() || wanted.iter().any(|bot| same(seat, bot)));
        for bot in wanted {
            if !self.seats.iter().any(|seat| same(seat, &bot)) {
                self.add(bot);
            }
        }
    }

    /// Evens out the teams of those present, moving as few of them as it can.
    pub(super) fn balance_teams(&mut self, teams: u8) {
        let mut sizes = vec![0; usize::from(teams)];
        let mut present: Vec<_> =
            self.seats.iter_mut().filter(|seat| seat.is_connected()).collect();
        let fair = present.len() / sizes.len().max(1);
        let mut larger_teams = present.len() % sizes.len().max(1);
        for seat in &mut present {
            seat.team = seat.team.filter(|&team| {
                let Some(size) = sizes.get_mut(usize::from(team)) else { return false };
                let fits = *size < fair || (*size == fair && larger_teams > 0);
                larger_teams -= usize::from(fits && *size == fair);
                *size += usize::from(fits);
                fits
            });
        }
        for seat in present.into_iter().filter(|seat| seat.team.is_none()) {
            seat.team = (0..teams).min_by_key(|&team| sizes[usize::from(team)]);
            seat.team.inspect(|&team| sizes[usize::from(team)] += 1);
        }
    }
}
