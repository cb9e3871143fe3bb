//! Who may come in: returning tokens, the kicked, the lock and the join code.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use escape_protocol::{Farewell, Join, Name, PlayerKind, Role, SeatId, Token};

use super::guesses::TooManyGuesses;
use super::names::is_rude;
use super::register::Register;
use super::shared::Class;
use super::student::Attendance;
use crate::room::{Departure, Host, Link, Mailbox, Ticket};
use crate::secret::is_code;

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// The server's own, or the console's: past the lock and the join code.
    pub(crate) trusted: bool,
}

impl Peer {
    pub(crate) const OURSELVES: Self =
        Self { address: IpAddr::V4(Ipv4Addr::LOCALHOST), trusted: true };

    pub(crate) fn stranger(address: IpAddr) -> Self {
        Self { address, trusted: false }
    }
}

/// Someone at the door.
pub(crate) struct Arrival {
    pub(crate) join: Join,
    pub(crate) peer: Peer,
    /// Their client has kept running since it was given its token, so they are the same student.
    pub(crate) is_reconnecting: bool,
}

impl From<TooManyGuesses> for Farewell {
    fn from(_: TooManyGuesses) -> Self {
        Self::TooManyGuesses
    }
}

impl Class {
    /// Hands a connection to its room, or tells it why not. Gives where its letters go.
    pub(crate) async fn seat(self: &Arc<Self>, arrival: Arrival, link: Link) -> Option<Mailbox> {
        let (ticket, room) = match self.admit(arrival).await {
            Ok(admitted) => admitted,
            Err(farewell) => {
                link.part(&self.tasks, farewell);
                return None;
            }
        };
        match self.enter(&room, (ticket, link), |live, (ticket, link), now| {
            live.welcome(ticket, link, now)
        }) {
            Ok(room) => {
                self.arrivals.notify_one();
                Some(room.mailbox)
            }
            Err((ticket, link)) => {
                if let Ticket::Seatless(who) = ticket {
                    self.departed(who.seat, Departure::Lapsed);
                }
                let is_stopping = self.tasks.stop.is_cancelled();
                link.part(
                    &self.tasks,
                    if is_stopping { self.farewell() } else { Farewell::ServerFull },
                );
                None
            }
        }
    }

    /// Gives the ticket, and the room that it is for.
    async fn admit(self: &Arc<Self>, arrival: Arrival) -> Result<(Ticket, Name), Farewell> {
        let known = self.identify(&arrival).await?;
        let Join { name, room, role, .. } = arrival.join;
        let kind = match role {
            Role::Watcher => {
                return Ok((Ticket::Watcher { limit: self.limits.watchers_per_room }, room));
            }
            Role::Player => PlayerKind::Person,
            Role::Bot => PlayerKind::Bot,
        };
        if let Some(id) = known.filter(|_| !arrival.peer.trusted) {
            self.note_return(id);
        }
        self.change(|state| {
            let register = &mut state.register;
            if state.is_ending {
                return Err(Farewell::ClassOver);
            } else if let Some((id, room)) = known.and_then(|id| Some((id, register.room_of(id)?)))
            {
                return Ok((Ticket::Returning(id), room));
            }
            let id = known.unwrap_or_else(|| self.enrol(register, &name, kind, &room));
            register.set_attendance(id, Attendance::Seated);
            Ok((Ticket::Seatless(register.who(id).ok_or(Farewell::ClassOver)?), room))
        })
    }

    /// Checks the door as for a join, but seats nobody. Gives the student, if it is one that the
    /// class knows.
    pub(crate) async fn identify(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<Option<SeatId>, Farewell> {
        let Arrival { join, peer, is_reconnecting } = arrival;
        let token = join.token.filter(|_| join.role != Role::Watcher);
        if join.role != Role::Watcher {
            let is_theirs = |register: &Register| {
                *is_reconnecting && token.is_some_and(|token| register.with_token(token).is_some())
            };
            self.settle_last_class(is_theirs).await;
        }
        let known = self.read(|state| {
            let register = &state.register;
            let known = token.and_then(|token| holder(register, token, *is_reconnecting));
            let is_kicked = |id| register.attendance(id) == Some(Attendance::Kicked);
            let claimed = known.or_else(|| sole_bearer(register, &join.name));
            if claimed.is_some_and(is_kicked) { Err(Farewell::Kicked) } else { Ok(known) }
        })?;
        if known.is_none() && !peer.trusted {
            self.check_door(join.code.as_deref(), peer.address).await?;
        }
        Ok(known)
    }

    fn enrol(&self, register: &mut Register, name: &Name, kind: PlayerKind, room: &Name) -> SeatId {
        let id = register.enrol(name, kind, room);
        if self.filters_names && is_rude(name) {
            register.hide_name(id);
        }
        id
    }

    /// The lock and the join code, for someone with no seat.
    pub(crate) async fn check_door(
        &self,
        guess: Option<&str>,
        from: IpAddr,
    ) -> Result<(), Farewell> {
        if self.read(|state| state.settings().locked) {
            return Err(Farewell::Locked);
        }
        let Some(code) = self.read(|state| state.settings().code.clone()) else { return Ok(()) };
        let is_right = is_code(guess.ok_or(Farewell::CodeNeeded)?, &code);
        self.guesses.wait_turn(from, is_right).await?;
        is_right.then_some(()).ok_or(Farewell::WrongCode)
    }

    /// Whether someone who has not gone is called `name`.
    pub(crate) fn has_student_named(&self, name: &Name) -> bool {
        self.read(|state| state.register.named(name).is_some())
    }

    /// What an SSH visitor types to get the seat of this token back.
    pub(crate) fn rejoin_code(&self, token: Token) -> Option<String> {
        self.read(|state| {
            let student = state.register.get(state.register.with_token(token)?)?;
            Some(student.seating.rejoin_code.clone())
        })
    }

    /// The token of the seat whose rejoin code was typed. Only its student has seen that code, so it
    /// counts as a client that is still trying.
    pub(crate) async fn redeem_rejoin_code(
        self: &Arc<Self>,
        typed: &str,
        from: IpAddr,
    ) -> Result<Token, Farewell> {
        let find = |register: &Register| {
            let mut seatings = register.students().map(|(_, student)| &student.seating);
            let seating = seatings.find(|seating| is_code(typed, &seating.rejoin_code))?;
            (seating.attendance != Attendance::Left).then_some(seating.token)
        };
        self.settle_last_class(|register| find(register).is_some()).await;
        let token = self.read(|state| find(&state.register));
        self.guesses.wait_turn(from, token.is_some()).await?;
        token.ok_or(Farewell::WrongCode)
    }
}

/// A seat that has lapsed is given back only to a client that never stopped trying. A token from a
/// file may by now be in the hands of the next student at that machine.
fn holder(register: &Register, token: Token, is_reconnecting: bool) -> Option<SeatId> {
    register.with_token(token).filter(|&id| match register.attendance(id) {
        Some(Attendance::Seated | Attendance::Kicked) => true,
        Some(Attendance::Lapsed) => is_reconnecting,
        Some(Attendance::Left) | None => false,
    })
}

/// A name that others have asked for too is a shared login, and proves nothing.
fn sole_bearer(register: &Register, name: &Name) -> Option<SeatId> {
    register.named(name).filter(|_| register.named(&name.numbered(2)).is_none())
}
