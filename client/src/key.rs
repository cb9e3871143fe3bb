//! A key, as screens and presets name it.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use crate::layouts::latin;

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// One that types a character.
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
    /// No key at all, but a character of pasted text. It can be typed, and does nothing else.
    Pasted(char),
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
        let Self::Char(c) = self else { return self };
        Self::Char(c.to_lowercase().next().unwrap_or(c))
    }

    /// The key in the same place on a US keyboard, where the layout is not Latin. It is folded too.
    pub fn latin(self) -> Self {
        let Self::Char(c) = self else { return self };
        Self::Char(latin(c))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Char(c @ '!'..) | Self::Pasted(c) = self {
            return f.pad(&c.to_string());
        }
        f.pad(NAMED.iter().find(|(_, key)| key == self).map_or("", |(name, _)| name))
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
