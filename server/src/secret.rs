//! Tokens and codes: making them, and comparing them safely.

use escape_protocol::{Token, tidy_code};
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
    tidy_code(typed).as_bytes().ct_eq(tidy_code(code).as_bytes()).into()
}
