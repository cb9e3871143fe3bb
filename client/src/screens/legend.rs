//! A line that says what Blaster's figures are, in the glyphs and colours that they have on the board.

use escape_protocol::Dir;
use escape_protocol::ThingKind::{self, *};

use crate::Ink;
use crate::ui::Canvas;

const ENTRIES: [(&[ThingKind], &str); 6] = [
    (&[LargeRock, MediumRock, SmallRock], " rocks  "),
    (&[LargeGunner, SmallGunner], " gunners  "),
    (&[Shell], " their fire  "),
    (&[Shield], " shield  "),
    (&[Repair], " repair  "),
    (&[Rapid], " rapid fire "),
];

pub(super) fn draw(canvas: &mut Canvas, width: u16, y: u16) {
    let length: usize = ENTRIES.iter().map(|(kinds, label)| kinds.len() + label.len()).sum();
    let mut x = canvas.text(width.saturating_sub(length as u16 + 1) / 2, y, " ", Ink::Dim);
    for (kinds, label) in ENTRIES {
        for &kind in kinds {
            let (glyph, ink) = canvas.preset.thing(kind, Dir::E);
            x = canvas.text(x, y, &glyph.to_string(), ink);
        }
        x = canvas.text(x, y, label, Ink::Dim);
    }
}
