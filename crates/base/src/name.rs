//! The names of players and rooms.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_general_category::{GeneralCategory as Category, get_general_category};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::{JOINERS, NON_JOINER, is_unsafe, without_joiners};

/// The name of a player or a room: 1 to 14 columns of visible text. It is held inline, as every
/// scene copies and compares every name.
///
/// It keeps a joiner only where Persian or Indic spelling needs one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Name(CompactString);

/// Why a text is not a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It is too long, or has nothing that can be seen.
    #[error("a name needs 1 to 14 characters, or up to 7 wide ones such as 猫")]
    Width,
    /// It holds a character that could steer a terminal.
    #[error("a name cannot hold invisible or control characters; use letters and digits")]
    Invisible,
}

/// Letters and symbols that are drawn as nothing: the empty Braille cell and Hangul's fillers.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{2800}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

/// Marks that add nothing to see: variation selectors, and a few of their kind.
fn is_ignorable(c: char) -> bool {
    matches!(
        c,
        '\u{34f}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whether it shows even with no letter before it.
fn stands_alone(c: char) -> bool {
    let is_mark =
        matches!(get_general_category(c), Category::NonspacingMark | Category::EnclosingMark);
    !is_mark && !is_blank(c) && !is_ignorable(c) && c.width() > Some(0)
}

/// The sign that silences a consonant's vowel in Indic scripts.
fn is_virama(c: char) -> bool {
    canonical_combining_class(c) == 9
}

fn is_arabic(c: char) -> bool {
    matches!(c, '\u{600}'..='\u{6ff}' | '\u{750}'..='\u{77f}' | '\u{8a0}'..='\u{8ff}')
}

/// Keeps a joiner beside a virama, and a non-joiner between Arabic letters. Elsewhere one changes
/// nothing, or makes an emoji that terminals draw in different widths.
fn with_needed_joiners(text: &str) -> String {
    let letters: Vec<char> = text.nfc().collect();
    let is_needed = |at: usize| {
        let before = letters[..at].last().copied().unwrap_or(' ');
        let after = letters.get(at + 1).copied().unwrap_or(' ');
        is_virama(before)
            || before.is_alphabetic() && is_virama(after)
            || letters[at] == NON_JOINER && is_arabic(before) && is_arabic(after)
    };
    let kept = (0..letters.len()).filter(|&at| !JOINERS.contains(&letters[at]) || is_needed(at));
    kept.map(|at| letters[at]).nfc().collect()
}

impl Name {
    const MAX_WIDTH: usize = 14;
    /// Room for accents, but not for a tower of them.
    const MAX_BYTES: usize = 64;

    /// As much of `text` as makes a name, or `player`.
    pub fn fitted(text: &str) -> Self {
        Self::ending_in(text, "").unwrap_or_default()
    }

    /// This name with a number on the end, shortened to make room.
    pub fn numbered(&self, number: usize) -> Self {
        Self::ending_in(self, &number.to_string()).unwrap_or_else(|| self.clone())
    }

    fn ending_in(text: &str, ending: &str) -> Option<Self> {
        let safe = text.trim().chars().filter(|&c| !is_unsafe(c));
        let mut stem: String = safe.take(Self::MAX_BYTES).collect();
        loop {
            match format!("{stem}{ending}").parse() {
                Ok(name) => return Some(name),
                Err(_) => stem.pop()?,
            };
        }
    }

    /// What makes two names the same name: neither case nor an unseen difference counts.
    pub fn folded(&self) -> String {
        let seen = self.chars().filter(|&c| !is_ignorable(c) && !JOINERS.contains(&c));
        seen.nfkc().collect::<String>().to_lowercase()
    }

    /// For a room, which must be the same one whether or not its joiners are typed.
    pub fn without_joiners(&self) -> Self {
        Self::fitted(&without_joiners(self))
    }

    fn fits(text: &str) -> bool {
        (1..=Self::MAX_WIDTH).contains(&text.width()) && text.len() <= Self::MAX_BYTES
    }
}

impl Default for Name {
    fn default() -> Self {
        Self("player".into())
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.contains(is_unsafe) {
            return Err(NameError::Invisible);
        }
        let composed = with_needed_joiners(text);
        let words = composed.split(is_blank).filter(|word| !word.chars().all(is_ignorable));
        let name = words.collect::<Vec<_>>().join(" ");
        let is_name = Self::fits(&name) && name.contains(stands_alone);
        is_name.then(|| Self(name.into())).ok_or(NameError::Width)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

/// Stored files may hold a name that cannot be seen, which is mended and not refused.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.parse() {
            Err(NameError::Width) if Self::fits(text.trim()) => Ok(Self::fitted(&text)),
            parsed => parsed.map_err(de::Error::custom),
        }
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

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn names_are_1_to_14_visible_columns() {
        assert_eq!(&*name("  Zoë \u{a0}B "), "Zoë B");
        for text in ["", "  ", "fifteen-letters", "一二三四五六七八", "\u{301}"] {
            assert_eq!(text.parse::<Name>(), Err(NameError::Width), "{text}");
        }
        for text in ["a\x1b[2J", "a\u{202e}b", "a\u{2066}", "a\u{9b}", "a\n"] {
            assert_eq!(text.parse::<Name>(), Err(NameError::Invisible), "{text:?}");
        }
    }

    #[test]
    fn a_name_that_cannot_be_seen_is_refused_but_an_old_one_still_reads() {
        for text in ["\u{2800}", "\u{fe0f} \u{fe0f}", "\u{34f} \u{34f}", "\u{3164}", "\u{200d}"] {
            assert_eq!(text.parse::<Name>(), Err(NameError::Width), "{text:?}");
        }
        assert_eq!(serde_json::from_str::<Name>("\"\u{2800}\"").unwrap(), name("player"));
        assert!(serde_json::from_str::<Name>("\"fifteen-letters\"").is_err());
    }

    #[test]
    fn spellings_that_look_alike_are_one_name() {
        assert_eq!(name("Zoe\u{308}"), name("Zoë"));
        for text in ["ADA", "ada\u{fe0f}", "a\u{34f}da", "ada\u{2800}", "ａｄａ", "a\u{200c}da"]
        {
            assert_eq!(name(text).folded(), "ada", "{text:?}");
        }
    }

    #[test]
    fn a_joiner_is_kept_where_the_script_needs_it_and_takes_no_column() {
        for text in ["علی\u{200c}رضا", "ශ්\u{200d}රී", "അര്\u{200d}", "র\u{200d}্যাব", "श्\u{200c}वेता"]
        {
            let plain = name(&without_joiners(text));
            assert_eq!(&*name(text), text);
            assert_eq!(name(text).folded(), plain.folded());
            assert_eq!(name(text).width(), plain.width());
        }
        for text in ["a\u{200d}da", "👩\u{200d}🔬", "\u{200c}علی", "علی\u{200c} رضا"] {
            assert_eq!(*name(text), without_joiners(text), "{text:?}");
        }
    }

    #[test]
    fn fitting_numbering_and_padding_count_columns() {
        let wide = Name::fitted("一二三四五六七八\x07");
        assert_eq!((&*wide, &*wide.numbered(2)), ("一二三四五六七", "一二三四五六2"));
        assert_eq!(format!("{:6}|", Name::fitted("一二")), "一二  |");
        assert_eq!(&*Name::fitted("\u{202e}"), "player");
    }
}
