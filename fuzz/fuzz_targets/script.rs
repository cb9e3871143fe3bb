//! Every script gives a level or a fault, in the order of its lines, and no options panic.

#![no_main]

use escape_setup::MatchOptions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    escape_game::looks_like_script(bytes);
    let entries = escape_game::ScriptText::parse(bytes).entries;
    let lines = entries
        .iter()
        .map(|entry| entry.as_ref().map_or_else(|fault| fault.line, |entry| entry.level.line));
    assert!(!entries.is_empty() && lines.is_sorted());
    for entry in entries.iter().flatten() {
        let _ = MatchOptions::of_level(&entry.options);
    }
});
