//! Themes, and what becomes of their colours on a terminal that has few or none.

use anstyle::RgbColor;
use escape_protocol::TEAMS;
use ratatui::style::{Color, Modifier, Style};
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

const INKS: usize = Ink::VARIANTS.len();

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
type Shade = (u32, u8);

struct Scheme {
    /// In the order of [`Ink`].
    inks: [Shade; INKS],
    /// None of them is a hunter's or the goal's.
    rivals: &'static [Shade],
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
const TEAM_STAND_INS: [u8; TEAMS.len()] = [12, 13, 3, 6, 5, 7, 4, 8];

impl Theme {
    fn scheme(self) -> &'static Scheme {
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
pub(crate) struct Rgb(u32);

impl Rgb {
    fn parts(self) -> RgbColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        RgbColor(red, green, blue)
    }

    fn is_light(self) -> bool {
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

/// A theme as one terminal can show it.
#[derive(Clone)]
pub(crate) struct Palette {
    inks: [Color; INKS],
    rivals: Vec<Color>,
    teams: [Color; TEAMS.len()],
    /// With one hue or none, emphasis has to do the work.
    plain: bool,
}

impl Palette {
    pub(crate) fn new(preset: &Preset, depth: Depth) -> Self {
        let depth = match (preset.theme, depth) {
            (Theme::Mono, _) | (_, Depth::None) => Depth::None,
            (Theme::Console, _) => Depth::Ansi16,
            _ => depth,
        };
        let show = |&(rgb, stand_in): &Shade| match (depth, Rgb(rgb).parts()) {
            (Depth::None, _) => Color::Reset,
            (Depth::Ansi16, _) => Color::Indexed(stand_in),
            (Depth::Ansi256, rgb) => Color::Indexed(anstyle_lossy::rgb_to_xterm(rgb).0),
            (Depth::True, RgbColor(red, green, blue)) => Color::Rgb(red, green, blue),
        };
        let light = preset.colour(Ink::Background).is_light();
        let mut inks = shades(preset, light).each_ref().map(show);
        if preset.theme == Theme::Console {
            for ink in [Ink::Background, Ink::Text, Ink::You] {
                inks[ink as usize] = Color::Reset;
            }
        }
        let team = |team: usize| {
            let [red, green, blue] = TEAMS[team].1.map(|part| if light { part / 2 } else { part });
            show(&(u32::from_be_bytes([0, red, green, blue]), TEAM_STAND_INS[team]))
        };
        let rivals = if light { LIGHT.rivals } else { preset.theme.scheme().rivals };
        let plain = depth == Depth::None || preset.theme == Theme::Retro;
        Self {
            inks,
            rivals: rivals.iter().map(show).collect(),
            teams: std::array::from_fn(team),
            plain,
        }
    }

    pub(crate) fn style(&self, ink: Ink) -> Style {
        let emphasis = match ink {
            Ink::You => Modifier::BOLD | Modifier::REVERSED,
            Ink::Goal if self.plain => Modifier::BOLD | Modifier::UNDERLINED,
            Ink::Accent | Ink::Goal | Ink::Star | Ink::Killer => Modifier::BOLD,
            Ink::Dim | Ink::Wall if self.inks[ink as usize] == Color::Reset => Modifier::DIM,
            Ink::Background | Ink::Text | Ink::Dim | Ink::Wall => Modifier::empty(),
        };
        self.on_background(self.inks[ink as usize]).add_modifier(emphasis)
    }

    pub(crate) fn rival(&self, badge: u8, team: Option<u8>) -> Style {
        let team = team.and_then(|team| self.teams.get(usize::from(team)));
        self.on_background(*team.unwrap_or(&self.rivals[usize::from(badge) % self.rivals.len()]))
    }

    fn on_background(&self, colour: Color) -> Style {
        Style::reset().fg(colour).bg(self.inks[Ink::Background as usize])
    }
}

fn shades(preset: &Preset, light: bool) -> [Shade; INKS] {
    if preset.theme != Theme::Custom {
        return preset.theme.scheme().inks;
    }
    let nearest = |ink| {
        let ansi =
            anstyle_lossy::rgb_to_ansi(preset.colour(ink).parts(), anstyle_lossy::palette::VGA);
        anstyle::Ansi256Color::from_ansi(ansi).0
    };
    // Two colours that differ may have one stand-in, and nothing may vanish into the background.
    let background = nearest(Ink::Background);
    let contrast = if light { 0 } else { 15 };
    let rescue = if background == contrast { 8 } else { contrast };
    std::array::from_fn(|index| {
        let ink = Ink::VARIANTS[index];
        let hidden = ink != Ink::Background && nearest(ink) == background;
        (preset.colour(ink).0, if hidden { rescue } else { nearest(ink) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_sixteen_colours_nothing_in_any_theme_vanishes_or_needs_more() {
        let murky = Ink::VARIANTS.iter().map(|&ink| (ink, Rgb(0x101010 + ink as u32)));
        for &theme in Theme::VARIANTS {
            let preset = Preset { theme, colours: murky.clone().collect(), ..Preset::default() };
            let Palette { inks: [background, inks @ ..], rivals, teams, .. } =
                Palette::new(&preset, Depth::Ansi16);
            for &colour in inks.iter().chain(&rivals).chain(&teams) {
                assert!(matches!(colour, Color::Reset | Color::Indexed(0..16)), "{theme}");
                assert!(colour != background || colour == Color::Reset, "{theme}");
            }
        }
    }
}
