//! Keys and codes that nobody can guess.

use escape_protocol::{CODE_ALPHABET, PERSONAL_CODE_LENGTH, has_shape_of_personal_code};

/// From the system's own source.
pub fn random_bytes<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("every supported system has a source of randomness");
    bytes
}

/// Names a class, a race or a run of the server before the database has given it a number. It is
/// small enough to survive JSON readers that use floats.
pub fn new_key() -> i64 {
    (u64::from_le_bytes(random_bytes()) >> 11) as i64
}

/// A code for people to type.
pub fn new_code<const LENGTH: usize>() -> String {
    let letter = |byte: u8| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]);
    random_bytes::<LENGTH>().into_iter().map(letter).collect()
}

/// One of 20 billion. It begins with a letter, or a spreadsheet might take it for a number.
pub fn new_personal_code() -> String {
    loop {
        let code = new_code::<PERSONAL_CODE_LENGTH>();
        if has_shape_of_personal_code(&code) {
            return code;
        }
    }
}
