//! What becomes of a theme's colours on one terminal, which may have few or none.

use std::collections::BTreeMap;

use anstyle::RgbColor;
use escape_protocol::TEAMS;
use ratatui::style::{Color, Modifier, Style};
use strum::VariantArray;

use super::theme::{INKS, Shade};
use super::{Depth, Ink, Preset, Rgb, Theme};

const TEAM_STAND_INS: [u8; TEAMS.len()] = [12, 13, 3, 6, 5, 7, 4, 8];
const FIRST_RIVAL: usize = INKS + TEAMS.len();

/// A place in a palette's colours. A [`Style`] carries it as [`Color::Indexed`], so that a cell
/// needs only a byte for a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub(crate) u8);

impl Slot {
    /// The terminal's own colour.
    pub(crate) const NONE: Self = Self(u8::MAX);

    pub(crate) fn colour(self, colours: &[Color]) -> Color {
        colours.get(usize::from(self.0)).copied().unwrap_or(Color::Reset)
    }
}

impl From<Color> for Slot {
    fn from(colour: Color) -> Self {
        if let Color::Indexed(slot) = colour { Self(slot) } else { Self::NONE }
    }
}

/// A theme as one terminal can show it.
pub(crate) struct Palette {
    theme: Theme,
    own_colours: BTreeMap<Ink, Rgb>,
    /// The inks', then the teams', then the rivals'.
    colours: Vec<Color>,
    styles: [Style; INKS],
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
        let rivals = if light { Theme::Light } else { preset.theme }.scheme().rivals;
        // With one hue or none, emphasis has to do the work.
        let plain = depth == Depth::None || preset.theme == Theme::Retro;
        let mut colours = Vec::from(inks);
        colours.extend((0..TEAMS.len()).map(team).chain(rivals.iter().map(show)));
        let styles = std::array::from_fn(|ink| style_of(Ink::VARIANTS[ink], &colours, plain));
        Self { theme: preset.theme, own_colours: preset.colours.clone(), colours, styles }
    }

    /// One for each [`Slot`].
    pub(crate) fn colours(&self) -> &[Color] {
        &self.colours
    }

    pub(crate) fn is_for(&self, preset: &Preset) -> bool {
        self.theme == preset.theme && self.own_colours == preset.colours
    }

    pub(crate) fn style(&self, ink: Ink) -> Style {
        self.styles[ink as usize]
    }

    pub(crate) fn rival(&self, badge: u8, team: Option<u8>) -> Style {
        let slot = match team.map(usize::from).filter(|&team| team < TEAMS.len()) {
            Some(team) => INKS + team,
            None => FIRST_RIVAL + usize::from(badge) % (self.colours.len() - FIRST_RIVAL),
        };
        self.style(Ink::Background).fg(in_slot(slot, &self.colours))
    }
}

/// The terminal's own colour needs no slot, so a blank cell in it is no change to a clear screen.
fn in_slot(slot: usize, colours: &[Color]) -> Color {
    if colours[slot] == Color::Reset { Color::Reset } else { Color::Indexed(slot as u8) }
}

fn style_of(ink: Ink, colours: &[Color], is_plain: bool) -> Style {
    let [colour, background] = [ink, Ink::Background].map(|ink| in_slot(ink as usize, colours));
    let emphasis = match ink {
        Ink::You => Modifier::BOLD | Modifier::REVERSED,
        Ink::Goal if is_plain => Modifier::BOLD | Modifier::UNDERLINED,
        Ink::Accent | Ink::Goal | Ink::Star | Ink::Killer => Modifier::BOLD,
        Ink::Dim | Ink::Wall if colour == Color::Reset => Modifier::DIM,
        Ink::Background | Ink::Text | Ink::Dim | Ink::Wall => Modifier::empty(),
    };
    Style::reset().fg(colour).bg(background).add_modifier(emphasis)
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
            let palette = Palette::new(&preset, Depth::Ansi16);
            let (&background, others) = palette.colours.split_first().unwrap();
            for &colour in others {
                assert!(matches!(colour, Color::Reset | Color::Indexed(0..16)), "{theme}");
                assert!(colour != background || colour == Color::Reset, "{theme}");
            }
        }
    }
}
