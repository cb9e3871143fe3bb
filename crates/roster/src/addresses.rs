//! Names with email addresses, as mail programs and address books write them.

use crate::cell::is_email;

const BETWEEN: [char; 8] = [' ', '\t', ',', ';', '"', '-', '–', ':'];

/// The name and the address in `Ada Quill <aq@x.edu>`, or with the address first or unbracketed. An
/// address alone stands for the name too.
pub(crate) fn split(entry: &str) -> (&str, &str) {
    let last = entry.rsplit_once([' ', '<']);
    let first = entry.split_once(' ').map(|(word, rest)| (rest, word));
    let mut splits = last.into_iter().chain(first).chain([("", entry)]).map(|(name, word)| {
        let address = word.trim_matches(['<', '>', '(', ')', '[', ']']);
        (name.trim_matches(BETWEEN), address.trim_start_matches("mailto:"))
    });
    match splits.find(|(_, address)| is_email(address)) {
        Some(("", address)) => (address, address),
        Some(split) => split,
        None => (entry, ""),
    }
}

/// Each entry of a line that was copied from the `To` of a message, if it is such a line.
pub(crate) fn entries(line: &str) -> Option<Vec<&str>> {
    let line = line.strip_prefix("To:").or(line.strip_prefix("Cc:")).unwrap_or(line);
    let parts = || line.split([',', ';', ' ']).filter(|part| !part.is_empty());
    if parts().all(is_email) {
        return Some(parts().collect());
    } else if !line.contains('<') || !line.contains('@') {
        return None;
    }
    // A comma before the address belongs to the name.
    let mut entries = Vec::new();
    let mut start = 0;
    let mut has_address = false;
    for (at, c) in line.char_indices() {
        has_address |= c == '@';
        if c == ';' || has_address && matches!(c, ',' | '>') {
            entries.push(&line[start..at]);
            start = at + 1;
            has_address = false;
        }
    }
    entries.push(&line[start..]);
    let entries = entries.into_iter().map(|entry| entry.trim_matches(BETWEEN));
    let entries: Vec<_> = entries.filter(|entry| !entry.is_empty()).collect();
    // Anything else is a table with addresses in one of its columns.
    entries.iter().all(|entry| entry.contains('@')).then_some(entries)
}
