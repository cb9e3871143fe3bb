//! Every script gives a level or a fault, in the order of its lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    escape_game::looks_like_script(bytes);
    let entries = escape_game::parse_script(bytes);
    let lines = entries
        .iter()
        .map(|entry| entry.as_ref().map_or_else(|fault| fault.line, |level| level.line));
    assert!(!entries.is_empty() && lines.is_sorted());
});
