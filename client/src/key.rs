//! A key, as screens and presets name it.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Tab,
    Escape,
    Backspace,
    Delete,
}

const NAMED: [(&str, Key); 10] = [
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("enter", Key::Enter),
    ("tab", Key::Tab),
    ("esc", Key::Escape),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("space", Key::Char(' ')),
];

impl Key {
    /// The key whatever the state of Caps Lock.
    pub fn folded(self) -> Self {
        match self {
            Self::Char(c) => Self::Char(c.to_lowercase().next().unwrap_or(c)),
            other => other,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.pad(name),
            (None, Self::Char(c)) => f.pad(&c.to_string()),
            (None, _) => Ok(()),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let named =
            NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text)).map(|&(_, key)| key);
        let typed = text.parse().ok().filter(|c: &char| c.width().is_some_and(|width| width > 0));
        named.or(typed.map(|c| Self::Char(c).folded())).ok_or_else(|| {
            format!(
                "{text:?} is no key; use one character, or one of {}",
                NAMED.map(|(name, _)| name).join(", ")
            )
        })
    }
}
