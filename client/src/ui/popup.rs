//! Boxes that open over a screen.

use ratatui::layout::Constraint;
use ratatui::symbols::border;
use ratatui::widgets::{Block, Padding};
use unicode_width::UnicodeWidthStr;

use super::{Canvas, Paint, Rect, fit};
use crate::Ink;
use crate::settings::GlyphSet;

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};
/// The columns that a box's border and padding take.
pub(super) const MARGINS: u16 = 4;

impl Canvas<'_> {
    /// An empty box; gives the space inside it.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let is_ascii = self.preset.glyphs == GlyphSet::Ascii;
        let block = Block::bordered()
            .border_set(if is_ascii { ASCII_BORDER } else { border::ROUNDED })
            .border_style(Ink::Dim.on(self))
            .padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.clear(area);
        self.render(block, area);
        if !title.is_empty() {
            let title = format!(" {title} ");
            let title = fit(&title, title.width().min(inside.width.into()));
            self.text(inside.x, area.y, &title, Ink::Accent);
        }
        inside
    }

    /// A box in the middle with room for `width` × `height`.
    pub fn window(&mut self, title: &str, width: u16, height: u16) -> Rect {
        let width = Constraint::Length(width.saturating_add(MARGINS));
        let height = Constraint::Length(height.saturating_add(2));
        self.frame(self.area().centered(width, height), title)
    }

    /// A message in a box in the middle, with a line of `keys` under it unless that is empty.
    pub fn dialog(&mut self, title: &str, text: &str, keys: &str) {
        let lines = text.lines().chain([keys]);
        let widest = lines.map(str::width).fold(title.width() + 2, usize::max);
        let most = usize::from(self.area().width.saturating_sub(MARGINS));
        let width = widest.clamp(24, 60).min(most);
        let height = textwrap::wrap(text, width).len() as u16 + if keys.is_empty() { 0 } else { 2 };
        let inside = self.window(title, width as u16, height);
        self.paragraph(inside, text, Ink::Text);
        self.text(inside.x, inside.bottom().saturating_sub(1), keys, Ink::Dim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Palette;
    use crate::{Depth, Preset};

    #[test]
    fn neither_a_long_title_nor_a_wide_letter_breaks_a_border() {
        let preset = Preset::default();
        let palette = Palette::new(&preset, Depth::None);
        let mut canvas = Canvas::new(Rect::new(0, 0, 20, 3), &preset, &palette);
        canvas.text(0, 1, "李小龙", Ink::Text);
        canvas.frame(Rect::new(3, 0, 10, 3), "A title that is too long");

        let frame = canvas.into_frame();
        let row = |y| {
            let mut row = String::new();
            for x in 0..14 {
                frame.push_symbol(x, y, &mut row);
            }
            row
        };
        assert_eq!(row(0), "   +- A tit-+ ");
        assert_eq!(row(1), "李  |        | ");
    }
}
