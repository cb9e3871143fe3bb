//! What a cell looks like, whatever its heading says.

use crate::person::is_suffix;
use crate::words::{folded, has_digit, is_among, tidy};

/// More than any name has.
const MAX_WORDS: usize = 10;

/// Tidy, without the `="…"`, `'` or `#` that keeps an id's zeros, and empty for a placeholder.
pub(crate) fn value(cell: &str) -> String {
    let cell = tidy(cell);
    let quoted = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
    let marked = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    let value = quoted.and_then(|rest| rest.strip_suffix('"')).or(marked).unwrap_or(&cell);
    let is_placeholder = folded(value).is_empty() || is_among(value, "N/A n/a #N/A NULL none");
    if is_placeholder { String::new() } else { value.to_owned() }
}

/// Without a leading `-`, `•`, `3`, `3.` or `3)`.
pub(crate) fn without_bullet(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text.len() - rest.len();
    let is_count = (1..=2).contains(&digits) || digits == 3 && !text.starts_with('0');
    let rest = match digits {
        0 => text.strip_prefix(['-', '*', '•', '–', '·']),
        _ if is_count => rest.strip_prefix(['.', ')', ':', '、']).or(rest.strip_prefix(' ')),
        _ => None,
    };
    let rest = rest.map(|rest| rest.trim_start_matches([' ', '\t', '-', '–']));
    rest.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(text)
}

pub(crate) fn is_email(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
        && !cell.contains([' ', ',', ';', '<', '\t'])
}

/// Marks and counts are shorter, and dates have more in them than letters and digits.
pub(crate) fn is_id(cell: &str) -> bool {
    let id = value(cell).trim_start_matches('#').replacen('-', "", 1);
    id.len() >= 3 && has_digit(&id) && id.chars().all(|c| c.is_ascii_alphanumeric())
}

/// One name and nothing else.
pub(crate) fn is_name(cell: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || matches!(c, '?' | char::REPLACEMENT_CHARACTER);
    cell.contains(is_letter)
        && !has_digit(cell)
        && !cell.contains(['@', ';', '\t', ':'])
        && cell.split(',').filter(|part| !is_suffix(part)).count() <= 2
        && !is_other_text(cell)
}

pub(crate) fn is_full_name(cell: &str) -> bool {
    is_name(cell) && cell.split_whitespace().filter(|word| !is_suffix(word)).count() > 1
}

/// A sentence, markup or a program.
pub(crate) fn is_other_text(cell: &str) -> bool {
    cell.contains(['{', '}', '<', '>', '=', '\\', '|', '#', '$', ';'])
        || cell.split_whitespace().count() > MAX_WORDS
}

/// As `?ukasz` and `ZoÃ«` do, after being saved in a character set that lacks them.
pub(crate) fn has_lost_letters(cell: &str) -> bool {
    let is_debris =
        |c: char| matches!(c, '\u{80}'..='\u{9f}' | '¡'..='¿') || "‚„†‡‰™›œ€–".contains(c);
    let mut pairs = cell.chars().zip(cell.chars().skip(1));
    cell.trim() != "?" && cell.contains(['?', char::REPLACEMENT_CHARACTER])
        || pairs.any(|(one, next)| "ÃÄÅÐÑ".contains(one) && is_debris(next))
}

/// As `1.23457E+11`.
pub(crate) fn is_rounded(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}
