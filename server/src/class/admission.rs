//! Seating someone who has been let in.

use std::net::IpAddr;
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Join, Name, PlayerKind, Role, SeatId, Token};

use super::arrival::Arrival;
use super::identity::Identity;
use super::names::{alias, is_rude};
use super::register::Register;
use super::shared::Class;
use super::state::State;
use super::student::{Attendance, CodeOwner};
use crate::room::{Admission, Departure, Host, Link, Mailbox, Ticket};
use crate::secret::is_code;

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
        let Join { name, room, role, code, .. } = arrival.join.clone();
        let room = self.fit_room(self.room_called(room));
        let space = self.can_bear(&room).then_some(()).ok_or(DisconnectReason::ServerFull);
        let kind = match role {
            Role::Watcher => {
                space?;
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
        let identity =
            self.read(|state| state.code_owner(&identity)).map_or(identity, Identity::Code);
        if let Identity::Code(owner) = &identity {
            self.hand_over(owner, token, &arrival, kind).await;
        }
        self.change(|state| {
            if state.is_ending {
                return Err(DisconnectReason::ClassOver);
            }
            let known = state.student_of(&identity, kind);
            if let Some((id, room)) = known.and_then(|id| Some((id, state.register.room_of(id)?))) {
                return Ok((Admission::Returning(id), room));
            }
            space?;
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
            Identity::Code(owner) => return state.enrol_holder(owner, kind, room),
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
            seating.owner.is_none().then_some(seating.token)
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
            Identity::Code(owner) => {
                of_kind.find(|(_, it)| it.seating.owner.as_ref() == Some(owner)).map(|(id, _)| id)
            }
            Identity::Stray(member, _) => {
                of_kind.find(|(_, it)| it.seating.stray == Some(*member)).map(|(id, _)| id)
            }
            Identity::New => None,
        }
    }

    fn code_owner(&self, identity: &Identity) -> Option<CodeOwner> {
        let Identity::Known(id) = identity else { return None };
        self.register.get(*id)?.seating.owner.clone()
    }

    /// Whether there is no join code, or `typed` is it.
    pub(super) fn opens_to(&self, typed: Option<&str>) -> bool {
        self.settings().code.as_ref().is_none_or(|code| typed.is_some_and(|it| is_code(it, code)))
    }
}
