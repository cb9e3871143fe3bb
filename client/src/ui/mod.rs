//! The pieces that every screen is built from.

mod canvas;
mod menu;
mod prompt;

pub use ratatui::layout::Rect;
pub use ratatui::style::Style;

pub use self::canvas::{Canvas, Paint, fit};
pub use self::menu::{Choice, Menu};
pub use self::prompt::Prompt;
pub(crate) use self::prompt::Typed;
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

/// Asks over `backdrop` until `accept` takes the answer. `None` on Escape.
pub async fn ask<T>(
    tty: &mut Tty,
    preset: &Preset,
    mut prompt: Prompt,
    mut backdrop: impl FnMut(&mut Canvas),
    mut accept: impl FnMut(&str) -> Result<T, String>,
) -> Result<Option<T>, Closed> {
    loop {
        let paint = |canvas: &mut Canvas| {
            backdrop(canvas);
            prompt.draw(canvas);
        };
        tty.draw(preset, paint).await?;
        match tty.key().await?.and_then(|key| prompt.on_key(key)) {
            Some(Typed::Cancelled) => return Ok(None),
            Some(Typed::Answer(text)) => match accept(&text) {
                Ok(value) => return Ok(Some(value)),
                Err(why) => prompt.complain(why),
            },
            None => {}
        }
    }
}
