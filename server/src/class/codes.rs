//! The personal codes of a roster's students and of guests, and the seats that they own.

use std::collections::BTreeMap;
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Name, PlayerKind, SeatId, Token};
use escape_store::new_personal_code;

use super::arrival::Arrival;
use super::error::ClassError;
use super::register::Register;
use super::shared::Class;
use super::state::State;
use super::student::{Attendance, CodeOwner, Student};
use crate::room::LiveRoom;
use crate::secret::{is_code, new_token};

const MAX_GUESTS: usize = 256;

impl Register {
    /// Their own, and their bot's.
    pub(super) fn seats_of(&self, owner: &CodeOwner) -> impl Iterator<Item = SeatId> {
        self.students()
            .filter(move |(_, it)| it.seating.owner.as_ref() == Some(owner))
            .map(|(id, _)| id)
    }
}

impl State {
    /// Everyone who has a personal code, with the code and the name that they are first seated under.
    pub(super) fn code_owners(&self) -> impl Iterator<Item = (CodeOwner, &str, &Name)> {
        let members = self.term.iter().flat_map(|term| &term.roster.members);
        let members =
            members.map(|it| (CodeOwner::Member(it.id), it.code.as_str(), &it.screen_name));
        let guests = self.settings().guests.iter();
        members
            .chain(guests.map(|(name, code)| (CodeOwner::Guest(name.clone()), code.as_str(), name)))
    }

    /// Every code is compared, so that the time taken says nothing.
    pub(super) fn owner_of_code(&self, typed: &str) -> Option<CodeOwner> {
        self.code_owners()
            .filter(|(_, code, _)| is_code(typed, code))
            .map(|(owner, ..)| owner)
            .last()
    }

    /// The names are the teacher's own, so the filter has no say in them.
    pub(super) fn enrol_holder(
        &mut self,
        owner: CodeOwner,
        kind: PlayerKind,
        room: &Name,
    ) -> Result<SeatId, DisconnectReason> {
        let found = self.code_owners().find(|(other, ..)| *other == owner);
        let (_, code, name) = found.ok_or(DisconnectReason::WrongPersonalCode)?;
        let (code, name) = (code.to_owned(), name.clone());
        let id = self.register.enrol(&name, kind, room);
        if let Some(student) = self.register.get_mut(id) {
            student.seating.owner = Some(owner);
            student.seating.code = Some(code);
        }
        Ok(id)
    }

    /// Takes their tokens from those whose code has changed. Gives each, and whether they now have
    /// no code at all.
    fn revoke_old_codes(&mut self) -> Vec<(SeatId, bool)> {
        let codes: BTreeMap<_, _> =
            self.code_owners().map(|(owner, code, _)| (owner, code)).collect();
        let change = |(id, student): (SeatId, &Student)| {
            let owner = student.seating.owner.clone()?;
            let code = codes.get(&owner).copied();
            (student.seating.code.as_deref() != code).then(|| (id, owner, code.map(String::from)))
        };
        let changes: Vec<_> = self.register.students().filter_map(change).collect();
        let mut revoked = Vec::new();
        for (id, owner, code) in changes {
            let is_removed = code.is_none();
            let Some(student) = self.register.get_mut(id) else { continue };
            // A class that an earlier release stored did not note its codes.
            if std::mem::replace(&mut student.seating.code, code).is_some() {
                self.register.end_sessions(id);
                self.code_uses.forget(&owner);
                revoked.push((id, is_removed));
            }
        }
        revoked
    }
}

impl Class {
    /// Whether students type a personal code, and no name.
    pub(crate) fn has_roster(&self) -> bool {
        self.read(|state| state.settings().roster.is_some())
    }

    /// Gives a guest's code, which is the same each time that it is asked for.
    pub(crate) async fn invite(&self, name: &Name) -> Result<String, ClassError> {
        self.read_records_again().await;
        self.change(|state| {
            let namesake = state.code_owners().find(|(.., other)| other.folded() == name.folded());
            match namesake.map(|(owner, code, _)| (owner, code.to_owned())) {
                Some((CodeOwner::Guest(_), code)) => Ok(code),
                Some((CodeOwner::Member(_), _)) => Err(ClassError::OnTheRoster(name.clone())),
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

    /// Frees the seat of `owner`, whoever is using it at the moment. They have come with `token`, or
    /// else with their code.
    pub(super) async fn hand_over(
        self: &Arc<Self>,
        owner: &CodeOwner,
        token: Option<Token>,
        arrival: &Arrival,
        kind: PlayerKind,
    ) {
        let others: Vec<_> = self.read(|state| {
            let other = |id| {
                let Student { seating, kind: was, .. } = state.register.get(id)?;
                let is_same_client = token == Some(seating.seated_by.unwrap_or(seating.token));
                (!is_same_client || *was != kind).then(|| (id, *was, state.register.room_of(id)))
            };
            state.register.seats_of(owner).filter_map(other).collect()
        });
        for (id, was, room) in others {
            let is_taken = move |live: &mut LiveRoom, now| {
                live.disconnect(id, DisconnectReason::SeatTaken, now)
            };
            let was_playing = match &room {
                Some(room) => self.ask(room, is_taken).await == Some(true),
                None => false,
            };
            if was != kind {
                // A student and their bot never race side by side.
                self.unseat(id, Attendance::Lapsed).await;
            }
            self.change(|state| {
                if was_playing && was == kind {
                    state.code_uses.note_takeover(owner, arrival.device());
                }
                // The terminal that had the seat keeps no way back but the code.
                state.register.set_token(id, new_token());
                if let Some(student) = state.register.get_mut(id) {
                    student.seating.seated_by = token.filter(|_| was == kind);
                }
            });
            if let Some(room) = room {
                self.ask(&room, LiveRoom::refresh).await;
            }
        }
    }

    /// Ends all that was begun with a code that the roster no longer has. It waits for nothing, so
    /// that it is done before the new code can be used.
    pub(super) fn end_revoked_sessions(&self) {
        for (id, is_removed) in self.change(State::revoke_old_codes) {
            for room in self.directory.lock().handles() {
                let _ = room.deliver((), move |live, (), now| {
                    live.disconnect(id, DisconnectReason::CodeRevoked, now);
                    if is_removed {
                        live.expel(id, now);
                    }
                });
            }
        }
    }
}
