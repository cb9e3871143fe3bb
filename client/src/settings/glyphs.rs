//! What each figure looks like.

use escape_protocol::{Dir, Name, ThingKind};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use unicode_width::UnicodeWidthChar;

use super::{Ink, Preset, SettingError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GlyphSet {
    #[strum(to_string = "plain ASCII")]
    Ascii,
    /// Walls are drawn as lines.
    #[strum(to_string = "line-drawn")]
    Lines,
    #[strum(to_string = "symbols")]
    Symbols,
}

/// Something on the board that has a glyph.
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
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Piece {
    You,
    Goal,
    Wall,
    Star,
    Killer,
    Checkpoint,
    Key,
    Decoy,
    Bolt,
    Shell,
    #[strum(to_string = "big rock")]
    LargeRock,
    #[strum(to_string = "mid rock")]
    MediumRock,
    #[strum(to_string = "small rock")]
    SmallRock,
    #[strum(to_string = "big gunner")]
    LargeGunner,
    #[strum(to_string = "aimer")]
    SmallGunner,
    Shield,
    Repair,
    #[strum(to_string = "rapid fire")]
    Rapid,
    Boar,
    Queen,
    Monolith,
}

impl Piece {
    /// Its ASCII glyph, and its symbol.
    fn glyphs(self) -> (char, char) {
        match self {
            Self::You => ('P', '☻'),
            Self::Goal => ('X', '◎'),
            Self::Wall => ('#', '▒'),
            Self::Star => ('*', '★'),
            Self::Killer => ('K', '☠'),
            Self::Checkpoint => ('.', '·'),
            Self::Key => ('$', '$'),
            Self::Decoy => ('%', '☺'),
            Self::Bolt => ('-', '•'),
            Self::Shell => ('~', '∘'),
            Self::LargeRock => ('@', '■'),
            Self::MediumRock => ('O', '●'),
            Self::SmallRock => (':', '▪'),
            Self::LargeGunner => ('&', '▲'),
            Self::SmallGunner => ('!', '▴'),
            Self::Shield => ('=', '◊'),
            Self::Repair => ('+', '♥'),
            Self::Rapid => ('/', '»'),
            Self::Boar => ('B', '♞'),
            Self::Queen => ('Q', '♛'),
            Self::Monolith => ('M', '♜'),
        }
    }
}

/// One visible character, one column wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Glyph(char);

impl TryFrom<String> for Glyph {
    type Error = SettingError;

    fn try_from(text: String) -> Result<Self, SettingError> {
        let glyph = text.parse::<Name>().ok().and_then(|visible| visible.parse::<char>().ok());
        let glyph = glyph.filter(|glyph| glyph.width() == Some(1));
        glyph.map(Self).ok_or(SettingError::Glyph(text))
    }
}

impl Preset {
    pub(crate) fn glyph(&self, piece: Piece) -> char {
        let (ascii, symbol) = piece.glyphs();
        let usual = if self.glyphs == GlyphSet::Symbols { symbol } else { ascii };
        self.own_glyphs.get(&piece).map_or(usual, |glyph| glyph.0)
    }

    /// How one of Blaster's things is drawn. Whatever hurts has a hunter's colour.
    pub fn thing(&self, kind: ThingKind, dir: Dir) -> (char, Ink) {
        let (piece, ink) = match kind {
            ThingKind::Bolt => (Piece::Bolt, Ink::Accent),
            ThingKind::Shell => (Piece::Shell, Ink::Killer),
            ThingKind::LargeRock => (Piece::LargeRock, Ink::Star),
            ThingKind::MediumRock => (Piece::MediumRock, Ink::Star),
            ThingKind::SmallRock => (Piece::SmallRock, Ink::Star),
            ThingKind::LargeGunner => (Piece::LargeGunner, Ink::Killer),
            ThingKind::SmallGunner => (Piece::SmallGunner, Ink::Killer),
            ThingKind::Shield => (Piece::Shield, Ink::Goal),
            ThingKind::Repair => (Piece::Repair, Ink::Goal),
            ThingKind::Rapid => (Piece::Rapid, Ink::Goal),
            ThingKind::Boar => (Piece::Boar, Ink::Killer),
            ThingKind::Queen => (Piece::Queen, Ink::Killer),
            ThingKind::Monolith => (Piece::Monolith, Ink::Killer),
        };
        let upright =
            piece == Piece::Bolt && self.glyph(piece) == '-' && matches!(dir, Dir::N | Dir::S);
        (if upright { '|' } else { self.glyph(piece) }, ink)
    }

    pub(crate) fn arrow(&self, dir: Dir) -> char {
        let arrows = match self.glyphs {
            GlyphSet::Ascii => ['^', '>', 'v', '<'],
            GlyphSet::Lines | GlyphSet::Symbols => ['↑', '→', '↓', '←'],
        };
        arrows[dir as usize]
    }

    /// `None` if walls are drawn as lines.
    pub(crate) fn solid_wall(&self) -> Option<char> {
        let is_solid = self.glyphs != GlyphSet::Lines || self.own_glyphs.contains_key(&Piece::Wall);
        is_solid.then(|| self.glyph(Piece::Wall))
    }

    /// `joins` tells whether the wall's outline goes on in a direction.
    pub(crate) fn wall_line(joins: impl Fn(Dir) -> bool) -> char {
        const LINES: [char; 16] =
            ['▒', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
        LINES[Dir::ALL
            .into_iter()
            .filter(|&dir| joins(dir))
            .map(|dir| 1 << dir as usize)
            .sum::<usize>()]
    }
}
