//! What a terminal sends, whether it is this process's own or a visitor's.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::Key;

/// What a terminal sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Columns and rows.
    Resize(u16, u16),
    /// How long a message took to reach a terminal that is far away, and be answered.
    RoundTrip(Duration),
    /// Ctrl-C, a signal, or the terminal going away.
    Close,
}

impl Input {
    /// `None` for a key that the game has no use for, and for letting go of one.
    pub fn of_key_event(event: KeyEvent) -> Option<Self> {
        // AltGr arrives as Ctrl and Alt together, and types ordinary characters.
        let control =
            event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        let key = match event.code {
            _ if event.kind == KeyEventKind::Release => return None,
            KeyCode::Char('c' | 'C') if control => return Some(Self::Close),
            KeyCode::Char('j') if control => Key::Enter,
            KeyCode::Char('h') if control => Key::Backspace,
            KeyCode::Char(c) if control || c.is_control() => return None,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_no_input_and_ctrl_c_closes_even_with_caps_lock() {
        let input = |c, modifiers, kind| {
            Input::of_key_event(KeyEvent::new_with_kind(KeyCode::Char(c), modifiers, kind))
        };
        assert_eq!(input('w', KeyModifiers::NONE, KeyEventKind::Release), None);
        assert_eq!(
            input('w', KeyModifiers::NONE, KeyEventKind::Repeat),
            Some(Input::Key(Key::Char('w')))
        );
        assert_eq!(input('C', KeyModifiers::CONTROL, KeyEventKind::Press), Some(Input::Close));
    }
}
