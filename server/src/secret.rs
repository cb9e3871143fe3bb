//! Tokens, codes and keys that nobody can guess.

use escape_protocol::Token;
use subtle::ConstantTimeEq;

/// No letter or digit that could be taken for another.
const CODE_ALPHABET: &[u8] = b"ACDEFHJKMNPRTWXY3479";

pub(crate) fn random_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}

pub(crate) fn new_token() -> Token {
    Token(random_bytes())
}

/// Names a class, a race or a run of the server before the database has given it a number. It is
/// small enough to survive JSON readers that use floats.
pub(crate) fn new_key() -> i64 {
    (u64::from_le_bytes(random_bytes()) >> 11) as i64
}

/// A code for people to type.
pub(crate) fn new_code<const LENGTH: usize>() -> String {
    let letter = |byte: u8| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]);
    random_bytes::<LENGTH>().into_iter().map(letter).collect()
}

/// What an SSH visitor types to get a seat back.
pub(crate) fn new_rejoin_code() -> String {
    format!("{}-{}", new_code::<3>(), new_code::<3>())
}

/// One of 20 billion. It begins with a letter, or a spreadsheet might take it for a number.
pub(crate) fn new_personal_code() -> String {
    loop {
        let code = new_code::<8>();
        if code.starts_with(char::is_alphabetic) {
            return code;
        }
    }
}

/// Whether `typed` is `code`, whatever the case and spacing.
pub(crate) fn is_code(typed: &str, code: &str) -> bool {
    let tidy = |text: &str| -> Vec<u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
    };
    tidy(typed).ct_eq(&tidy(code)).into()
}
