//! What each figure looks like.

use escape_protocol::{Dir, Name};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;

use super::Preset;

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
}

impl Piece {
    /// Each piece with its label, its ASCII glyph and its symbol.
    pub(crate) const TABLE: &[(Self, &str, char, char)] = &[
        (Self::You, "you", 'P', '☻'),
        (Self::Goal, "goal", 'X', '◎'),
        (Self::Wall, "wall", '#', '▒'),
        (Self::Star, "star", '*', '★'),
        (Self::Killer, "killer", 'K', '☠'),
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
