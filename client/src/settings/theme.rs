//! Themes and their colours.

use anstyle::RgbColor;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Preset, SettingError};

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Only bold, underline and reverse video.
    None,
    /// The sixteen that every colour terminal has.
    Ansi16,
    /// The 256 of xterm.
    Ansi256,
    /// Any.
    True,
}

impl Depth {
    /// From a terminal's environment variables.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let has = |name, part| {
            variable(name).is_some_and(|value| !value.is_empty() && value.contains(part))
        };
        if has("NO_COLOR", "") || has("TERM", "dumb") {
            Self::None
        } else if has("COLORTERM", "truecolor")
            || has("COLORTERM", "24bit")
            || has("WT_SESSION", "")
        {
            Self::True
        } else if has("TERM", "256") {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }
}

/// What a colour is for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ink {
    /// Behind everything.
    Background,
    /// Ordinary words.
    Text,
    /// What can be overlooked.
    Dim,
    /// Titles, and what asks for attention.
    Accent,
    /// Walls and portals.
    Wall,
    /// The X, and whatever is good.
    Goal,
    /// The player's own figure.
    You,
    /// Stars and rocks.
    Star,
    /// Killers, and whatever is bad.
    Killer,
}

pub(super) const INKS: usize = Ink::VARIANTS.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Theme {
    Dark,
    Light,
    /// The terminal's own background and sixteen colours.
    Console,
    #[serde(alias = "retro green")]
    #[strum(to_string = "retro green")]
    Retro,
    Mono,
    #[serde(alias = "color-blind")]
    ColourBlind,
    Custom,
}

/// A colour, and which of the sixteen stands in for it.
pub(super) type Shade = (u32, u8);

pub(super) struct Scheme {
    /// In the order of [`Ink`].
    pub(super) inks: [Shade; INKS],
    /// None of them is a hunter's or the goal's.
    pub(super) rivals: &'static [Shade],
}

#[rustfmt::skip]
const DARK: Scheme = Scheme {
    inks: [(0x12141c, 0), (0xd8dce8, 7), (0x7c849c, 8), (0x6cc8ff, 14), (0x56628a, 12),
           (0x50fa7b, 10), (0xffffff, 15), (0xffd84a, 11), (0xff5560, 9)],
    rivals: &[(0x5fd7ff, 14), (0xff9be0, 13), (0x9fb0ff, 12), (0x4fd6c8, 6), (0xc79bff, 5)],
};
#[rustfmt::skip]
const LIGHT: Scheme = Scheme {
    inks: [(0xfaf7f0, 15), (0x24262e, 0), (0x757068, 8), (0x0b5fb0, 4), (0x8a8478, 8),
           (0x0a7a2c, 2), (0x000000, 0), (0xb85c00, 1), (0xd00020, 1)],
    rivals: &[(0x0b5fb0, 4), (0xa0209a, 5), (0x00787e, 6), (0x5a3fc0, 12)],
};
#[rustfmt::skip]
const RETRO: Scheme = Scheme {
    inks: [(0x0f380f, 0), (0x9bbc0f, 10), (0x8bac0f, 2), (0x9bbc0f, 10), (0x306230, 2),
           (0x9bbc0f, 10), (0x9bbc0f, 10), (0x9bbc0f, 10), (0x9bbc0f, 10)],
    rivals: &[(0x8bac0f, 2)],
};
/// Okabe and Ito's colours: hunters are warm, the rest cool, and nothing rests on red or green.
#[rustfmt::skip]
const COLOUR_BLIND: Scheme = Scheme {
    inks: [(0x101010, 0), (0xeeeeee, 7), (0x909090, 8), (0x56b4e9, 14), (0x707070, 8),
           (0x56b4e9, 14), (0xffffff, 15), (0xf0e442, 11), (0xe69f00, 3)],
    rivals: &[(0x3d96dc, 12), (0xcc79a7, 13), (0xbbbbbb, 7)],
};

impl Theme {
    pub(super) fn scheme(self) -> &'static Scheme {
        match self {
            Self::Light => &LIGHT,
            Self::Retro => &RETRO,
            Self::ColourBlind => &COLOUR_BLIND,
            Self::Dark | Self::Console | Self::Mono | Self::Custom => &DARK,
        }
    }
}

/// `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Rgb(pub(super) u32);

impl Rgb {
    pub(super) fn parts(self) -> RgbColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        RgbColor(red, green, blue)
    }

    pub(super) fn is_light(self) -> bool {
        let RgbColor(red, green, blue) = self.parts();
        2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1400
    }
}

impl From<Rgb> for String {
    fn from(rgb: Rgb) -> Self {
        format!("#{:06X}", rgb.0)
    }
}

impl TryFrom<String> for Rgb {
    type Error = SettingError;

    fn try_from(text: String) -> Result<Self, SettingError> {
        let digits = text.trim().trim_start_matches('#');
        let six = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| six);
        rgb.map(Self).ok_or(SettingError::Colour(text))
    }
}

impl Preset {
    pub(crate) fn colour(&self, ink: Ink) -> Rgb {
        let own = self.colours.get(&ink).filter(|_| self.theme == Theme::Custom);
        own.copied().unwrap_or(Rgb(self.theme.scheme().inks[ink as usize].0))
    }
}
