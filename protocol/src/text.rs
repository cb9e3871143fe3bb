//! Text that is safe to put on a terminal, whoever sent it.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use unicode_general_category::{GeneralCategory as Category, get_general_category};
use unicode_width::UnicodeWidthStr;

/// Control characters, and the invisible ones that change direction or break lines.
fn is_unsafe(c: char) -> bool {
    matches!(
        get_general_category(c),
        Category::Control
            | Category::Format
            | Category::LineSeparator
            | Category::ParagraphSeparator
    )
}

/// One line of at most 512 characters, none of them a control character.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(Arc<str>);

impl<S: AsRef<str>> From<S> for Text {
    fn from(text: S) -> Self {
        let safe = |c| if is_unsafe(c) { char::REPLACEMENT_CHARACTER } else { c };
        Self(text.as_ref().chars().take(512).map(safe).collect::<String>().into())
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

/// The name of a player or a room: 1 to 14 columns of visible text. It is held inline, as every
/// snapshot copies and compares every name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(CompactString);

/// Why a text is not a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It is empty or too long.
    #[error("a name must be 1 to 14 columns wide; type a letter or more, and no more than 14")]
    Width,
    /// It holds a character that cannot be seen.
    #[error("a name cannot hold control or direction-changing characters; use letters and digits")]
    Invisible,
}

impl Name {
    const MAX_WIDTH: usize = 14;
    /// Room for accents, but not for a tower of them.
    const MAX_BYTES: usize = 64;

    /// As much of `text` as makes a name, or `player`.
    pub fn fitted(text: &str) -> Self {
        Self::ending_in(text, "").unwrap_or_else(|| Self("player".into()))
    }

    /// This name with a number on the end, shortened to make room.
    pub fn numbered(&self, number: usize) -> Self {
        Self::ending_in(self, &number.to_string()).unwrap_or_else(|| self.clone())
    }

    fn ending_in(text: &str, ending: &str) -> Option<Self> {
        let visible = text.trim().chars().filter(|&c| !is_unsafe(c));
        let mut stem: String = visible.take(Self::MAX_BYTES).collect();
        loop {
            match format!("{stem}{ending}").parse() {
                Ok(name) => return Some(name),
                Err(_) => stem.pop()?,
            };
        }
    }

    /// What makes two names the same name.
    pub fn folded(&self) -> String {
        self.to_lowercase()
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.contains(is_unsafe) {
            return Err(NameError::Invisible);
        }
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = (1..=Self::MAX_WIDTH).contains(&name.width()) && name.len() <= Self::MAX_BYTES;
        fits.then(|| Self(name.into())).ok_or(NameError::Width)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// With a width, as in `{name:14}`, pads by columns so that wide names keep tables aligned.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let padding = f.width().unwrap_or(0).saturating_sub(self.width());
        write!(f, "{}{:padding$}", self.0, "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_1_to_14_visible_columns() {
        assert_eq!(&*"  Zoë \u{a0}B ".parse::<Name>().unwrap(), "Zoë B");
        for text in ["", "  ", "fifteen-letters", "一二三四五六七八", "\u{301}"] {
            assert_eq!(text.parse::<Name>(), Err(NameError::Width), "{text}");
        }
        for text in ["a\x1b[2J", "a\u{202e}b", "a\u{2066}", "a\u{9b}", "a\n"] {
            assert_eq!(text.parse::<Name>(), Err(NameError::Invisible), "{text:?}");
        }
    }

    #[test]
    fn fitting_numbering_and_padding_count_columns() {
        let wide = Name::fitted("一二三四五六七八\x07");
        assert_eq!((&*wide, &*wide.numbered(2)), ("一二三四五六七", "一二三四五六2"));
        assert_eq!(format!("{:6}|", Name::fitted("一二")), "一二  |");
        assert_eq!(&*Name::fitted("\u{202e}"), "player");
    }

    #[test]
    fn text_from_the_wire_cannot_hold_escape_codes() {
        let text: Text = serde_json::from_str(r#""a\u001b[2J\u202e""#).unwrap();
        assert_eq!(&*text, "a\u{fffd}[2J\u{fffd}");
    }
}
