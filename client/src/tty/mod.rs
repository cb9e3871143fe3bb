//! A terminal, whoever's it is: inputs in, and only the changed cells out.

mod decoder;
mod input;
mod pen;

use std::pin::Pin;

use escape_steering::{Ms, RoundTrips};
use futures_util::{Stream, StreamExt};
use ratatui::layout::Rect;
use tokio::io::{AsyncWrite, AsyncWriteExt};

pub use self::decoder::Decoder;
pub use self::input::Input;
use crate::canvas::Canvas;
use crate::frame::Frame;
use crate::settings::Palette;
use crate::{Depth, Ink, Key, Preset};

const MIN_SIZE: (u16, u16) = (40, 12);
/// A larger window is drawn at this size, which bounds what a visitor can make a server hold.
const MAX_SIZE: (u16, u16) = (300, 100);

/// The user has gone. Passing it up with `?` is how Ctrl-C quits from every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the terminal was closed")]
pub struct Closed;

/// A terminal to draw on and read keys from.
pub struct Tty {
    output: Pin<Box<dyn AsyncWrite + Send>>,
    inputs: Pin<Box<dyn Stream<Item = Input> + Send>>,
    depth: Depth,
    area: Rect,
    /// What the terminal shows; `None` when that is not known.
    shown: Option<Frame>,
    /// Kept, since finding the nearest of 256 colours takes longer than drawing a frame.
    palette: Option<Palette>,
    /// None are timed for a terminal on this machine.
    pub(crate) round_trips: RoundTrips,
}

impl Tty {
    /// The alternate screen, without a cursor or line wrap.
    pub const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
    /// Undoes [`Self::ENTER`].
    pub const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

    /// `size` is in columns and rows.
    pub fn new(
        output: impl AsyncWrite + Send + 'static,
        inputs: impl Stream<Item = Input> + Send + 'static,
        size: (u16, u16),
        depth: Depth,
    ) -> Self {
        Self {
            output: Box::pin(output),
            inputs: Box::pin(inputs),
            depth,
            area: area(size),
            shown: None,
            palette: None,
            round_trips: RoundTrips::default(),
        }
    }

    /// The next key, or `None` when the screen needs drawing again. Safe to cancel.
    pub async fn key(&mut self) -> Result<Option<Key>, Closed> {
        loop {
            match self.inputs.next().await {
                Some(Input::Key(key)) => return Ok(Some(key)),
                Some(Input::Resize(cols, rows)) => {
                    self.area = area((cols, rows));
                    self.shown = None;
                    return Ok(None);
                }
                Some(Input::RoundTrip(time)) => self.round_trips.add(time.as_millis() as Ms),
                Some(Input::Close) | None => return Err(Closed),
            }
        }
    }

    /// Has `paint` draw a whole frame, and sends what differs from the last.
    pub async fn draw(
        &mut self,
        preset: &Preset,
        paint: impl FnOnce(&mut Canvas),
    ) -> Result<(), Closed> {
        if self.palette.take_if(|palette| !palette.is_for(preset)).is_some() {
            self.shown = None;
        }
        let palette = self.palette.get_or_insert_with(|| Palette::new(preset, self.depth));
        let mut canvas = Canvas::new(self.area, preset, palette);
        canvas.shown = self.shown.as_ref();
        let Rect { width, height, .. } = self.area;
        let (cols, rows) = MIN_SIZE;
        if width < cols || height < rows {
            let plea =
                format!("Too small: {width}x{height}. Escape! needs {cols}x{rows}; 80x24 is best.");
            canvas.paragraph(self.area, &plea, Ink::Text);
        } else {
            paint(&mut canvas);
        }
        let frame = canvas.into_frame();
        let codes = pen::redraw(self.shown.take().as_ref(), &frame, palette.colours());
        self.output.write_all(codes.as_bytes()).await.map_err(|_| Closed)?;
        self.output.flush().await.map_err(|_| Closed)?;
        self.shown = Some(frame);
        Ok(())
    }
}

/// A terminal that does not know its size reports zeros.
fn area(size: (u16, u16)) -> Rect {
    let (cols, rows) = if size == (0, 0) { (80, 24) } else { size };
    Rect::new(0, 0, cols.min(MAX_SIZE.0), rows.min(MAX_SIZE.1))
}
