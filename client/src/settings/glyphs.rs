//! What each figure looks like.

use escape_protocol::{Dir, Name, ThingKind};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::{Ink, Preset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GlyphSet {
    Ascii,
    /// Walls are drawn as lines.
    Lines,
    Symbols,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Piece {
    You,
    Goal,
    Wall,
    Star,
    Killer,
    Bolt,
    Shell,
    LargeRock,
    MediumRock,
    SmallRock,
    LargeGunner,
    SmallGunner,
    Shield,
    Repair,
    Rapid,
    Boar,
    Queen,
    Monolith,
}

impl Piece {
    /// Each piece with its label, its ASCII glyph and its symbol.
    pub(crate) const TABLE: &[(Self, &str, char, char)] = &[
        (Self::You, "you", 'P', '☻'),
        (Self::Goal, "goal", 'X', '◎'),
        (Self::Wall, "wall", '#', '▒'),
        (Self::Star, "star", '*', '★'),
        (Self::Killer, "killer", 'K', '☠'),
        (Self::Bolt, "bolt", '-', '•'),
        (Self::Shell, "shell", '~', '∘'),
        (Self::LargeRock, "big rock", '@', '■'),
        (Self::MediumRock, "mid rock", 'O', '●'),
        (Self::SmallRock, "small rock", ':', '▪'),
        (Self::LargeGunner, "big gunner", '&', '▲'),
        (Self::SmallGunner, "aimer", '!', '▴'),
        (Self::Shield, "shield", '=', '◊'),
        (Self::Repair, "repair", '+', '♥'),
        (Self::Rapid, "rapid fire", '/', '»'),
        (Self::Boar, "Boar", 'B', '♞'),
        (Self::Queen, "Queen", 'Q', '♛'),
        (Self::Monolith, "Monolith", 'M', '♜'),
    ];
}

/// One visible character, one column wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Glyph(char);

impl TryFrom<String> for Glyph {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let glyph = text.parse::<Name>().ok().and_then(|visible| visible.parse::<char>().ok());
        let glyph = glyph.filter(|glyph| glyph.width() == Some(1));
        glyph
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not one character of width 1; choose a narrow one"))
    }
}

impl Preset {
    pub(crate) fn glyph(&self, piece: Piece) -> char {
        let (_, _, ascii, symbol) = Piece::TABLE[piece as usize];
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
        (if self.glyphs == GlyphSet::Ascii {
            ['^', '>', 'v', '<']
        } else {
            ['↑', '→', '↓', '←']
        })[dir as usize]
    }

    /// `joins` tells whether the wall's outline goes on in a direction.
    pub(crate) fn wall(&self, joins: impl Fn(Dir) -> bool) -> char {
        const LINES: [char; 16] =
            ['▒', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
        if self.glyphs != GlyphSet::Lines || self.own_glyphs.contains_key(&Piece::Wall) {
            return self.glyph(Piece::Wall);
        }
        LINES[Dir::ALL
            .into_iter()
            .filter(|&dir| joins(dir))
            .map(|dir| 1 << dir as usize)
            .sum::<usize>()]
    }
}
