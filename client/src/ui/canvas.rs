//! One frame being drawn. Everything is clipped, and text stays text.

use escape_protocol::{Profile, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::settings::{GlyphSet, Palette};
use crate::{Depth, Ink, Preset};

/// An [`Ink`], or a finished [`Style`].
pub trait Paint: Copy {
    fn on(self, canvas: &Canvas) -> Style;
}

impl Paint for Ink {
    fn on(self, canvas: &Canvas) -> Style {
        canvas.palette.style(self)
    }
}

impl Paint for Style {
    fn on(self, _: &Canvas) -> Style {
        self
    }
}

pub struct Canvas<'a> {
    pub preset: &'a Preset,
    buffer: Buffer,
    palette: Palette,
}

impl<'a> Canvas<'a> {
    pub fn new(area: Rect, preset: &'a Preset, depth: Depth) -> Self {
        let mut canvas =
            Self { preset, buffer: Buffer::empty(area), palette: Palette::new(preset, depth) };
        canvas.buffer.set_style(area, Ink::Text.on(&canvas));
        canvas
    }

    pub(crate) fn into_buffer(self) -> Buffer {
        self.buffer
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Between the title line and the line of keys.
    pub fn body(&self) -> Rect {
        Rect { y: 1, height: self.area().height.saturating_sub(2), ..self.area() }
    }

    pub fn highlight(&self, paint: impl Paint) -> Style {
        paint.on(self).add_modifier(Modifier::REVERSED)
    }

    pub fn rival(&self, profile: &Profile) -> Style {
        self.palette.rival(profile.badge.0, profile.team)
    }

    pub fn team(&self, team: u8) -> Style {
        self.palette.rival(0, Some(team))
    }

    /// A glyph that is not one column wide becomes a dot, so that no board can shear the screen.
    pub fn put(&mut self, x: u16, y: u16, glyph: char, paint: impl Paint) {
        let style = paint.on(self);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(if glyph.width() == Some(1) { glyph } else { '.' }).set_style(style);
        }
    }

    /// Gives the column after the text.
    pub fn text(&mut self, x: u16, y: u16, text: &str, paint: impl Paint) -> u16 {
        if !self.area().contains((x, y).into()) {
            return x;
        }
        let (style, plain) =
            (paint.on(self), text.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
        let cleaned = (!plain).then(|| Text::from(text));
        self.buffer.set_stringn(x, y, cleaned.as_deref().unwrap_or(text), usize::MAX, style).0
    }

    pub fn centred(&mut self, y: u16, text: &str, paint: impl Paint) {
        self.text(self.area().width.saturating_sub(text.width() as u16) / 2, y, text, paint);
    }

    /// Wraps within `area`; gives the row after the text.
    pub fn paragraph(&mut self, area: Rect, text: &str, paint: impl Paint) -> u16 {
        let lines = textwrap::wrap(text, usize::from(area.width));
        (area.y..area.bottom())
            .zip(&lines)
            .for_each(|(y, line)| _ = self.text(area.x, y, line, paint));
        area.y + (lines.len() as u16).min(area.height)
    }

    pub fn clear(&mut self, area: Rect) {
        area.positions().for_each(|at| self.put(at.x, at.y, ' ', Ink::Text));
    }

    /// The top line. `right` wins where the two would meet.
    pub fn title(&mut self, left: &str, right: &str) {
        let width = self.area().width;
        let split = width.saturating_sub(right.width() as u16 + 1);
        self.text(1, 0, &fit(left, usize::from(split.saturating_sub(2))), Ink::Accent);
        self.text(split, 0, right, Ink::Text);
    }

    /// The bottom line.
    pub fn footer(&mut self, text: &str, paint: impl Paint) {
        let Rect { width, height, .. } = self.area();
        self.clear(Rect::new(0, height.saturating_sub(1), width, 1));
        self.text(1, height.saturating_sub(1), text, paint);
    }

    /// At the end of the bottom line, if nothing is there.
    pub(crate) fn corner(&mut self, text: &str, paint: impl Paint) {
        let Rect { width, height, .. } = self.area();
        let (x, y) = (width.saturating_sub(text.width() as u16 + 1), height - 1);
        if (x.saturating_sub(1)..width).all(|x| self.buffer[(x, y)].symbol() == " ") {
            self.text(x, y, text, paint);
        }
    }

    /// An empty box; gives the space inside it.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let ascii = self.preset.glyphs == GlyphSet::Ascii;
        let edges =
            if ascii { ["+-+", "| |", "+-+"] } else { ["╭─╮", "│ │", "╰─╯"] };
        let part = |at: u16, start: u16, end: u16| {
            if at == start { 0 } else { 1 + usize::from(at + 1 == end) }
        };
        for at in area.positions() {
            let edge = edges[part(at.y, area.y, area.bottom())];
            let glyph = edge.chars().nth(part(at.x, area.x, area.right())).unwrap_or(' ');
            self.put(at.x, at.y, glyph, if glyph == ' ' { Ink::Text } else { Ink::Dim });
        }
        if !title.is_empty() {
            self.text(area.x + 2, area.y, &format!(" {title} "), Ink::Accent);
        }
        area.inner(ratatui::layout::Margin::new(2, 1))
    }

    /// A box in the middle with room for `width` × `height`.
    pub fn window(&mut self, title: &str, width: u16, height: u16) -> Rect {
        let area = self.area();
        let (width, height) = ((width + 4).min(area.width), (height + 2).min(area.height));
        self.frame(
            Rect::new((area.width - width) / 2, (area.height - height) / 2, width, height),
            title,
        )
    }

    pub fn dialog(&mut self, title: &str, text: &str, keys: &str) {
        let widest =
            text.lines().chain([keys]).map(str::width).max().unwrap_or(0).max(title.width() + 2);
        let width = widest.clamp(24, 60).min(usize::from(self.area().width.saturating_sub(4)));
        let height = textwrap::wrap(text, width).len() as u16 + if keys.is_empty() { 0 } else { 2 };
        let inside = self.window(title, width as u16, height);
        self.paragraph(inside, text, Ink::Text);
        self.text(inside.x, inside.bottom().saturating_sub(1), keys, Ink::Dim);
    }
}

/// `text` cut or padded to exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted: String = text.chars().take(4 * width).collect();
    while fitted.width() > width {
        fitted.pop();
    }
    let padding = width - fitted.width();
    fitted + &" ".repeat(padding)
}
