//! Who may come in: returning tokens, the kicked, the lock and the join code. A class with a
//! roster asks for a personal code instead.

use std::net::IpAddr;
use std::sync::Arc;

use escape_protocol::{DisconnectReason, Name, PlayerKind, Role, SeatId};
use escape_store::MemberId;

use super::arrival::Arrival;
use super::guesses::TooManyGuesses;
use super::names::{Likeness, likeness_to_a_code};
use super::register::Register;
use super::shared::Class;
use super::state::State;
use super::student::{Attendance, CodeOwner};

/// Who is at the door, as far as the class can tell.
pub(crate) enum Identity {
    /// By their token.
    Known(SeatId),
    /// By their personal code.
    Code(CodeOwner),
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
            let personal = state.code_owners().map(|(_, code, _)| code.to_owned());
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
        let owner = self.check_personal_code(typed, arrival.peer.address).await?;
        self.change(|state| state.code_uses.note(&owner, arrival.device()));
        Ok(Identity::Code(owner))
    }

    /// The lock keeps out only those of the roster who have not come yet.
    async fn check_personal_code(
        &self,
        typed: &str,
        from: IpAddr,
    ) -> Result<CodeOwner, DisconnectReason> {
        let is_right = self.read(|state| state.owner_of_code(typed)).is_some();
        self.note_stray(typed);
        self.guesses.wait_turn(from, is_right).await?;
        // Again, since the code may have been replaced during the wait.
        let owner = self.read(|state| state.owner_of_code(typed)).filter(|_| is_right);
        let owner = owner.ok_or(DisconnectReason::WrongPersonalCode)?;
        let seats: Vec<_> = self.read(|state| state.register.seats_of(&owner).collect());
        seats.iter().try_for_each(|&id| self.refuse_if_kicked(Some(id)))?;
        let is_latecomer = seats.is_empty() && matches!(owner, CodeOwner::Member(_));
        if is_latecomer && self.read(|state| state.settings().locked) {
            return Err(DisconnectReason::Locked);
        }
        Ok(owner)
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
