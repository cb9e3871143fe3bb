//! One frame being drawn. Everything is clipped, and text stays text.

use escape_protocol::{Player, Text};
use escape_view::Tone;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::frame::{Cell, Frame, is_plain};
use crate::settings::Palette;
use crate::{Ink, Preset};

/// An [`Ink`], a [`Tone`], or a finished [`Style`].
pub trait Paint: Copy {
    /// The style that it has in this canvas's theme.
    fn on(self, canvas: &Canvas) -> Style;
}

impl Paint for Ink {
    fn on(self, canvas: &Canvas) -> Style {
        canvas.palette.style(self)
    }
}

impl Paint for Tone {
    fn on(self, canvas: &Canvas) -> Style {
        canvas.palette.style(match self {
            Self::Plain => Ink::Text,
            Self::Quiet => Ink::Dim,
            Self::Notable => Ink::Accent,
            Self::Good => Ink::Goal,
            Self::Bad => Ink::Killer,
        })
    }
}

impl Paint for Style {
    fn on(self, _: &Canvas) -> Style {
        self
    }
}

/// The cells of one frame, in one theme.
pub struct Canvas<'a> {
    /// The looks and controls in force.
    pub preset: &'a Preset,
    frame: Frame,
    palette: &'a Palette,
    /// What the terminal shows, if that is known.
    pub(crate) shown: Option<&'a Frame>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(area: Rect, preset: &'a Preset, palette: &'a Palette) -> Self {
        Self { preset, frame: Frame::new(area, palette.style(Ink::Text)), palette, shown: None }
    }

    pub(crate) fn into_frame(self) -> Frame {
        self.frame
    }

    /// In place of drawing anything but `area` again. `false` if there is no frame to keep.
    pub(crate) fn keep_all_but(&mut self, area: Rect) -> bool {
        self.shown.inspect(|shown| self.frame.copy_around(area, shown)).is_some()
    }

    /// The whole screen.
    pub fn area(&self) -> Rect {
        self.frame.area()
    }

    /// Between the title line and the line of keys.
    pub fn body(&self) -> Rect {
        Rect { y: 1, height: self.area().height.saturating_sub(2), ..self.area() }
    }

    /// `paint` in reverse video.
    pub fn highlight(&self, paint: impl Paint) -> Style {
        paint.on(self).add_modifier(Modifier::REVERSED)
    }

    /// The colour of another player.
    pub fn rival(&self, player: &Player) -> Style {
        self.palette.rival(player.badge.0, player.team)
    }

    /// The colour of a team.
    pub fn team(&self, team: u8) -> Style {
        self.palette.rival(0, Some(team))
    }

    /// A glyph that is not one column wide becomes a dot, so that no board can shear the screen.
    pub fn put(&mut self, x: u16, y: u16, glyph: char, paint: impl Paint) {
        let style = paint.on(self);
        self.frame.put(x, y, if glyph.width() == Some(1) { glyph } else { '.' }, style);
    }

    /// Gives the column after the text.
    pub fn text(&mut self, x: u16, y: u16, text: &str, paint: impl Paint) -> u16 {
        let line = self.line(text, paint);
        self.write(x, y, &line)
    }

    /// Text in a colour, made safe, to be put in a [`Sheet`](super::Sheet) or joined to other text.
    pub fn line(&self, text: impl Into<String>, paint: impl Paint) -> Line<'static> {
        let text = text.into();
        let text = if is_plain(&text) { text } else { Text::from(text).to_string() };
        Span::styled(text, paint.on(self)).into()
    }

    /// Gives the column after the line.
    pub fn write(&mut self, x: u16, y: u16, line: &Line) -> u16 {
        if !self.area().contains((x, y).into()) {
            return x;
        }
        self.frame.write(x, y, line)
    }

    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        self.frame.render(widget, area);
    }

    /// Text in the middle of row `y`.
    pub fn centred(&mut self, y: u16, text: &str, paint: impl Paint) {
        self.text(self.area().width.saturating_sub(text.width() as u16) / 2, y, text, paint);
    }

    /// Wraps within `area`; gives the row after the text.
    pub fn paragraph(&mut self, area: Rect, text: &str, paint: impl Paint) -> u16 {
        let lines = textwrap::wrap(text, usize::from(area.width));
        for (y, line) in (area.y..area.bottom()).zip(&lines) {
            self.text(area.x, y, line, paint);
        }
        area.y + (lines.len() as u16).min(area.height)
    }

    /// Blanks `area`.
    pub fn clear(&mut self, area: Rect) {
        for at in area.positions() {
            self.put(at.x, at.y, ' ', Ink::Text);
        }
    }

    /// The top line. `right` wins where the two would meet.
    pub fn title(&mut self, left: &str, right: &str) {
        self.title_with(left, &self.line(right, Ink::Text));
    }

    pub(crate) fn title_with(&mut self, left: &str, right: &Line) {
        let split = self.area().width.saturating_sub(right.width() as u16 + 1);
        self.text(1, 0, &fit(left, usize::from(split.saturating_sub(2))), Ink::Accent);
        self.write(split, 0, right);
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
        let left = width.saturating_sub(text.width() as u16 + 1);
        let y = height - 1;
        if (left.saturating_sub(1)..width)
            .all(|x| self.frame.cell(x, y).is_some_and(Cell::is_blank))
        {
            self.text(left, y, text, paint);
        }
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
