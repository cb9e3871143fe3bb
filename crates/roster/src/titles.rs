//! What stands where a name might, and is nobody's.

use crate::headings::meaning;
use crate::words::{bare, bare_words, has_digit, is_among};

/// What gradebooks put above and below their students.
const LABELS: &str = "pointspossible points maxpoints date duedate total totals grandtotal count \
    average classaverage mean median boys girls";
const TITLE_WORDS: &str = "class classlist list roster register period section group students \
    pupils names semester term grade year room course homeroom teacher instructor attendance \
    science computing programming mathematics maths biology chemistry physics history classe \
    liste groupe eleves klasse klassenliste kurs gruppe clase lista grupo curso alumnos turma \
    alunos elenco groep";
const HONORIFICS: &str = "mr mrs ms miss mx dr prof mme mlle herr frau";

/// Wherever it stands. `text` is tidy.
pub(crate) fn is_title(text: &str) -> bool {
    let first = bare_words(text).next().unwrap_or_default();
    let is_marked = text.starts_with('#') && text.contains(' ') || text.ends_with(':');
    // A later word may be a surname, as `List` is.
    let is_worded = is_among(&first, TITLE_WORDS)
        || has_digit(text) && (is_among(&first, LABELS) || has_title_word(text));
    (is_marked || is_worded) && !text.contains('@')
        || is_among(&bare(text), LABELS)
        || meaning(text).is_some() && text.chars().count() > 3
}

pub(crate) fn has_title_word(text: &str) -> bool {
    !text.contains('@') && bare_words(text).any(|word| is_among(&word, TITLE_WORDS))
}

/// Signs that are enough above the first student, but not among them.
pub(crate) fn is_like_a_title(text: &str) -> bool {
    has_digit(text) && !text.contains('@')
        || text.contains(':')
        || text.starts_with('#')
        || without_honorific(text) != text
}

pub(crate) fn without_honorific(name: &str) -> &str {
    // Before a comma it is a family name, as in `Herr, Jacob`.
    let split = name.split_once(' ').filter(|(word, rest)| {
        is_among(&bare(word), HONORIFICS) && !word.ends_with(',') && !rest.starts_with(',')
    });
    split.map_or(name, |(_, rest)| rest)
}
