//! The personal codes of a roster's students and of guests, and the seats that they own.

use std::sync::Arc;

use escape_protocol::{DisconnectReason, Join, Name, PlayerKind, SeatId};
use escape_store::new_personal_code;

use super::error::ClassError;
use super::register::Register;
use super::shared::{Class, LastClass};
use super::state::State;
use super::student::{Attendance, Pass};
use crate::room::LiveRoom;
use crate::secret::{is_code, new_rejoin_code, new_token};

const MAX_GUESTS: usize = 256;

impl Register {
    pub(super) fn with_pass(&self, pass: &Pass) -> Option<SeatId> {
        self.students().find(|(_, it)| it.seating.pass.as_ref() == Some(pass)).map(|(id, _)| id)
    }
}

impl State {
    /// Every pass, with its code and the name that it is first seated under.
    fn passes(&self) -> impl Iterator<Item = (Pass, &str, &Name)> {
        let members = self.term.iter().flat_map(|term| &term.roster.members);
        let members = members.map(|it| (Pass::Member(it.id), it.code.as_str(), &it.screen_name));
        let guests = self.settings().guests.iter();
        members.chain(guests.map(|(name, code)| (Pass::Guest(name.clone()), code.as_str(), name)))
    }

    /// Every code is compared, so that the time taken says nothing.
    pub(super) fn pass_for(&self, typed: &str) -> Option<Pass> {
        self.passes().filter(|(_, code, _)| is_code(typed, code)).map(|(pass, ..)| pass).last()
    }

    /// The names are the teacher's own, so the filter has no say in them.
    pub(super) fn enrol_holder(
        &mut self,
        pass: Pass,
        kind: PlayerKind,
        room: &Name,
    ) -> Result<SeatId, DisconnectReason> {
        let name = self.passes().find(|(other, ..)| *other == pass).map(|(.., name)| name.clone());
        let id = self.register.enrol(&name.ok_or(DisconnectReason::WrongPersonalCode)?, kind, room);
        if let Some(student) = self.register.get_mut(id) {
            student.seating.pass = Some(pass);
        }
        Ok(id)
    }
}

impl Class {
    /// Whether students type a personal code, and no name.
    pub(crate) fn has_roster(&self) -> bool {
        self.read(|state| state.settings().roster.is_some())
    }

    /// Gives a guest's code, which is the same each time that it is asked for.
    pub(crate) async fn invite(&self, name: &Name) -> Result<String, ClassError> {
        self.read_rosters_again().await;
        self.change(|state| {
            let namesake = state.passes().find(|(.., other)| other.folded() == name.folded());
            match namesake.map(|(pass, code, _)| (pass, code.to_owned())) {
                Some((Pass::Guest(_), code)) => Ok(code),
                Some((Pass::Member(_), _)) => Err(ClassError::OnTheRoster(name.clone())),
                None if state.settings().roster.is_none() => Err(ClassError::NoGuestsNeeded),
                None if state.settings().guests.len() >= MAX_GUESTS => {
                    Err(ClassError::TooManyGuests)
                }
                None => {
                    let code = new_personal_code();
                    state.settings_mut().guests.insert(name.clone(), code.clone());
                    Ok(code)
                }
            }
        })
    }

    /// Makes ready for the holder of a pass to be seated, whoever has their seat at the moment.
    pub(super) async fn hand_over(self: &Arc<Self>, pass: &Pass, join: &Join, kind: PlayerKind) {
        // Whether or not they had come before it stopped, the last class is theirs.
        if let LastClass::Awaited { returned, .. } = &*self.last_class.lock() {
            returned.cancel();
        }
        let Some(id) = self.read(|state| state.register.with_pass(pass)) else { return };
        if self.read(|state| state.register.get(id).is_some_and(|student| student.kind != kind)) {
            // A room marks a seat as a bot's or a person's when it makes it.
            let link = self.unseat(id, Attendance::Lapsed).await.and_then(|occupant| occupant.link);
            if let Some(link) = link {
                link.close(&self.tasks, DisconnectReason::Replaced);
            }
            self.change(|state| state.register.get_mut(id).map(|student| student.kind = kind));
        }
        if self.read(|state| state.register.token_of(id)) != join.token {
            // Whoever had the seat, perhaps by a code that has since been replaced, keeps no way back.
            let room = self.change(|state| {
                state.register.set_token(id, new_token());
                state.register.get_mut(id)?.seating.rejoin_code = new_rejoin_code();
                state.register.room_of(id)
            });
            if let Some(room) = room {
                self.ask(&room, LiveRoom::refresh).await;
            }
        }
    }
}
