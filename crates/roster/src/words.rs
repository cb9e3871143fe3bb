//! Text in the forms in which it is kept and compared.

use escape_base::Text;
use unicode_normalization::UnicodeNormalization;

/// Thai and Lao letters that NFKC splits, though people type them whole.
const WHOLE_LETTERS: [(&str, &str); 2] =
    [("\u{e4d}\u{e32}", "\u{e33}"), ("\u{ecd}\u{eb2}", "\u{eb3}")];

/// One line with single spaces, nothing invisible, and each letter and apostrophe in its usual form.
pub(crate) fn tidy(text: &str) -> String {
    let single_spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let visible = Text::from(single_spaced(text)).replace(char::REPLACEMENT_CHARACTER, "");
    let usual: String = visible.replace('’', "'").nfkc().collect();
    single_spaced(
        &WHOLE_LETTERS.iter().fold(usual, |text, (parts, whole)| text.replace(parts, whole)),
    )
}

/// Only the letters and digits, in lower case.
pub(crate) fn folded(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// Folded, and without accents, which exports drop as often as they keep.
pub(crate) fn bare(text: &str) -> String {
    let is_accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}');
    folded(text).nfd().filter(|c| !is_accent(c)).nfc().collect()
}

pub(crate) fn bare_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(bare)
}

/// Whether `word` is in a `vocabulary` of words with spaces between them.
pub(crate) fn is_among(word: &str, vocabulary: &str) -> bool {
    vocabulary.split(' ').any(|known| known == word)
}

pub(crate) fn is_in_capitals(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether more than half of `items` pass the `test`.
pub(crate) fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}
