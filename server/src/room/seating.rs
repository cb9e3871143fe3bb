//! Who sits in a room: arrivals, absences, departures, house bots and teams.

use std::time::Duration;

use escape_game::{Command, MAX_PLAYERS, Order};
use escape_protocol::{Badge, Name, Phase, SeatId};
use tokio::time::Instant;

use super::{Room, Seat};

pub(super) const SEAT_HELD: Duration = Duration::from_secs(5 * 60);

impl Room {
    /// Everyone but the house bots.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| !seat.is_house())
    }

    pub(crate) fn seat_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.id == id)
    }

    /// Makes space for a newcomer, if need be by giving up a held seat that has nothing to lose.
    pub(crate) fn make_space(&mut self, now: Instant) -> bool {
        if self.members().count() < self.policy.capacity {
            return true;
        }
        let spare = self.members().filter(|seat| seat.profile.total == 0 && !seat.reserved);
        let longest_away = spare.filter_map(|seat| Some((seat.away_since?, seat.id))).min();
        longest_away.is_some_and(|(_, id)| self.unseat(id, now).is_some())
    }

    /// The seat starts out as away.
    pub(super) fn seat(&mut self, mut seat: Seat, now: Instant) {
        seat.membership.iter().for_each(|membership| membership.move_to(&self.name));
        seat.show_name(self.policy.aliases);
        (seat.profile.ready, seat.profile.connected, seat.profile.team) = (false, false, None);
        (seat.away_since, seat.run) = (Some(now), None);
        self.add(seat);
    }

    /// People go before house bots.
    fn add(&mut self, mut seat: Seat) {
        let taken: Vec<_> = self.seats.iter().map(|seat| seat.profile.badge).collect();
        seat.profile.badge = Badge::pick(&seat.profile.name, &taken);
        let place = if seat.is_house() { self.seats.len() } else { self.members().count() };
        self.seats.insert(place, seat);
        self.changed = true;
    }

    pub(super) fn unseat(&mut self, id: SeatId, now: Instant) -> Option<Seat> {
        let mut seat = self.seats.remove(self.seats.iter().position(|seat| seat.id == id)?);
        if let Some(run) = seat.run.take() {
            self.order(Order::Leave(run.player));
        }
        self.commissioned &= self.seats.iter().any(|seat| !seat.is_house());
        self.line_up_changed(now);
        Some(seat)
    }

    /// `false` if there is no such seat.
    pub(super) fn set_connected(&mut self, id: SeatId, connected: bool, now: Instant) -> bool {
        let Some(seat) = self.seat_mut(id) else { return false };
        (seat.profile.connected, seat.away_since) = (connected, (!connected).then_some(now));
        seat.profile.ready &= connected;
        if let Some(run) = seat.run.as_mut().filter(|_| !connected) {
            run.queue = [Command::Stop].into();
        }
        self.line_up_changed(now);
        true
    }

    /// A race that has not begun is lined up again, so that arriving in the countdown is in time.
    fn line_up_changed(&mut self, now: Instant) {
        self.changed = true;
        match self.race.take_if(|race| race.is_yet_to_begin()) {
            Some(race) => {
                let pressed: Vec<_> =
                    self.seats.iter_mut().map(|seat| (seat.id, seat.run.take())).collect();
                self.line_up(race.fixture);
                for (id, old) in pressed {
                    let new = self.seat_mut(id).and_then(|seat| seat.run.as_mut());
                    new.zip(old).into_iter().for_each(|(new, old)| new.queue = old.queue);
                }
            }
            None if matches!(self.phase, Phase::Lobby(_)) => {
                self.balance_teams(self.next_level().settings().teams)
            }
            None => {}
        }
        self.review(now);
    }

    /// When the next held seat runs out. Closed laptops are safe while the class is frozen.
    pub(super) fn next_expiry(&self) -> Option<(Instant, SeatId)> {
        let held = self.seats.iter().filter(|seat| !seat.reserved && self.policy.frozen.is_none());
        held.filter_map(|seat| Some((seat.away_since? + SEAT_HELD, seat.id))).min()
    }

    pub(crate) fn rename(&mut self, id: SeatId, wanted: &Name) -> Option<Name> {
        let aliases = self.policy.aliases;
        let seat = self.seat_mut(id)?;
        let name = seat.membership.as_ref()?.rename(wanted);
        seat.show_name(aliases);
        self.changed = true;
        Some(name)
    }

    /// Seats the house bots that the policy asks for and there is space for. Those that stay
    /// keep their totals.
    pub(super) fn seat_house_bots(&mut self) {
        let space =
            if self.directed { 0 } else { MAX_PLAYERS.saturating_sub(self.members().count()) };
        let wanted = self.policy.setup.bots.iter().take(space).enumerate();
        let wanted: Vec<_> =
            wanted.map(|(nth, &strength)| Seat::for_house(nth, strength)).collect();
        let same = |a: &Seat, b: &Seat| a.id == b.id && a.strength == b.strength;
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
        let present = self.seats.iter().filter(|seat| seat.profile.connected).count();
        let (fair, mut larger) = (present / sizes.len().max(1), present % sizes.len().max(1));
        for seat in self.seats.iter_mut().filter(|seat| seat.profile.connected) {
            seat.profile.team = seat.profile.team.filter(|&team| {
                let Some(size) = sizes.get_mut(usize::from(team)) else { return false };
                let fits = *size < fair || (*size == fair && larger > 0);
                larger -= usize::from(fits && *size == fair);
                *size += usize::from(fits);
                fits
            });
        }
        let teamless =
            self.seats.iter_mut().filter(|s| s.profile.connected && s.profile.team.is_none());
        for seat in teamless {
            seat.profile.team = (0..teams).min_by_key(|&team| sizes[usize::from(team)]);
            seat.profile.team.inspect(|&team| sizes[usize::from(team)] += 1);
        }
    }
}
