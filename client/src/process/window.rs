//! The program's window. If Windows opened it for the program, it closes as soon as that ends.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode};

/// A program that was started with nobody watching must still end.
const READING_TIME: Duration = Duration::from_secs(10 * 60);

/// Dropping it, as a panic does too, keeps the window open for its last words to be read.
pub(super) struct Window {
    must_stay: bool,
}

impl Window {
    /// Call it before printing anything. A double click or a shortcut gives a blank console,
    /// whereas a shell's has at least the command in it.
    pub(super) fn find() -> Self {
        let has_reader = io::stdin().is_terminal() && io::stderr().is_terminal();
        let is_blank = || crossterm::cursor::position().is_ok_and(|cursor| cursor == (0, 0));
        Self { must_stay: cfg!(windows) && has_reader && is_blank() }
    }

    pub(super) fn let_close(mut self) {
        self.must_stay = false;
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if self.must_stay {
            let _ = writeln!(io::stderr(), "\nPress Enter to close this window.");
            let _ = wait_for_enter();
        }
    }
}

fn wait_for_enter() -> io::Result<()> {
    // Keys from the game that has just ended.
    while event::poll(Duration::ZERO)? {
        event::read()?;
    }
    let began = Instant::now();
    while event::poll(READING_TIME.saturating_sub(began.elapsed()))? {
        if event::read()?.as_key_press_event().is_some_and(|key| key.code == KeyCode::Enter) {
            break;
        }
    }
    Ok(())
}
