//! A terminal, whoever's it is: inputs in, and only the changed cells out.

use std::pin::Pin;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use futures_util::{Stream, StreamExt};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tokio::io::{AsyncWrite, AsyncWriteExt};

use crate::ui::Canvas;
use crate::{Depth, Ink, Key, Preset};

const MIN_SIZE: (u16, u16) = (40, 12);
/// A larger window is drawn at this size, which bounds what a visitor can make a server hold.
const MAX_SIZE: (u16, u16) = (300, 100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Columns and rows.
    Resize(u16, u16),
    /// Ctrl-C, a signal, or the terminal going away.
    Close,
}

impl Input {
    pub(crate) fn from_key_event(event: KeyEvent) -> Option<Self> {
        // AltGr arrives as Ctrl and Alt together, and types ordinary characters.
        let control =
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        let key = match event.code {
            _ if event.kind == KeyEventKind::Release => return None,
            KeyCode::Char('c' | 'C') if control => return Some(Self::Close),
            KeyCode::Char('j') if control => Key::Enter,
            KeyCode::Char('h') if control => Key::Backspace,
            KeyCode::Char(_) if control => return None,
            KeyCode::Char(c) => Key::Char(c),
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab => Key::Tab,
            KeyCode::Esc => Key::Escape,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Delete => Key::Delete,
            _ => return None,
        };
        Some(Self::Key(key))
    }
}

/// The user has gone. Passing it up with `?` is how Ctrl-C quits from every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the terminal was closed")]
pub struct Closed;

pub struct Tty {
    output: Pin<Box<dyn AsyncWrite + Send>>,
    inputs: Pin<Box<dyn Stream<Item = Input> + Send>>,
    depth: Depth,
    area: Rect,
    /// What the terminal shows; `None` when that is not known.
    shown: Option<Buffer>,
}

impl Tty {
    /// The alternate screen, without a cursor or line wrap.
    pub const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
    pub const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

    pub fn new(
        output: impl AsyncWrite + Send + 'static,
        inputs: impl Stream<Item = Input> + Send + 'static,
        size: (u16, u16),
        depth: Depth,
    ) -> Self {
        // `depth` has already answered NO_COLOR, and for a visitor this process's is not theirs.
        crossterm::style::force_color_output(true);
        Self {
            output: Box::pin(output),
            inputs: Box::pin(inputs),
            depth,
            area: area(size),
            shown: None,
        }
    }

    /// The next key, or `None` when the screen needs drawing again. Safe to cancel.
    pub async fn key(&mut self) -> Result<Option<Key>, Closed> {
        match self.inputs.next().await {
            Some(Input::Key(key)) => Ok(Some(key)),
            Some(Input::Resize(cols, rows)) => {
                (self.area, self.shown) = (area((cols, rows)), None);
                Ok(None)
            }
            Some(Input::Close) | None => Err(Closed),
        }
    }

    pub async fn draw(
        &mut self,
        preset: &Preset,
        paint: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        let mut canvas = Canvas::new(self.area, preset, self.depth);
        if self.area.width < MIN_SIZE.0 || self.area.height < MIN_SIZE.1 {
            let (Rect { width, height, .. }, (cols, rows)) = (self.area, MIN_SIZE);
            let plea =
                format!("Too small: {width}x{height}. Escape! needs {cols}x{rows}; 80x24 is best.");
            canvas.paragraph(self.area, &plea, Ink::Text);
        } else {
            paint(&mut canvas);
        }

        let (frame, mut bytes) = (canvas.into_buffer(), Vec::new());
        let shown = self.shown.take().unwrap_or_else(|| {
            bytes.extend(b"\x1b[0m\x1b[2J");
            Buffer::empty(self.area)
        });
        let changes = shown.diff(&frame);
        if !changes.is_empty() {
            // Terminals that know these brackets show the frame whole, without tearing.
            bytes.extend(b"\x1b[?2026h");
            CrosstermBackend::new(&mut bytes).draw(changes.into_iter()).map_err(|_| Closed)?;
            bytes.extend(b"\x1b[?2026l");
        }
        self.output.write_all(&bytes).await.and(self.output.flush().await).map_err(|_| Closed)?;
        self.shown = Some(frame);
        Ok(())
    }
}

/// A terminal that does not know its size reports zeros.
fn area(size: (u16, u16)) -> Rect {
    let (cols, rows) = if size == (0, 0) { (80, 24) } else { size };
    Rect::new(0, 0, cols.min(MAX_SIZE.0), rows.min(MAX_SIZE.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_no_input_and_ctrl_c_closes_even_with_caps_lock() {
        let event = |code, modifiers, kind| {
            Input::from_key_event(KeyEvent::new_with_kind(code, modifiers, kind))
        };
        let (w, none) = (KeyCode::Char('w'), KeyModifiers::NONE);
        assert_eq!(event(w, none, KeyEventKind::Release), None);
        assert_eq!(event(w, none, KeyEventKind::Repeat), Some(Input::Key(Key::Char('w'))));
        assert_eq!(
            event(KeyCode::Char('C'), KeyModifiers::CONTROL, KeyEventKind::Press),
            Some(Input::Close)
        );
    }
}
