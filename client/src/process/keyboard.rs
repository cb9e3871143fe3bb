//! This process's own keyboard.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use futures_util::{Stream, stream};
use tokio::sync::mpsc;

use crate::{Decoder, Input, Key};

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
    let mut decoder = Decoder::default();
    while !sender.is_closed() {
        let patience = decoder.patience(Instant::now()).unwrap_or(CHECK_EVERY);
        let inputs = if event::poll(patience).ok()? {
            let inputs = translate(event::read().ok()?).into_iter();
            inputs.flat_map(|input| reassemble(input, &mut decoder, Instant::now())).collect()
        } else {
            Vec::from_iter(decoder.pause())
        };
        for input in inputs {
            sender.blocking_send(input).ok()?;
        }
    }
    None
}

/// crossterm takes an Escape at the end of a read for the key, and the rest of its arrow for
/// letters. Those go back to being bytes.
fn reassemble(input: Input, decoder: &mut Decoder, now: Instant) -> Vec<Input> {
    match input {
        Input::Key(Key::Escape) => decoder.feed(b"\x1b", now),
        Input::Key(Key::Char(c)) if c.is_ascii() && decoder.is_continued_by(c as u8, now) => {
            decoder.feed(&[c as u8], now)
        }
        other => decoder.feed(&[], now).into_iter().chain([other]).collect(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_that_came_in_two_reads_is_put_together_again() {
        let now = Instant::now();
        let mut decoder = Decoder::default();
        let key = |c| Input::Key(if c == '⎋' { Key::Escape } else { Key::Char(c) });
        let read = "⎋[B⎋OA⎋[1;5Ca[⎋ц⎋⎋d".chars().map(key);
        let given: Vec<_> = read.flat_map(|input| reassemble(input, &mut decoder, now)).collect();
        let arrows = [Key::Down, Key::Up, Key::Right].map(Input::Key);
        assert_eq!(given, Vec::from_iter(arrows.into_iter().chain("a[⎋ц⎋⎋d".chars().map(key))));
    }
}
