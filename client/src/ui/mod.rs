//! The pieces that every screen is built from.

mod hints;
mod menu;
mod popup;
mod prompt;
mod sheet;

pub use ratatui::layout::Rect;
pub use ratatui::style::Style;
pub use ratatui::text::Line;

pub use self::hints::{Hint, key_bar};
pub use self::menu::{Choice, Menu};
pub use self::prompt::{Prompt, Typed};
pub use self::sheet::{Column, Sheet};
pub use crate::canvas::{Canvas, Paint, fit};
use crate::{Action, Closed, Key, Preset, Tty};

/// Shows a message until Enter, Escape or the quit key.
pub async fn tell(tty: &mut Tty, preset: &Preset, title: &str, text: &str) -> Result<(), Closed> {
    loop {
        tty.draw(preset, |canvas| canvas.dialog(title, text, "Enter goes on")).await?;
        match tty.key().await? {
            Some(Key::Enter | Key::Escape) => return Ok(()),
            Some(key) if preset.action(key) == Some(Action::Quit) => return Ok(()),
            _ => {}
        }
    }
}
