//! This process's own keyboard.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use futures_util::{Stream, stream};
use tokio::sync::mpsc;

use crate::{Input, Key};

const QUEUED_INPUTS: usize = 256;
/// How soon the reader notices that nobody listens, and the listener that the terminal has gone.
const CHECK_EVERY: Duration = Duration::from_millis(250);

/// Ends when the terminal has gone.
///
/// crossterm reads a terminal that has hung up for ever, at full speed, and no signal comes to a
/// process that it does not control. So the reading has a thread of its own, and this one watches.
pub(super) fn inputs() -> impl Stream<Item = Input> + Send {
    let (sender, mut receiver) = mpsc::channel(QUEUED_INPUTS);
    std::thread::spawn(move || read(&sender));
    let mut checks = tokio::time::interval(CHECK_EVERY);
    stream::poll_fn(move |cx| {
        while checks.poll_tick(cx).is_ready() {
            if !io::stdout().is_terminal() {
                return None.into();
            }
        }
        receiver.poll_recv(cx)
    })
}

fn read(sender: &mpsc::Sender<Input>) -> Option<()> {
    while !sender.is_closed() {
        if event::poll(CHECK_EVERY).ok()? {
            for input in translate(event::read().ok()?) {
                sender.blocking_send(input).ok()?;
            }
        }
    }
    None
}

fn translate(event: Event) -> Vec<Input> {
    match event {
        Event::Key(key) => press(key).into_iter().collect(),
        Event::Paste(text) => text.chars().map(|c| Input::Key(Key::Pasted(c))).collect(),
        Event::Resize(cols, rows) => vec![Input::Resize(cols, rows)],
        _ => Vec::new(),
    }
}

fn press(event: KeyEvent) -> Option<Input> {
    // AltGr arrives as Ctrl and Alt together, and types ordinary characters.
    let control =
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    let key = match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        KeyCode::Char('c' | 'C') if control => return Some(Input::Close),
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
    Some(Input::Key(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_are_no_input_and_ctrl_c_closes_even_with_caps_lock() {
        let input =
            |c, modifiers, kind| press(KeyEvent::new_with_kind(KeyCode::Char(c), modifiers, kind));
        assert_eq!(input('w', KeyModifiers::NONE, KeyEventKind::Release), None);
        assert_eq!(
            input('w', KeyModifiers::NONE, KeyEventKind::Repeat),
            Some(Input::Key(Key::Char('w')))
        );
        assert_eq!(input('C', KeyModifiers::CONTROL, KeyEventKind::Press), Some(Input::Close));
    }
}
