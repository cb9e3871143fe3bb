//! Text that is safe to put on a terminal, whoever wrote it.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_general_category::{GeneralCategory as Category, get_general_category};

const MAX_CHARS: usize = 512;

/// The two joiners, which Persian and Indic spelling needs. They only affect their neighbours.
pub(crate) const JOINERS: [char; 2] = [NON_JOINER, '\u{200d}'];
pub(crate) const NON_JOINER: char = '\u{200c}';

/// For comparing two spellings, as people type the same name with and without joiners.
pub fn without_joiners(text: &str) -> String {
    text.replace(JOINERS, "")
}

/// Whether a character steers a terminal or the text around it, instead of showing.
pub fn is_invisible(c: char) -> bool {
    matches!(
        get_general_category(c),
        Category::Control
            | Category::Format
            | Category::LineSeparator
            | Category::ParagraphSeparator
    )
}

pub(crate) fn is_unsafe(c: char) -> bool {
    is_invisible(c) && !JOINERS.contains(&c)
}

fn made_safe(c: char) -> char {
    if is_unsafe(c) { char::REPLACEMENT_CHARACTER } else { c }
}

/// Lines that cannot steer a terminal. Everything that a command prints goes through here, since
/// any message may quote a file or a file's name.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\n' | '\t') { c } else { made_safe(c) }).collect()
}

/// One line of at most 512 characters, none of them a control character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(Arc<str>);

impl<S: AsRef<str>> From<S> for Text {
    fn from(text: S) -> Self {
        Self(text.as_ref().chars().take(MAX_CHARS).map(made_safe).collect::<String>().into())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_the_wire_cannot_hold_escape_codes() {
        let text: Text = serde_json::from_str(r#""a\u001b[2J\u202e\n""#).unwrap();
        assert_eq!(&*text, "a\u{fffd}[2J\u{fffd}\u{fffd}");
    }

    #[test]
    fn printable_text_keeps_its_lines() {
        assert_eq!(printable("a\r\x1b\n\tb\u{202e}"), "a\u{fffd}\u{fffd}\n\tb\u{fffd}");
    }
}
