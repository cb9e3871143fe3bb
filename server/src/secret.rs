//! Tokens and codes: making them, and comparing them safely.

use escape_protocol::Token;
use escape_store::{new_code, random_bytes};
use subtle::ConstantTimeEq;

pub(crate) fn new_token() -> Token {
    Token(random_bytes())
}

/// What an SSH visitor types to get a seat back.
pub(crate) fn new_rejoin_code() -> String {
    format!("{}-{}", new_code::<3>(), new_code::<3>())
}

/// Whether `typed` is `code`, whatever the case and spacing.
pub(crate) fn is_code(typed: &str, code: &str) -> bool {
    let tidy = |text: &str| -> Vec<u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
    };
    tidy(typed).ct_eq(&tidy(code)).into()
}
