//! A room together with its connections.

use std::sync::Arc;

use escape_arena::scene;
use escape_game::Round;
use escape_protocol::control::RoomStatus;
use escape_protocol::{self as wire, Farewell, SeatId, ToClient, ToServer, encode};
use tokio::sync::oneshot;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::audience::Audience;
use super::link::LinkId;
use super::{Finished, Fixture, Inbox, Link, Room, Seat};
use crate::admission::Ticket;
use crate::hub::Hub;

/// A seat on its way between rooms, with its connection if it has one.
pub(crate) struct Occupant {
    pub(crate) seat: Seat,
    pub(crate) link: Option<Link>,
}

pub(crate) struct Live {
    pub(crate) room: Room,
    pub(super) audience: Audience,
    pub(super) hub: Arc<Hub>,
    pub(super) inbox: Inbox,
    /// Cancelled when the director resigns.
    pub(super) director: Option<CancellationToken>,
    /// Where the director wants the outcome.
    report: Option<oneshot::Sender<Finished>>,
    /// Resolves when the last outcome has been stored.
    pub(super) storing: Option<oneshot::Receiver<()>>,
    pub(super) closed: bool,
    /// As last told to the directory: the players, and whether anyone is there.
    listed: (u16, bool),
}

impl Live {
    pub(super) fn new(room: Room, hub: Arc<Hub>, inbox: Inbox) -> Self {
        let audience = Audience::new(room.scene(), room.policy.tick);
        let (director, report, storing) = (None, None, None);
        Self {
            room,
            audience,
            hub,
            inbox,
            director,
            report,
            storing,
            closed: false,
            listed: (0, true),
        }
    }

    pub(crate) fn welcome(&mut self, ticket: Ticket, link: Link, now: Instant) {
        let full = match ticket {
            Ticket::Watcher => self.audience.watchers() >= self.hub.limits.watchers_per_room,
            Ticket::New(_) => !self.room.make_space(now),
            Ticket::Returning(_) => false,
        };
        match ticket {
            _ if full => link.part(&self.hub, Farewell::RoomFull),
            Ticket::Watcher => self.connect(None, link, now),
            Ticket::Returning(id) => self.connect(Some(id), link, now),
            Ticket::New(seat) => {
                tracing::info!("{} joined {}", seat.profile.name, self.room.name);
                self.adopt(Occupant { seat: *seat, link: Some(link) }, now);
            }
        }
    }

    /// A seat that is just now changing rooms is not found; its client will try again.
    fn connect(&mut self, seat: Option<SeatId>, mut link: Link, now: Instant) {
        if !link.route_to(&self.inbox)
            || seat.is_some_and(|id| !self.room.set_connected(id, true, now))
        {
            return;
        }
        if let Some(old) = self.audience.remove(|old| seat.is_some() && old.seat == seat) {
            old.part(&self.hub, Farewell::Replaced);
        }
        link.seat = seat;
        self.audience.links.push(link);
        seat.inspect(|&id| self.tell_seat(id));
        self.room.attended = true;
        self.room.review(now);
    }

    pub(crate) fn tell_seat(&mut self, id: SeatId) {
        let Some(Seat { membership: Some(membership), extra_lives, .. }) = self.room.seat_mut(id)
        else {
            return;
        };
        let seat = wire::Seat { id, token: membership.member().token, extra_lives: *extra_lives };
        let links = self.audience.links.iter_mut().filter(|link| link.seat == Some(id));
        links.for_each(|link| link.send(&encode(&ToClient::Seat(seat.clone()))));
    }

    pub(crate) fn adopt(&mut self, Occupant { seat, link }: Occupant, now: Instant) {
        let id = seat.id;
        self.room.seat(seat, now);
        if let Some(link) = link {
            self.connect(Some(id), link, now);
        }
    }

    pub(crate) fn release(&mut self, id: SeatId, now: Instant) -> Option<Occupant> {
        let seat = self.room.unseat(id, now)?;
        Some(Occupant { seat, link: self.audience.remove(|link| link.seat == Some(id)) })
    }

    /// Read afresh and not handed over, so that two changes cannot arrive out of order.
    pub(crate) fn refresh_policy(&mut self, now: Instant) {
        self.room.set_policy(self.hub.policy(), now);
    }

    pub(super) fn receive(&mut self, from: LinkId, message: ToServer, now: Instant) {
        let Some(link) = self.audience.link(from) else { return };
        match (message, link.seat) {
            (ToServer::Ping, _) if !link.is_backed_up() => link.send(&encode(&ToClient::Pong)),
            (ToServer::Ready, Some(id)) => self.room.ready(id, now),
            (ToServer::Command(command), Some(id)) => {
                self.room.command(id, scene::command(command), None, now);
            }
            (ToServer::Answer { round, command }, Some(id)) => {
                self.room.command(id, scene::command(command), Some(Round(round)), now);
            }
            (ToServer::Leave, Some(id)) => drop(self.release(id, now)),
            _ => {}
        }
    }

    pub(super) fn hang_up(&mut self, from: LinkId, farewell: Option<Farewell>, now: Instant) {
        let Some(link) = self.audience.remove(|link| link.id == from) else { return };
        if let Some(id) = link.seat {
            self.room.set_connected(id, false, now);
        }
        if let Some(farewell) = farewell {
            link.part(&self.hub, farewell);
        }
    }

    pub(crate) fn direct(&mut self, resigned: CancellationToken, now: Instant) {
        self.room.set_directed(true, now);
        self.hand_over_outcome();
        self.director = Some(resigned);
    }

    pub(crate) fn run(
        &mut self,
        fixture: Fixture,
        report: oneshot::Sender<Finished>,
        now: Instant,
    ) {
        (self.report, self.storing) = (Some(report), None);
        self.room.start(fixture, now);
    }

    pub(crate) fn status(&self) -> RoomStatus {
        self.room.status(self.audience.watchers(), |seat| self.audience.is_lagging(seat))
    }

    /// Closes the room, having first stored an endless match, which ends no other way.
    pub(crate) fn dismiss(&mut self, farewell: Farewell, now: Instant) {
        self.room.end_if_endless(now);
        self.hand_over_outcome();
        self.close(farewell);
    }

    /// Sends everyone away; the driver then ends.
    pub(super) fn close(&mut self, farewell: Farewell) {
        self.closed = true;
        self.hub.unlist(&self.room.name, &self.inbox, || true);
        self.audience.links.drain(..).for_each(|link| link.part(&self.hub, farewell));
        self.room.seats.clear();
    }

    pub(super) fn is_needed(&self) -> bool {
        let room = &self.room;
        room.attended || room.directed || room.commissioned || room.members().next().is_some()
    }

    /// Passes on whatever the room has produced.
    pub(super) fn settle(&mut self, now: Instant) {
        self.room.attended = !self.audience.links.is_empty();
        if std::mem::take(&mut self.room.changed) {
            self.audience.publish(&self.room);
            let occupied = self.room.attended || self.room.directed;
            let listed = (self.room.members().count() as u16, occupied);
            if std::mem::replace(&mut self.listed, listed) != listed {
                self.hub.update_listing(&self.room.name, listed.0, (!occupied).then_some(now));
            }
        }
        self.audience.catch_up();
        if let Some(narrator) = self.hub.narrator.get() {
            narrator.narrate(&self.room.name, std::mem::take(&mut self.room.narration));
        }
        self.hand_over_outcome();
    }

    fn hand_over_outcome(&mut self) {
        let Some(outcome) = self.room.outcome.take() else { return };
        let (hold, stored) = oneshot::channel();
        let finished = Finished { outcome: Arc::new(outcome), _hold: hold };
        self.storing = Some(stored);
        match self.report.take() {
            Some(director) => drop(director.send(finished)),
            None => self.hub.archive.store(finished, None),
        }
    }
}
