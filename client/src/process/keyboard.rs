//! This process's own keyboard.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event};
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
        Event::Key(key) => Input::of_key_event(key).into_iter().collect(),
        Event::Paste(text) => text.chars().map(|c| Input::Key(Key::Pasted(c))).collect(),
        // On Windows the event has the size of the whole scrollback, and one too many each way.
        Event::Resize(cols, rows) => {
            let (cols, rows) = crossterm::terminal::size().unwrap_or((cols, rows));
            vec![Input::Resize(cols, rows)]
        }
        _ => Vec::new(),
    }
}
