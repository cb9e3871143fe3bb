//! The form of the codes that people type.

/// No letter or digit that could be taken for another.
pub const CODE_ALPHABET: &[u8] = b"ACDEFHJKMNPRTWXY3479";

/// A join code may have any length.
pub const PERSONAL_CODE_LENGTH: usize = 8;

/// `code` is in capitals, with no spaces.
pub fn has_shape_of_personal_code(code: &str) -> bool {
    code.len() == PERSONAL_CODE_LENGTH
        && code.starts_with(char::is_alphabetic)
        && code.bytes().all(|letter| CODE_ALPHABET.contains(&letter))
}
