//! What stands where a name might, and is nobody's.

use crate::headings::meaning;
use crate::words::{bare, bare_words, has_digit, is_among};

/// What gradebooks put above and below their students.
const LABELS: &str = "pointspossible points maxpoints date duedate total totals grandtotal count \
    average classaverage mean median";
/// Any one of these makes a title.
const TITLE_WORDS: &str = "class classlist list roster register period section group students \
    pupils names semester term grade year room course homeroom teacher instructor attendance \
    science computing programming mathematics maths biology chemistry physics history classe \
    liste groupe eleves klasse klassenliste kurs gruppe clase lista grupo curso alumnos turma \
    alunos elenco klas groep";
const HONORIFICS: &str = "mr mrs ms miss mx dr prof mme mlle herr frau";

/// `text` is tidy.
pub(crate) fn is_title(text: &str) -> bool {
    text.starts_with('#') && text.contains(' ') && !text.contains('@')
        || text.ends_with(':')
        || is_among(&bare(text), LABELS)
        || meaning(text).is_some() && text.chars().count() > 3
        || !text.contains('@') && bare_words(text).any(|word| is_among(&word, TITLE_WORDS))
        || has_digit(text) && bare_words(text).next().is_some_and(|word| is_among(&word, LABELS))
}

/// Signs that are enough above the first student, but not among them.
pub(crate) fn is_like_a_title(text: &str) -> bool {
    has_digit(text) && !text.contains('@')
        || text.contains(':')
        || text.starts_with('#')
        || without_honorific(text) != text
}

pub(crate) fn without_honorific(name: &str) -> &str {
    let split = name.split_once(' ').filter(|(word, _)| is_among(&bare(word), HONORIFICS));
    split.map_or(name, |(_, rest)| rest)
}
