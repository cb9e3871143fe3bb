//! Who may come in: returning tokens, the lock, the join code and the kicked.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use escape_protocol::{Farewell, Join, Name, PlayerKind, Role, SeatId};
use subtle::ConstantTimeEq;
use tokio::time::{Instant, sleep_until};

use crate::connection::Peer;
use crate::hub::Hub;
use crate::room::Seat;
use crate::roster::{Membership, Roster, secret};

/// No letter or digit that could be taken for another.
const CODE_ALPHABET: &[u8] = b"ACDEFHJKMNPRTWXY3479";
/// Each wrong guess delays the next answer to its address by this much.
const PENALTY: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
/// Wrong guesses waiting at one address. With the longest delay, that caps the rate of guessing.
const MAX_WAITING: usize = 128;
const MAX_GUESSERS: usize = 4096;

#[derive(Default)]
pub(crate) struct Gate {
    pub(crate) locked: bool,
    pub(crate) code: Option<String>,
    /// Kept whole, so that readmitting gives the totals back.
    pub(crate) kicked: Vec<Seat>,
    /// For each address, when its wrong guesses stop delaying it.
    penalties: HashMap<IpAddr, Vec<Instant>>,
}

pub(crate) enum Ticket {
    New(Box<Seat>),
    Returning(SeatId),
    Watcher,
}

pub(crate) fn new_code<const LENGTH: usize>() -> String {
    spell(&secret::<LENGTH>())
}

/// A letter or digit for each byte.
pub(crate) fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]))
        .collect()
}

/// A code as it was meant, whatever the case and spacing.
pub(crate) fn tidy_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_uppercase()
}

/// Gives the ticket and the room that it is for.
pub(crate) async fn admit(hub: &Hub, join: Join, peer: Peer) -> Result<(Ticket, Name), Farewell> {
    let token = join.token.filter(|_| join.role != Role::Watcher);
    let returning = token.and_then(|token| hub.roster.lock().with_token(token));
    // A name that others have asked for too is a shared login, and proves nothing.
    let by_name = |roster: &Roster| {
        roster.named(&join.name).filter(|_| roster.named(&join.name.numbered(2)).is_none())
    };
    let claimed = returning.clone().or_else(|| by_name(&hub.roster.lock()));
    if claimed.is_some_and(|(id, _)| hub.gate.lock().kicked.iter().any(|seat| seat.id == id)) {
        return Err(Farewell::Kicked);
    }
    if let Some((id, room)) = returning {
        return Ok((Ticket::Returning(id), room));
    }
    if !peer.trusted {
        check_door(hub, join.code.as_deref(), peer.address).await?;
    }
    let kind = match join.role {
        Role::Watcher => return Ok((Ticket::Watcher, join.room)),
        Role::Player => PlayerKind::Person,
        Role::Bot => PlayerKind::Bot,
    };
    let membership = Membership::enrol(&hub.roster, &join.name, &join.room, None);
    Ok((Ticket::New(Box::new(Seat::for_member(membership, kind))), join.room))
}

pub(crate) async fn check_door(
    hub: &Hub,
    guess: Option<&str>,
    from: IpAddr,
) -> Result<(), Farewell> {
    if hub.gate.lock().locked {
        return Err(Farewell::Locked);
    }
    let Some(code) = hub.gate.lock().code.clone() else { return Ok(()) };
    let guess = tidy_code(guess.ok_or(Farewell::CodeNeeded)?);
    judge_guess(hub, from, guess.as_bytes().ct_eq(code.as_bytes()).into()).await
}

/// Right and wrong guesses wait alike, or a guesser would learn from the silence and not wait.
pub(crate) async fn judge_guess(hub: &Hub, from: IpAddr, right: bool) -> Result<(), Farewell> {
    let turn = hub.gate.lock().take_turn(from, right, Instant::now());
    sleep_until(turn.ok_or(Farewell::TooManyGuesses)?).await;
    right.then_some(()).ok_or(Farewell::WrongCode)
}

impl Gate {
    fn take_turn(&mut self, from: IpAddr, right: bool, now: Instant) -> Option<Instant> {
        self.penalties.retain(|_, ends| ends.last() > Some(&now));
        let crowded = self.penalties.len() >= MAX_GUESSERS;
        let ends = self.penalties.entry(from).or_default();
        ends.retain(|&end| end > now);
        if crowded || ends.len() >= MAX_WAITING {
            return None;
        }
        // The delay is capped, so that one guesser slows a class behind the same address but does
        // not shut it out.
        let turn = ends.last().map_or(now, |&end| end.min(now + LONGEST_DELAY));
        ends.extend((!right).then_some(turn + PENALTY));
        Some(turn)
    }
}
