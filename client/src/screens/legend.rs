//! The legend, in the glyphs and colours that things have on the board.

use escape_protocol::{Dir, ThingKind};
use escape_view::{LegendEntry, Symbol};

use super::joined;
use crate::Ink;
use crate::settings::Piece;
use crate::ui::{Canvas, Line, Paint, Style};

/// The entries in as many lines of `width` as they need.
pub(super) fn lines(canvas: &Canvas, legend: &[LegendEntry], width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in legend {
        let label = canvas.line(format!(" {}  ", entry.label), Ink::Dim);
        let entry = joined([picture(canvas, entry.symbol), label]);
        match lines.last_mut() {
            Some(line) if line.width() + entry.width() <= usize::from(width) => line.extend(entry),
            _ => lines.push(entry),
        }
    }
    lines
}

/// A portal is drawn with the mark that its board gives it.
pub(super) fn portal_style(canvas: &Canvas) -> Style {
    canvas.highlight(Ink::Wall).bold()
}

/// The X's colour without its emphasis.
pub(super) fn checkpoint_style(canvas: &Canvas) -> Style {
    Ink::Goal.on(canvas).not_bold().not_underlined()
}

fn picture(canvas: &Canvas, symbol: Symbol) -> Line<'static> {
    let piece = |piece, ink: Ink| canvas.line(canvas.preset.glyph(piece), ink.on(canvas));
    let things = |kinds: &[ThingKind]| {
        let pictures = kinds.iter().map(|&kind| canvas.preset.thing(kind, Dir::E));
        joined(pictures.map(|(glyph, ink)| canvas.line(glyph, ink)))
    };
    match symbol {
        Symbol::You => piece(Piece::You, Ink::You),
        Symbol::Goal => piece(Piece::Goal, Ink::Goal),
        Symbol::Star => piece(Piece::Star, Ink::Star),
        Symbol::Killer => piece(Piece::Killer, Ink::Killer),
        Symbol::Portal => canvas.line("1", portal_style(canvas)),
        Symbol::Checkpoint => {
            canvas.line(canvas.preset.glyph(Piece::Checkpoint), checkpoint_style(canvas))
        }
        Symbol::Key => canvas.line(canvas.preset.glyph(Piece::Key), canvas.highlight(Ink::Goal)),
        Symbol::Decoy => piece(Piece::Decoy, Ink::Accent),
        Symbol::Rock => {
            things(&[ThingKind::LargeRock, ThingKind::MediumRock, ThingKind::SmallRock])
        }
        Symbol::Gunner => things(&[ThingKind::LargeGunner, ThingKind::SmallGunner]),
        Symbol::Shell => things(&[ThingKind::Shell]),
        Symbol::Shield => things(&[ThingKind::Shield]),
        Symbol::Repair => things(&[ThingKind::Repair]),
        Symbol::Rapid => things(&[ThingKind::Rapid]),
    }
}
