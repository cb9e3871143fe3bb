//! Proves that a client has a code, and sends nothing from which the code could be worked out.
//!
//! It is SPAKE2, with the connection's [`SessionId`] as the identity, so a proof is of no use on
//! any other. A student types a code and no name, so the server cannot tell whose code to expect.
//! The client names one of sixteen groups, and there is an exchange for each code in that group.
//! The client finishes first. If the server did, a guesser could hang up before being slowed down.
//!
//! A false server thus learns the group, and can try [`MAX_CHALLENGES`] codes on each connection.

use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use subtle::ConstantTimeEq;

use crate::SessionId;

const GROUPS: u8 = 16;
/// The largest roster and all its guests make groups of about 140.
pub const MAX_CHALLENGES: usize = 200;

/// A code as it is compared, whatever the case and spacing that it was typed in.
pub fn tidy_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}

/// The group that a code is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeGroup(u8);

impl CodeGroup {
    pub(crate) fn of(code: &str) -> Self {
        Self(tidy_code(code).bytes().fold(0, u8::wrapping_add) % GROUPS)
    }
}

/// The server's half of one exchange.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge(Vec<u8>);

/// The client's half, and the key that it came to. Nothing else is done with that key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    message: Vec<u8>,
    key: Vec<u8>,
}

fn password(code: &str) -> Password {
    Password::new(tidy_code(code))
}

impl Challenge {
    pub(crate) fn answer(&self, code: &str, session: SessionId) -> Option<Proof> {
        let identity = Identity::new(&session.0);
        let (exchange, message) =
            Spake2::<Ed25519Group>::start_a(&password(code), &identity, &identity);
        Some(Proof { message, key: exchange.finish(&self.0).ok()? })
    }
}

/// A server's exchanges with one client, each with the code that it is for.
pub struct Verifier(Vec<(Option<String>, Spake2<Ed25519Group>)>);

impl Verifier {
    /// Every group gets as many challenges as the fullest, so that a guesser learns nothing of
    /// where the codes are. Each takes a fraction of a millisecond.
    pub fn new(codes: &[String], group: CodeGroup, session: SessionId) -> (Self, Vec<Challenge>) {
        let groups: Vec<_> = codes.iter().map(|code| CodeGroup::of(code)).collect();
        let size = |group| groups.iter().filter(|&&other| other == CodeGroup(group)).count();
        let count = (0..GROUPS).map(size).max().unwrap_or(0).min(MAX_CHALLENGES);

        let members = codes.iter().zip(&groups).filter(|&(_, &other)| other == group);
        let padded = members.map(|(code, _)| Some(code.clone())).chain(std::iter::repeat(None));
        let identity = Identity::new(&session.0);
        let begin = |code: Option<String>| {
            let password = password(code.as_deref().unwrap_or_default());
            let (exchange, message) = Spake2::start_b(&password, &identity, &identity);
            ((code, exchange), Challenge(message))
        };
        let (exchanges, challenges) = padded.take(count).map(begin).unzip();
        (Self(exchanges), challenges)
    }

    /// The code that was proved, given a proof for each challenge. All are checked, so that the
    /// time taken says nothing.
    pub fn proved_code(self, proofs: &[Proof]) -> Option<String> {
        let check = |((code, exchange), proof): ((Option<String>, Spake2<_>), &Proof)| {
            let key = exchange.finish(&proof.message).ok()?;
            code.filter(|_| key.ct_eq(&proof.key).into())
        };
        self.0.into_iter().zip(proofs).map(check).fold(None, Option::or)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODES: [&str; 4] = ["ACDEFHJK", "CADEFHJK", "WXY34", "KMNPRTW9"];

    /// What a server in session 1 makes of a client in `session`, and how many challenges it sets.
    fn proved(typed: &str, session: u8) -> (Option<String>, usize) {
        let codes = CODES.map(String::from);
        let (verifier, challenges) =
            Verifier::new(&codes, CodeGroup::of(typed), SessionId([1; 32]));
        let answer = |challenge: &Challenge| challenge.answer(typed, SessionId([session; 32]));
        let proofs: Vec<_> = challenges.iter().filter_map(answer).collect();
        (verifier.proved_code(&proofs), challenges.len())
    }

    #[test]
    fn each_code_is_proved_however_it_is_typed_and_no_other_is() {
        for code in CODES {
            assert_eq!(proved(&format!(" {}-", code.to_lowercase()), 1), (Some(code.into()), 2));
        }
        for wrong in ["DACEFHJK", "A", "B", ""] {
            assert_eq!(proved(wrong, 1), (None, 2), "{wrong}");
        }
    }

    #[test]
    fn a_proof_that_is_passed_on_from_another_connection_proves_nothing() {
        assert_eq!(proved(CODES[0], 2).0, None);
    }
}
