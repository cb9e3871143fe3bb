//! A terminal and a network in memory, for tests that run on virtual time.

mod network;

use std::time::Duration;

use escape_client::{Depth, Input, Key, Tty};
use tokio::io::{AsyncReadExt, DuplexStream};
use tokio::sync::mpsc;

pub use self::network::{Link, OneWay};

/// The keyboard and the screen of one [`Tty`].
pub struct Emulator {
    inputs: mpsc::UnboundedSender<Input>,
    output: DuplexStream,
    parser: vt100::Parser,
    /// What was drawn between the last two looks at the screen.
    pub bytes: Vec<u8>,
}

impl Emulator {
    /// At 80 × 24.
    pub fn open(depth: Depth) -> (Self, Tty) {
        let (screen, output) = tokio::io::duplex(1 << 22);
        let (inputs, mut typed) = mpsc::unbounded_channel();
        let keyboard = futures_util::stream::poll_fn(move |cx| typed.poll_recv(cx));
        let emulator = Self { inputs, output, parser: vt100::Parser::default(), bytes: Vec::new() };
        (emulator, Tty::new(screen, keyboard, (80, 24), depth))
    }

    pub fn press(&self, key: Key) {
        self.inputs.send(Input::Key(key)).unwrap();
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.inputs.send(Input::Resize(cols, rows)).unwrap();
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
    }

    /// Its rows, after `wait` for whatever is being drawn.
    pub async fn screen(&mut self, wait: Duration) -> String {
        self.bytes.clear();
        let _ = tokio::time::timeout(wait, self.output.read_to_end(&mut self.bytes)).await;
        self.parser.process(&self.bytes);
        let screen = self.parser.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}

/// The key that a character stands for in a test.
pub fn key(c: char) -> Key {
    match c {
        '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x1b' => Key::Escape,
        '\x7f' => Key::Backspace,
        '↓' => Key::Down,
        c => Key::Char(c),
    }
}
