//! Everyone who has a seat on this server: their secret, their unique name and their room.

use std::collections::HashMap;
use std::sync::Arc;

use escape_game::Strength;
use escape_protocol::{Name, SeatId, Token};
use parking_lot::Mutex;

use crate::aliases::alias;

pub(crate) type SharedRoster = Arc<Mutex<Roster>>;

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) token: Token,
    /// What the player chose, or the teacher changed it to. Results are stored under it.
    pub(crate) name: Name,
    /// What screens show while generated names are on.
    pub(crate) alias: Name,
    pub(crate) room: Name,
}

#[derive(Default)]
pub(crate) struct Roster {
    members: HashMap<SeatId, Member>,
    by_token: HashMap<Token, SeatId>,
    /// Names and aliases alike, folded.
    by_name: HashMap<String, SeatId>,
    enrolled: u32,
}

/// A place on the roster. Dropping it frees the name and the token, so nothing leaks even when a
/// room fails.
pub(crate) struct Membership {
    pub(crate) id: SeatId,
    roster: SharedRoster,
}

impl Membership {
    /// `token` is given only to restore a seat after a crash.
    pub(crate) fn enrol(
        roster: &SharedRoster,
        wanted: &Name,
        room: &Name,
        token: Option<Token>,
    ) -> Self {
        let mut locked = roster.lock();
        locked.enrolled = locked.enrolled.wrapping_add(1) % HOUSE_SEATS;
        let id = SeatId(locked.enrolled);
        let name = locked.claim(wanted, id);
        let alias = locked.claim(&alias(id.0), id);
        let token = token.unwrap_or_else(|| Token(secret()));
        locked.by_token.insert(token, id);
        locked.members.insert(id, Member { token, name, alias, room: room.clone() });
        Self { id, roster: roster.clone() }
    }

    pub(crate) fn member(&self) -> Member {
        self.roster.lock().members[&self.id].clone()
    }

    pub(crate) fn move_to(&self, room: &Name) {
        self.roster.lock().members.entry(self.id).and_modify(|member| member.room = room.clone());
    }

    /// Gives the name that was free.
    pub(crate) fn rename(&self, wanted: &Name) -> Name {
        let old = self.member().name;
        let mut roster = self.roster.lock();
        roster.by_name.remove(&old.folded());
        let name = roster.claim(wanted, self.id);
        roster.members.entry(self.id).and_modify(|member| member.name = name.clone());
        name
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut roster = self.roster.lock();
        if let Some(member) = roster.members.remove(&self.id) {
            roster.by_token.remove(&member.token);
            roster.by_name.remove(&member.name.folded());
            roster.by_name.remove(&member.alias.folded());
        }
    }
}

/// Ids from here up are the house bots', which are on no roster.
pub(crate) const HOUSE_SEATS: u32 = 1 << 31;

impl Roster {
    pub(crate) fn with_token(&self, token: Token) -> Option<(SeatId, Name)> {
        self.located(*self.by_token.get(&token)?)
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = Token> {
        self.by_token.keys().copied()
    }

    pub(crate) fn holder(&self, token: Token) -> Option<&Member> {
        self.members.get(self.by_token.get(&token)?)
    }

    /// By name or alias. Gives the seat and its room.
    pub(crate) fn named(&self, name: &Name) -> Option<(SeatId, Name)> {
        self.located(*self.by_name.get(&name.folded())?)
    }

    fn located(&self, id: SeatId) -> Option<(SeatId, Name)> {
        Some((id, self.members.get(&id)?.room.clone()))
    }

    fn claim(&mut self, wanted: &Name, id: SeatId) -> Name {
        let wanted = match is_a_house_name(&wanted.folded()) {
            true => Name::fitted(&wanted.replace('-', "_")),
            false => wanted.clone(),
        };
        // Past a class's worth of namesakes, counting up would make each join slower than the last.
        let numbers = (2..200).chain(id.0 as usize..);
        let mut names = std::iter::once(wanted.clone()).chain(numbers.map(|n| wanted.numbered(n)));
        let free =
            |name: &Name| !self.by_name.contains_key(&name.folded()) && !is_a_house_name(name);
        let name = names.find(free).unwrap_or(wanted.clone());
        self.by_name.insert(name.folded(), id);
        name
    }
}

fn is_a_house_name(name: &str) -> bool {
    name.split_once('-').is_some_and(|(kind, number)| {
        Strength::ALL.iter().any(|strength| strength.name() == kind)
            && number.bytes().all(|byte| byte.is_ascii_digit())
    })
}

pub(crate) fn secret<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}
