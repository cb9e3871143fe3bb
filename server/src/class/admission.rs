//! Who may come in: returning tokens, the kicked, the lock and the join code. A class with a
//! roster asks for a personal code instead.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Join, Name, PlayerKind, Role, SeatId, Token};

use super::guesses::TooManyGuesses;
use super::names::is_rude;
use super::register::Register;
use super::shared::Class;
use super::student::{Attendance, Pass};
use crate::room::{Admission, Departure, Host, Link, Mailbox};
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

/// Who is at the door, as far as the class can tell.
pub(crate) enum Identity {
    /// By their token.
    Known(SeatId),
    /// By their personal code.
    Pass(Pass),
    /// Only by the name that they give.
    New,
}

impl From<TooManyGuesses> for DisconnectReason {
    fn from(_: TooManyGuesses) -> Self {
        Self::TooManyGuesses
    }
}

impl Class {
    /// Hands a connection to its room, or tells it why not. Gives where its messages go.
    pub(crate) async fn seat(self: &Arc<Self>, arrival: Arrival, link: Link) -> Option<Mailbox> {
        let (admission, room) = match self.admit(arrival).await {
            Ok(admitted) => admitted,
            Err(reason) => {
                link.close(&self.tasks, reason);
                return None;
            }
        };
        match self.enter(&room, (admission, link), |live, (admission, link), now| {
            live.welcome(admission, link, now)
        }) {
            Ok(room) => {
                self.arrivals.notify_one();
                Some(room.mailbox)
            }
            Err((admission, link)) => {
                if let Admission::Seatless(who) = admission {
                    self.departed(who.seat, Departure::Lapsed);
                }
                let is_stopping = self.tasks.stop.is_cancelled();
                link.close(
                    &self.tasks,
                    if is_stopping { self.closing_reason() } else { DisconnectReason::ServerFull },
                );
                None
            }
        }
    }

    /// Gives the admission, and the room that it is for.
    async fn admit(
        self: &Arc<Self>,
        arrival: Arrival,
    ) -> Result<(Admission, Name), DisconnectReason> {
        let identity = self.identify(&arrival).await?;
        let Join { name, room, role, .. } = arrival.join.clone();
        let kind = match role {
            Role::Watcher => {
                return Ok((Admission::Watcher { limit: self.limits.watchers_per_room }, room));
            }
            Role::Player => PlayerKind::Person,
            Role::Bot => PlayerKind::Bot,
        };
        match &identity {
            Identity::Known(id) if !arrival.peer.trusted => self.note_return(*id),
            Identity::Pass(pass) => self.hand_over(pass, &arrival.join, kind).await,
            Identity::Known(_) | Identity::New => {}
        }
        self.change(|state| {
            if state.is_ending {
                return Err(DisconnectReason::ClassOver);
            }
            let known = match &identity {
                Identity::Known(id) => Some(*id),
                Identity::Pass(pass) => state.register.with_pass(pass),
                Identity::New => None,
            };
            if let Some((id, room)) = known.and_then(|id| Some((id, state.register.room_of(id)?))) {
                return Ok((Admission::Returning(id), room));
            }
            let id = match (known, identity) {
                (Some(id), _) => id,
                (None, Identity::Pass(pass)) => state.enrol_holder(pass, kind, &room)?,
                (None, Identity::Known(_) | Identity::New) => {
                    self.enrol(&mut state.register, &name, kind, &room)
                }
            };
            let register = &mut state.register;
            register.set_attendance(id, Attendance::Seated);
            Ok((Admission::Seatless(register.who(id).ok_or(DisconnectReason::ClassOver)?), room))
        })
    }

    /// Checks the door as for a join, but seats nobody.
    pub(crate) async fn identify(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<Identity, DisconnectReason> {
        let Arrival { join, peer, is_reconnecting } = arrival;
        let token = join.token.filter(|_| join.role != Role::Watcher);
        if join.role != Role::Watcher {
            let is_theirs = |register: &Register| {
                *is_reconnecting && token.is_some_and(|token| register.with_token(token).is_some())
            };
            self.settle_last_class(is_theirs).await;
        }
        let known = self.read(|state| holder(&state.register, token?, *is_reconnecting));
        if self.has_roster() && join.role != Role::Watcher && !peer.trusted {
            return self.identify_by_code(arrival, known).await;
        }
        let bearer = || self.read(|state| sole_bearer(&state.register, &join.name));
        self.refuse_if_kicked(known.or_else(bearer))?;
        if known.is_none() && !peer.trusted {
            self.check_door(join.code.as_deref(), peer.address).await?;
        }
        Ok(known.map_or(Identity::New, Identity::Known))
    }

    /// `known` is the student whose token came with the join. A code that was typed outranks a token
    /// that was not, since the token may have been left on the machine by somebody else.
    async fn identify_by_code(
        &self,
        arrival: &Arrival,
        known: Option<SeatId>,
    ) -> Result<Identity, DisconnectReason> {
        let typed = arrival.join.code.as_deref().filter(|code| !code.trim().is_empty());
        if let Some(id) = known.filter(|_| arrival.is_reconnecting || typed.is_none()) {
            self.read_rosters_once().await;
            return self.refuse_if_kicked(known).map(|()| Identity::Known(id));
        }
        let typed = typed.ok_or(DisconnectReason::PersonalCodeNeeded)?;
        self.check_pass(typed, arrival.peer.address).await.map(Identity::Pass)
    }

    /// The lock keeps out only those of the roster who have not come yet.
    async fn check_pass(&self, typed: &str, from: IpAddr) -> Result<Pass, DisconnectReason> {
        self.read_rosters_again().await;
        let pass = self.read(|state| state.pass_for(typed));
        self.guesses.wait_turn(from, pass.is_some()).await?;
        let pass = pass.ok_or(DisconnectReason::WrongPersonalCode)?;
        let known = self.read(|state| state.register.with_pass(&pass));
        self.refuse_if_kicked(known)?;
        let is_latecomer = known.is_none() && matches!(pass, Pass::Member(_));
        if is_latecomer && self.read(|state| state.settings().locked) {
            return Err(DisconnectReason::Locked);
        }
        Ok(pass)
    }

    fn refuse_if_kicked(&self, student: Option<SeatId>) -> Result<(), DisconnectReason> {
        let attendance = self.read(|state| state.register.attendance(student?));
        if attendance == Some(Attendance::Kicked) { Err(DisconnectReason::Kicked) } else { Ok(()) }
    }

    fn enrol(&self, register: &mut Register, name: &Name, kind: PlayerKind, room: &Name) -> SeatId {
        let id = register.enrol(name, kind, room);
        if self.filters_names && is_rude(name) {
            register.hide_name(id);
        }
        id
    }

    /// The lock and the join code, for someone with no seat. A personal code will do as well.
    pub(crate) async fn check_door(
        &self,
        guess: Option<&str>,
        from: IpAddr,
    ) -> Result<(), DisconnectReason> {
        if self.read(|state| state.settings().locked) {
            return Err(DisconnectReason::Locked);
        }
        let Some(code) = self.read(|state| state.settings().code.clone()) else { return Ok(()) };
        let guess = guess.ok_or(DisconnectReason::CodeNeeded)?;
        let is_right = is_code(guess, &code) || self.read(|state| state.pass_for(guess)).is_some();
        self.guesses.wait_turn(from, is_right).await?;
        is_right.then_some(()).ok_or(DisconnectReason::WrongCode)
    }

    /// Whether someone who has not gone joined as `name`. With a roster nobody joins by name.
    pub(crate) fn has_student_named(&self, name: &Name) -> bool {
        !self.has_roster() && self.read(|state| state.register.named(name).is_some())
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
    ) -> Result<Token, DisconnectReason> {
        let find = |register: &Register| {
            let mut seatings = register.students().map(|(_, student)| &student.seating);
            let seating = seatings.find(|seating| is_code(typed, &seating.rejoin_code))?;
            (seating.attendance != Attendance::Left).then_some(seating.token)
        };
        self.settle_last_class(|register| find(register).is_some()).await;
        let token = self.read(|state| find(&state.register));
        self.guesses.wait_turn(from, token.is_some()).await?;
        token.ok_or(DisconnectReason::WrongCode)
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
