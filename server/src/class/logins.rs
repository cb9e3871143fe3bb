//! A page's login: a token that a name or a code is exchanged for once, and that ends with the
//! class. Each page has its own, so that one can log out while the student's terminal plays on.

use std::sync::Arc;

use escape_protocol::{DEFAULT_ROOM, DisconnectReason, Name, PlayerKind, SeatId, Token};

use super::arrival::Arrival;
use super::identity::Identity;
use super::shared::Class;
use super::state::State;
use super::student::Attendance;
use crate::room::Ticket;

/// A student whom a page speaks for.
#[derive(Clone, Copy)]
pub(crate) struct Login {
    pub(crate) student: SeatId,
    pub(crate) token: Token,
}

impl Class {
    /// A token that is no longer good never becomes a newcomer, since whoever is at that page now
    /// may not be the one who typed its name.
    pub(crate) async fn log_in(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<Login, DisconnectReason> {
        let identity = self.identify(arrival).await;
        match (arrival.join.token, identity) {
            (Some(token), Ok(Identity::Known(student))) => Ok(Login { student, token }),
            (Some(_), Err(DisconnectReason::Kicked)) => Err(DisconnectReason::Kicked),
            (Some(_), _) => Err(DisconnectReason::LoggedOut),
            (None, identity) => {
                let identity = identity?;
                self.change(|state| {
                    let student = self.visitor(state, identity, &arrival.join.name)?;
                    Ok(Login { student, token: state.register.add_login(student) })
                })
            }
        }
    }

    pub(crate) fn log_out(&self, token: Token) {
        self.change(|state| state.register.end_login(token));
    }

    /// The student who has passed the door. One who is new is enrolled, with no seat yet.
    pub(super) fn visitor(
        &self,
        state: &mut State,
        identity: Identity,
        typed: &Name,
    ) -> Result<SeatId, DisconnectReason> {
        if state.is_ending {
            return Err(DisconnectReason::ClassOver);
        }
        let room = Name::fitted(DEFAULT_ROOM);
        match state.student_of(&identity, PlayerKind::Person) {
            Some(id) => Ok(id),
            None => self.enrol(state, identity, typed, PlayerKind::Person, &room),
        }
    }
}

impl State {
    /// Whether someone who was let in, and has no seat, may stay. The lock is only for newcomers.
    pub(super) fn honour(&self, ticket: &Ticket) -> Result<(), DisconnectReason> {
        let settings = self.settings();
        let student = match ticket {
            Ticket::Login(_) if self.is_ending => return Err(DisconnectReason::ClassOver),
            Ticket::Login(token) => {
                Some(self.register.with_token(*token).ok_or(DisconnectReason::LoggedOut)?)
            }
            Ticket::Code(code) if settings.roster.is_some() => {
                let owner = code.as_ref().and_then(|code| self.owner_of_code(code));
                let owner = owner.ok_or(DisconnectReason::PersonalCodeNeeded)?;
                self.register
                    .seats_of(&owner)
                    .find(|&id| self.register.attendance(id) == Some(Attendance::Kicked))
            }
            Ticket::Code(code) if self.opens_to(code.as_deref()) => None,
            Ticket::Code(_) => return Err(DisconnectReason::CodeNeeded),
        };
        match student.and_then(|id| self.register.attendance(id)) {
            Some(Attendance::Kicked) => Err(DisconnectReason::Kicked),
            _ => Ok(()),
        }
    }
}
