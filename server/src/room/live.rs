//! A room together with its connections and its class.

use std::sync::Arc;

use escape_game::Round;
use escape_protocol::control::RoomReport;
use escape_protocol::{
    self as wire, Command, DisconnectReason, KeyPress, Name, SeatId, Text, ToClient, ToServer,
    encode,
};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tokio::sync::oneshot;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::audience::Audience;
use super::card::{Card, Who};
use super::fixture::{Finished, Fixture, Progress};
use super::host::{Departure, Host, Occupancy, Ticket};
use super::link::{Link, LinkId, Mailbox};
use super::race::Race;
use super::seat::{Presence, Seat};
use super::state::Room;
use crate::tasks::Tasks;

/// What the class has let a connection in as.
pub(crate) enum Admission {
    /// A student who has no seat yet.
    Seatless(Who),
    Returning(SeatId),
    Watcher {
        /// How many a room takes.
        limit: usize,
        /// `None` for one of the server's own.
        ticket: Option<Ticket>,
    },
}

/// A student on their way to a room, with their connection if they have one.
pub(crate) struct Occupant {
    pub(crate) who: Who,
    pub(crate) link: Option<Link>,
}

pub(crate) struct LiveRoom {
    pub(crate) room: Room,
    pub(super) audience: Audience,
    pub(super) host: Arc<dyn Host>,
    /// Tells this room from an earlier or later one of its name.
    pub(super) serial: u32,
    /// Cancelled when the director resigns.
    pub(super) director: Option<CancellationToken>,
    /// Resolves to whether the latest results have been stored.
    pub(super) storing: Option<BoxFuture<'static, bool>>,
    pub(super) closed: bool,
    tasks: Tasks,
    mailbox: Mailbox,
    /// Where the director wants the outcome.
    report_to: Option<oneshot::Sender<Finished>>,
    /// As last told to the host.
    occupancy: Occupancy,
}

impl LiveRoom {
    pub(super) fn new(
        name: Name,
        serial: u32,
        beat: Instant,
        host: Arc<dyn Host>,
        tasks: Tasks,
        mailbox: Mailbox,
    ) -> Self {
        let progress = host.progress(&name);
        let room = Room::new(name, host.policy(), progress, beat, Instant::now());
        Self {
            audience: Audience::new(room.scene(), room.policy.tick),
            room,
            host,
            serial,
            director: None,
            storing: None,
            closed: false,
            tasks,
            mailbox,
            report_to: None,
            occupancy: Occupancy { players: 0, deserted: None },
        }
    }

    pub(crate) fn welcome(&mut self, admission: Admission, mut link: Link, now: Instant) {
        match admission {
            Admission::Watcher { limit, .. } if self.room.watchers >= limit => {
                link.close(&self.tasks, DisconnectReason::RoomFull);
            }
            Admission::Watcher { ticket, .. } => {
                link.ticket = ticket.map(Box::new);
                self.connect(None, link, now);
                self.check_watchers();
            }
            Admission::Returning(id) => self.connect(Some(id), link, now),
            Admission::Seatless(who) if !self.room.make_space(now) => {
                self.host.departed(who.seat, Departure::Lapsed);
                link.close(&self.tasks, DisconnectReason::RoomFull);
            }
            Admission::Seatless(who) => {
                tracing::info!("{} joined {}", who.name, self.room.name);
                self.adopt(Occupant { who, link: Some(link) }, now);
            }
        }
    }

    /// A seat that is just now changing rooms is not found; its client will try again.
    fn connect(&mut self, seat: Option<SeatId>, mut link: Link, now: Instant) {
        if !link.route_to(&self.mailbox)
            || seat.is_some_and(|id| !self.room.set_presence(id, Presence::Connected, now))
        {
            return;
        }
        if let Some(old) = self.audience.remove(|old| seat.is_some() && old.seat == seat) {
            old.close(&self.tasks, DisconnectReason::Replaced);
        }
        link.seat = seat;
        if let Some(seat) = self.room.seats.iter().find(|it| Some(it.id) == seat) {
            tell_seat(&mut link, seat);
            tell_personal(&mut link, &seat.card.personal);
            tell_link_quality(&mut link, seat);
        }
        self.audience.links.push(link);
        self.room.watchers = self.audience.watchers();
        self.room.review(now);
    }

    pub(crate) fn adopt(&mut self, Occupant { who, link }: Occupant, now: Instant) {
        // The class may have become another since they came, and they must not see who is in it.
        self.check_watchers();
        self.host.seated(&self.room.name, who.seat);
        let Some(card) = self.host.card(&self.room.name, &who) else {
            // The class ended while they were on their way.
            if let Some(link) = link {
                link.close(&self.tasks, DisconnectReason::ClassOver);
            }
            return;
        };
        self.room.add(Seat::for_student(who.seat, who.kind, card, now));
        if let Some(link) = link {
            self.connect(Some(who.seat), link, now);
        }
    }

    fn check_watchers(&mut self) {
        let refusal = |link: &Link| Some((link.id, self.host.honour(link.ticket.as_ref()?).err()?));
        for (id, reason) in self.audience.links.iter().filter_map(refusal).collect::<Vec<_>>() {
            self.hang_up(id, Some(reason), Instant::now());
        }
    }

    /// Ends a student's connection, and holds their seat. `false` if they had none here.
    pub(crate) fn disconnect(
        &mut self,
        id: SeatId,
        reason: DisconnectReason,
        now: Instant,
    ) -> bool {
        let link = self.audience.link_of(id).map(|link| link.id);
        link.inspect(|&link| self.hang_up(link, Some(reason), now)).is_some()
    }

    /// Takes away a student's seat, if it is here.
    pub(crate) fn expel(&mut self, id: SeatId, now: Instant) {
        if self.release(id, now).is_some() {
            self.host.departed(id, Departure::Left);
        }
    }

    /// Takes a student out of the room. What becomes of them is the caller's business.
    pub(crate) fn release(&mut self, id: SeatId, now: Instant) -> Option<Occupant> {
        let seat = self.room.unseat(id, now)?;
        self.room.outbox.wants_refresh |= seat.card.total.races > 0;
        Some(Occupant { who: seat.who(), link: self.audience.remove(|link| link.seat == Some(id)) })
    }

    /// Read afresh and not handed over, so that two changes cannot arrive out of order.
    pub(crate) fn refresh(&mut self, now: Instant) {
        self.check_watchers();
        self.room.set_policy(self.host.policy(), now);
    }

    /// As [`Self::refresh`], for a class that is carried on from `progress`.
    pub(crate) fn take_up(&mut self, progress: Progress, now: Instant) {
        self.room.set_policy(self.host.policy(), now);
        self.room.go_to(progress, now);
    }

    pub(super) fn press(&mut self, from: LinkId, press: KeyPress, came: Instant, now: Instant) {
        let Some(link) = self.audience.link(from) else { return };
        let Some(id) = link.seat else { return };
        self.room.press(id, press, came, now);
        if let Some(seat) = self.room.seat_mut(id) {
            tell_link_quality(link, seat);
        }
    }

    pub(super) fn take_answer(&mut self, from: LinkId, round: u32, command: Command, now: Instant) {
        if let Some(id) = self.audience.link(from).and_then(|link| link.seat) {
            self.room.answer(id, Round(round), command, now);
        }
    }

    pub(super) fn receive(&mut self, from: LinkId, message: ToServer, now: Instant) {
        let Some(link) = self.audience.link(from) else { return };
        match (message, link.seat) {
            (ToServer::Ping { delay_ms }, seat) if !link.is_backed_up() => {
                link.send(&encode(&ToClient::Pong));
                if let Some(seat) = seat.and_then(|id| self.room.seat_mut(id)) {
                    seat.meter.note_delay(delay_ms);
                    tell_link_quality(link, seat);
                }
            }
            (ToServer::Ready, Some(id)) => self.room.ready(id, now),
            (ToServer::Leave, Some(id)) => self.expel(id, now),
            // A watcher has no seat to speak for, and a backed-up link is owed nothing more.
            _ => {}
        }
    }

    pub(super) fn hang_up(&mut self, from: LinkId, reason: Option<DisconnectReason>, now: Instant) {
        let Some(link) = self.audience.remove(|link| link.id == from) else { return };
        self.room.watchers = self.audience.watchers();
        if let Some(id) = link.seat {
            self.room.set_presence(id, Presence::AwaySince(now), now);
        }
        if let Some(reason) = reason {
            link.close(&self.tasks, reason);
        }
    }

    pub(crate) fn direct(&mut self, resigned: CancellationToken, now: Instant) {
        self.room.set_directed(true, now);
        self.director = Some(resigned);
    }

    pub(super) fn lose_director(&mut self, now: Instant) {
        self.director = None;
        self.room.set_directed(false, now);
    }

    pub(super) fn finish_storing(&mut self, stored: bool, now: Instant) {
        self.storing = None;
        self.room.outbox.wants_refresh = true;
        self.room.show_results(stored, now);
    }

    pub(crate) fn run(
        &mut self,
        fixture: Fixture,
        report_to: oneshot::Sender<Finished>,
        now: Instant,
    ) {
        self.hand_over_results();
        self.report_to = Some(report_to);
        self.storing = None;
        self.room.start(fixture, now);
    }

    pub(crate) fn report(&mut self, now: Instant) -> RoomReport {
        self.settle(now);
        self.room.report(|seat| self.audience.is_lagging(seat))
    }

    /// The students who are connected.
    pub(crate) fn present(&self) -> Vec<SeatId> {
        self.room.present().map(|seat| seat.id).collect()
    }

    /// The students who have a seat, connected or not.
    pub(crate) fn students(&self) -> Vec<SeatId> {
        self.room.students().map(|seat| seat.id).collect()
    }

    /// Drops a race that is under way, so that nothing of it is stored.
    pub(crate) fn abandon_race(&mut self, now: Instant) {
        if self.room.phase.running().is_some() {
            self.room.back_to_lobby(now);
        }
    }

    /// Closes the room, having first stored what a race under way has to show.
    pub(crate) fn dismiss(&mut self, reason: DisconnectReason, now: Instant) {
        if reason == DisconnectReason::Interrupted {
            // Any other race is run again when the class goes on.
            self.room.end_early_if(Race::is_endless, now);
        } else {
            self.room.break_off(now);
        }
        self.room.put_race_away();
        self.hand_over_results();
        self.pass_on_news();
        self.close(reason);
    }

    /// Sends everyone away; the driver then ends.
    pub(super) fn close(&mut self, reason: DisconnectReason) {
        self.closed = true;
        self.host.unlist(&self.room.name, self.serial, &|| true);
        for link in self.audience.links.drain(..) {
            link.close(&self.tasks, reason);
        }
        if reason != DisconnectReason::Interrupted {
            for seat in self.room.students() {
                self.host.departed(seat.id, Departure::Lapsed);
            }
        }
        self.room.seats.clear();
    }

    /// The asker may go on at once, on another thread, so all that comes of the question is passed
    /// on first.
    pub(crate) fn answer<T>(
        &mut self,
        question: impl FnOnce(&mut Self, Instant) -> T,
        reply: oneshot::Sender<T>,
        now: Instant,
    ) {
        let answer = question(self, now);
        if !self.closed {
            self.settle(now);
        }
        let _ = reply.send(answer);
    }

    /// Passes on whatever the room has produced.
    pub(super) fn settle(&mut self, now: Instant) {
        self.hand_over_results();
        self.pass_on_news();
        let has_begun = self.room.phase.running().is_some_and(|race| !race.is_yet_to_begin());
        if self.room.outbox.wants_refresh || self.room.outbox.changed && !has_begun {
            self.room.review_stakes(&*self.host);
        }
        if std::mem::take(&mut self.room.outbox.wants_refresh) {
            self.refresh_cards();
        }
        for (seat, ack) in self.room.outbox.acks.drain(..) {
            if let Some(link) = self.audience.link_of(seat) {
                link.ack = Some(ack);
            }
        }
        if std::mem::take(&mut self.room.outbox.changed) {
            self.audience.publish(&self.room);
            self.update_occupancy(now);
        }
        self.audience.catch_up();
    }

    fn pass_on_news(&mut self) {
        let outbox = &mut self.room.outbox;
        for id in outbox.lapsed.drain(..) {
            self.host.departed(id, Departure::Lapsed);
        }
        for line in outbox.events.drain(..) {
            self.host.narrate(line);
        }
    }

    fn hand_over_results(&mut self) {
        let outbox = &mut self.room.outbox;
        let concluded = std::mem::take(&mut outbox.concluded);
        if !concluded && outbox.results.is_empty() {
            return;
        }
        for recording in outbox.recordings.drain(..) {
            self.host.trace(&recording);
        }
        let record = |result| self.host.record(&self.room.name, result);
        let commits = join_all(outbox.results.drain(..).map(record).collect::<Vec<_>>());
        let (hold, let_go) = oneshot::channel();
        if let Some((outcome, director)) = outbox.outcome.take().zip(self.report_to.take()) {
            let _ = director.send(Finished { outcome: Arc::new(outcome), _hold: hold });
        }
        self.host.save_progress(&self.room.name, self.room.progress());
        let storing = async {
            let _ = let_go.await;
            !commits.await.contains(&false)
        };
        self.storing = Some(storing.boxed());
    }

    fn refresh_cards(&mut self) {
        let name = self.room.name.clone();
        let standings = self.host.standings(&name, &self.room.contest());
        let before: Vec<Card> = self.room.seats.iter().map(|seat| seat.card.clone()).collect();
        self.room.refresh(|who| self.host.card(&name, who), standings);
        for (seat, before) in self.room.seats.iter().zip(before) {
            let Some(link) = self.audience.link_of(seat.id) else { continue };
            if seat.card.personal != before.personal {
                tell_personal(link, &seat.card.personal);
            }
        }
    }

    fn update_occupancy(&mut self, now: Instant) {
        let is_deserted = self.audience.links.is_empty() && !self.room.is_directed();
        let occupancy = Occupancy {
            players: self.room.students().count() as u16,
            deserted: is_deserted.then(|| self.occupancy.deserted.unwrap_or(now)),
        };
        if std::mem::replace(&mut self.occupancy, occupancy) != occupancy {
            self.host.list(&self.room.name, occupancy);
        }
    }
}

fn tell_seat(link: &mut Link, seat: &Seat) {
    let Some(token) = seat.card.token else { return };
    let told = wire::Seat { id: seat.id, token };
    link.send(&encode(&ToClient::Seat(told)));
}

fn tell_link_quality(link: &mut Link, seat: &Seat) {
    let is_poor = seat.meter.quality().is_some_and(|quality| quality.poor);
    if !link.is_backed_up() && std::mem::replace(&mut link.is_poor, is_poor) != is_poor {
        link.send(&encode(&ToClient::PoorLink(is_poor)));
    }
}

fn tell_personal(link: &mut Link, lines: &[Text]) {
    if link.has_personal || !lines.is_empty() {
        link.has_personal = !lines.is_empty();
        link.send(&encode(&ToClient::Personal(lines.to_vec())));
    }
}
