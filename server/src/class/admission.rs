//! Who may come in: returning tokens, the kicked, the lock and the join code. A class with a
//! roster asks for a personal code instead.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Join, Name, PlayerKind, Role, SeatId, Token};
use escape_store::MemberId;

use super::devices::Device;
use super::guesses::TooManyGuesses;
use super::names::{Likeness, alias, is_rude, likeness_to_a_code};
use super::register::Register;
use super::shared::Class;
use super::state::State;
use super::student::{Attendance, Pass};
use crate::room::{Admission, Departure, Host, Link, Mailbox, Ticket};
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

impl Arrival {
    pub(super) fn device(&self) -> Device {
        Device { address: self.peer.address, id: self.join.device }
    }
}

/// Who is at the door, as far as the class can tell.
pub(crate) enum Identity {
    /// By their token.
    Known(SeatId),
    /// By their personal code.
    Pass(Pass),
    /// By the code of a stored roster, in a class that has none. They go by their name on screen.
    Stray(MemberId, Name),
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
        let entered = if self.can_bear(&room) {
            self.enter(&room, (admission, link), |live, (admission, link), now| {
                live.welcome(admission, link, now)
            })
        } else {
            Err((admission, link))
        };
        match entered {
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
        let Join { name, room, role, code, .. } = arrival.join.clone();
        let room = self.fit_room(room);
        let kind = match role {
            Role::Watcher => {
                let ticket = (!arrival.peer.trusted).then_some(Ticket::Code(code));
                return Ok((
                    Admission::Watcher { limit: self.limits.watchers_per_room, ticket },
                    room,
                ));
            }
            Role::Player => PlayerKind::Person,
            Role::Bot => PlayerKind::Bot,
        };
        let token = arrival.join.token.filter(|_| matches!(identity, Identity::Known(_)));
        let identity = self.read(|state| state.pass_of(&identity)).map_or(identity, Identity::Pass);
        if let Identity::Pass(pass) = &identity {
            self.hand_over(pass, token, &arrival, kind).await;
        }
        self.change(|state| {
            if state.is_ending {
                return Err(DisconnectReason::ClassOver);
            }
            let known = state.student_of(&identity, kind);
            if let Some((id, room)) = known.and_then(|id| Some((id, state.register.room_of(id)?))) {
                return Ok((Admission::Returning(id), room));
            }
            let id = known.map_or_else(|| self.enrol(state, identity, &name, kind, &room), Ok)?;
            let register = &mut state.register;
            register.set_attendance(id, Attendance::Seated);
            Ok((Admission::Seatless(register.who(id).ok_or(DisconnectReason::ClassOver)?), room))
        })
    }

    /// A rude name for a room becomes a generated one, which is the same for all who ask for it.
    fn fit_room(&self, room: Name) -> Name {
        if !self.filters_names
            || self.read(|state| state.is_teachers_room(&room))
            || !is_rude(&room)
        {
            return room;
        }
        alias(room.folded().bytes().map(u32::from).sum())
    }

    /// Checks the door as for a join, but seats nobody.
    pub(crate) async fn identify(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<Identity, DisconnectReason> {
        let Arrival { join, peer, .. } = arrival;
        self.settle_class_for(arrival).await;
        if join.code.is_some() || self.has_roster() && join.token.is_some() {
            self.read_records_again().await;
        }
        let known = self.read(|state| holder(&state.register, arrival));
        let identity = if self.has_roster() && !peer.trusted {
            self.identify_by_code(arrival, known).await?
        } else {
            let bearer = || self.read(|state| sole_bearer(&state.register, &join.name));
            self.refuse_if_kicked(known.or_else(bearer))?;
            match known {
                Some(id) => Identity::Known(id),
                None if peer.trusted => Identity::New,
                None => self.identify_stranger(arrival).await?,
            }
        };
        if !peer.trusted && join.role != Role::Watcher {
            self.note_return(&identity, join);
        }
        Ok(identity)
    }

    /// Settles which class `arrival` has come to.
    async fn settle_class_for(self: &Arc<Self>, arrival: &Arrival) {
        let Arrival { join, is_reconnecting, .. } = arrival;
        if join.role != Role::Watcher {
            let token = join.token.filter(|_| *is_reconnecting);
            let is_theirs =
                |register: &Register| token.and_then(|it| register.with_token(it)).is_some();
            self.settle_last_class(is_theirs).await;
            self.make_way_for(join).await;
        }
    }

    /// Every code that `arrival` may be about to prove.
    pub(crate) async fn codes_for(self: &Arc<Self>, arrival: &Arrival) -> Vec<String> {
        self.settle_class_for(arrival).await;
        self.read_records_again().await;
        self.read(|state| {
            let personal = state.passes().map(|(_, code, _)| code.to_owned());
            let mut codes: Vec<_> = personal.chain(state.settings().code.clone()).collect();
            codes.extend(state.other_codes(codes.len()));
            codes
        })
    }

    /// Someone with no token, in a class with no roster.
    async fn identify_stranger(&self, arrival: &Arrival) -> Result<Identity, DisconnectReason> {
        let Arrival { join, peer, .. } = arrival;
        let stray = join.code.as_deref().and_then(|code| self.note_stray(code));
        self.check_door(join.code.as_deref(), peer.address).await?;
        // Being seated under another name would tell a guesser that a code is right.
        let is_guess = |state: &State| state.settings().code.is_none() && !state.rosters.is_empty();
        if join.code.is_some() && self.read(is_guess) {
            self.guesses.wait_turn(peer.address, stray.is_some()).await?;
        }
        let Some(member) = stray else {
            return self
                .refuse_code_as_name(&join.name, peer.address)
                .await
                .map(|()| Identity::New);
        };
        let identity = Identity::Stray(member.id, member.screen_name);
        self.refuse_if_kicked(self.read(|state| state.student_of(&identity, PlayerKind::Person)))?;
        Ok(identity)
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
            return self.refuse_if_kicked(known).map(|()| Identity::Known(id));
        }
        let typed = typed.ok_or(DisconnectReason::PersonalCodeNeeded)?;
        let pass = self.check_pass(typed, arrival.peer.address).await?;
        self.change(|state| state.code_uses.note(&pass, arrival.device()));
        Ok(Identity::Pass(pass))
    }

    /// The lock keeps out only those of the roster who have not come yet.
    async fn check_pass(&self, typed: &str, from: IpAddr) -> Result<Pass, DisconnectReason> {
        let is_right = self.read(|state| state.pass_for(typed)).is_some();
        self.note_stray(typed);
        self.guesses.wait_turn(from, is_right).await?;
        // Again, since the code may have been replaced during the wait.
        let pass = self.read(|state| state.pass_for(typed)).filter(|_| is_right);
        let pass = pass.ok_or(DisconnectReason::WrongPersonalCode)?;
        let seats: Vec<_> = self.read(|state| state.register.seats_of(&pass).collect());
        seats.iter().try_for_each(|&id| self.refuse_if_kicked(Some(id)))?;
        let is_latecomer = seats.is_empty() && matches!(pass, Pass::Member(_));
        if is_latecomer && self.read(|state| state.settings().locked) {
            return Err(DisconnectReason::Locked);
        }
        Ok(pass)
    }

    fn refuse_if_kicked(&self, student: Option<SeatId>) -> Result<(), DisconnectReason> {
        let attendance = self.read(|state| state.register.attendance(student?));
        if attendance == Some(Attendance::Kicked) { Err(DisconnectReason::Kicked) } else { Ok(()) }
    }

    /// Some real names are made of the letters of a code, so a name that could be either is looked
    /// for on the stored rosters. That tells whether it is a code, and so counts as a guess.
    async fn refuse_code_as_name(&self, name: &Name, from: IpAddr) -> Result<(), DisconnectReason> {
        let is_code = match likeness_to_a_code(name) {
            Likeness::None => false,
            likeness => {
                self.read_records_again().await;
                let is_stored = self.note_stray(name).is_some();
                if likeness == Likeness::Possible {
                    self.guesses.wait_turn(from, is_stored).await?;
                }
                is_stored || likeness == Likeness::Plain
            }
        };
        if is_code { Err(DisconnectReason::CodeAsName) } else { Ok(()) }
    }

    /// Someone new, who has no seat yet.
    pub(super) fn enrol(
        &self,
        state: &mut State,
        identity: Identity,
        typed: &Name,
        kind: PlayerKind,
        room: &Name,
    ) -> Result<SeatId, DisconnectReason> {
        let (name, stray) = match identity {
            Identity::Pass(pass) => return state.enrol_holder(pass, kind, room),
            Identity::Stray(member, name) => (name, Some(member)),
            Identity::Known(_) | Identity::New => (typed.clone(), None),
        };
        let id = state.register.enrol(&name, kind, room);
        if let Some(student) = state.register.get_mut(id) {
            student.seating.asked_name = Some(name.clone());
            student.seating.stray = stray;
        }
        if self.filters_names && stray.is_none() && is_rude(&name) {
            state.register.hide_name(id);
        }
        Ok(id)
    }

    /// The lock and the join code of a class with no roster, for someone with no seat.
    async fn check_door(&self, guess: Option<&str>, from: IpAddr) -> Result<(), DisconnectReason> {
        if self.read(|state| state.settings().locked) {
            return Err(DisconnectReason::Locked);
        } else if self.read(|state| state.opens_to(None)) {
            return Ok(());
        }
        let guess = guess.ok_or(DisconnectReason::CodeNeeded)?;
        let is_right = self.read(|state| state.opens_to(Some(guess)));
        self.guesses.wait_turn(from, is_right).await?;
        is_right.then_some(()).ok_or(DisconnectReason::WrongCode)
    }

    /// Whether someone who joined as `name` has a seat, or results to come back to. With a roster
    /// nobody joins by name.
    pub(crate) fn has_student_named(&self, name: &Name) -> bool {
        let could_return = |register: &Register| {
            let asker = register.sole_asker(name).and_then(|id| register.get(id));
            register.named(name).is_some() || asker.is_some_and(|student| student.has_results)
        };
        !self.has_roster() && self.read(|state| could_return(&state.register))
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
            // A personal code takes such a seat back, and is far harder to guess.
            seating.pass.is_none().then_some(seating.token)
        };
        self.settle_last_class(|register| find(register).is_some()).await;
        let token = self.read(|state| find(&state.register));
        self.guesses.wait_turn(from, token.is_some()).await?;
        token.ok_or(DisconnectReason::WrongCode)
    }
}

impl State {
    /// `None` for someone whom this class has not met, as a person or a bot according to `kind`.
    pub(super) fn student_of(&self, identity: &Identity, kind: PlayerKind) -> Option<SeatId> {
        let mut of_kind = self.register.students().filter(|(_, student)| student.kind == kind);
        match identity {
            Identity::Known(id) => Some(*id),
            Identity::Pass(pass) => {
                of_kind.find(|(_, it)| it.seating.pass.as_ref() == Some(pass)).map(|(id, _)| id)
            }
            Identity::Stray(member, _) => {
                of_kind.find(|(_, it)| it.seating.stray == Some(*member)).map(|(id, _)| id)
            }
            Identity::New => None,
        }
    }

    fn pass_of(&self, identity: &Identity) -> Option<Pass> {
        let Identity::Known(id) = identity else { return None };
        self.register.get(*id)?.seating.pass.clone()
    }

    /// Whether there is no join code, or `typed` is it.
    pub(super) fn opens_to(&self, typed: Option<&str>) -> bool {
        self.settings().code.as_ref().is_none_or(|code| typed.is_some_and(|it| is_code(it, code)))
    }
}

/// A student is one student all through a class, however long they are away. But someone who has
/// left a shared login on purpose may have made way for the next student at that machine.
fn holder(register: &Register, arrival: &Arrival) -> Option<SeatId> {
    let token = arrival.join.token?;
    let is_good = |&id: &SeatId| match register.attendance(id) {
        _ if register.token_of(id) != Some(token) => true,
        Some(Attendance::Seated | Attendance::Kicked | Attendance::Lapsed) => true,
        Some(Attendance::Left) => {
            arrival.is_reconnecting || register.sole_asker(&arrival.join.name) == Some(id)
        }
        None => false,
    };
    register.with_token(token).filter(is_good)
}

/// A name that others have asked for too is a shared login, and proves nothing.
fn sole_bearer(register: &Register, name: &Name) -> Option<SeatId> {
    register.named(name).filter(|_| register.named(&name.numbered(2)).is_none())
}
