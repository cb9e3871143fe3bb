//! From a visitor's bytes to keys. crossterm's decoder reads only the process's own terminal.

use std::collections::VecDeque;
use std::time::Duration;

use escape_client::{Input, Key};
use futures_util::{Stream, stream};
use russh::{ChannelMsg, ChannelReadHalf};
use terminput::Event;
use terminput_crossterm::to_crossterm_key;
use tokio::time::{sleep, timeout};

const ESC: u8 = 0x1b;
/// It is how people leave an SSH session.
const CTRL_D: u8 = 0x04;
/// An Escape that nothing follows for this long was the key.
const ESCAPE_DELAY: Duration = Duration::from_millis(150);
/// No key's sequence has more bytes.
const MAX_SEQUENCE: usize = 16;
/// Of one packet. More is a paste or a flood, and each key would cost a frame.
const MAX_KEYS: usize = 64;
/// This bounds the frames that one visitor can ask for.
const PAUSE_BETWEEN_PACKETS: Duration = Duration::from_millis(1);

/// Columns and rows, as the client counts them.
pub(super) fn window_size(cols: u32, rows: u32) -> (u16, u16) {
    (cols.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

/// The visitor's keys and changes of window, until the channel closes.
pub(super) fn inputs(channel: ChannelReadHalf) -> impl Stream<Item = Input> + Send {
    let keyboard = Keyboard { channel, decoder: Decoder::default(), ready: VecDeque::new() };
    stream::unfold(keyboard, |mut keyboard| async move { Some((keyboard.next().await?, keyboard)) })
}

struct Keyboard {
    channel: ChannelReadHalf,
    decoder: Decoder,
    ready: VecDeque<Input>,
}

impl Keyboard {
    async fn next(&mut self) -> Option<Input> {
        while self.ready.is_empty() {
            let time_limit = if self.decoder.may_be_escape { ESCAPE_DELAY } else { Duration::MAX };
            match timeout(time_limit, self.channel.wait()).await {
                Err(_) => self.ready.extend(self.decoder.pause()),
                Ok(Some(ChannelMsg::Data { data })) => {
                    let keys = data.iter().filter_map(|&byte| self.decoder.feed(byte));
                    self.ready.extend(keys.take(MAX_KEYS));
                }
                Ok(Some(ChannelMsg::WindowChange { col_width, row_height, .. })) => {
                    let (cols, rows) = window_size(col_width, row_height);
                    self.ready.push_back(Input::Resize(cols, rows));
                }
                Ok(Some(ChannelMsg::Close) | None) => return None,
                Ok(_) => {}
            }
            sleep(PAUSE_BETWEEN_PACKETS).await;
        }
        self.ready.pop_front()
    }
}

/// Gathers the bytes of one key, which packets may split anywhere, for terminput to read.
#[derive(Default)]
struct Decoder {
    pending: Vec<u8>,
    may_be_escape: bool,
}

impl Decoder {
    /// The Escape stays pending, so an arrow whose rest comes late is still an arrow.
    fn pause(&mut self) -> Option<Input> {
        std::mem::take(&mut self.may_be_escape).then_some(Input::Key(Key::Escape))
    }

    fn feed(&mut self, byte: u8) -> Option<Input> {
        // A control byte always begins a key, so Ctrl-C gets through half a sequence.
        if byte.is_ascii_control() || self.pending.len() >= MAX_SEQUENCE {
            self.pending.clear();
        }
        self.pending.push(byte);
        self.may_be_escape = byte == ESC;
        if self.may_be_escape {
            return None;
        }
        let event = Event::parse_from(&self.pending).transpose()?;
        self.pending.clear();
        match event {
            Ok(Event::Key(_)) if byte == CTRL_D => Some(Input::Close),
            Ok(Event::Key(key)) => Input::of_key_event(to_crossterm_key(key)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What these packets give, when the visitor pauses after each.
    fn decode(packets: &[&[u8]]) -> Vec<Input> {
        let mut decoder = Decoder::default();
        let mut inputs = Vec::new();
        for packet in packets {
            inputs.extend(packet.iter().filter_map(|&byte| decoder.feed(byte)));
            inputs.extend(decoder.pause());
        }
        inputs
    }

    #[test]
    fn each_terminals_spelling_of_a_key_is_read() {
        assert_eq!(
            decode(&[b"\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x08\x7f\r\n\tW"]),
            [
                Key::Up,
                Key::Down,
                Key::Right,
                Key::Delete,
                Key::Backspace,
                Key::Backspace,
                Key::Enter,
                Key::Enter,
                Key::Tab,
                Key::Char('W'),
            ]
            .map(Input::Key)
        );
    }

    #[test]
    fn keys_are_read_however_they_are_split() {
        assert_eq!(
            decode(&[b"\xc3", b"\xa9\x1b", b"[", b"D\x1b", b"w"]),
            [Key::Char('é'), Key::Escape, Key::Left, Key::Escape, Key::Char('w')].map(Input::Key)
        );
    }

    #[test]
    fn what_is_no_key_of_the_game_is_dropped() {
        let function_keys = b"\x1b[15~\x1b[[A\x1bOP";
        let mouse_at_the_corner = b"\x1b[<0;0;0M\x1b[32;0;0M\x1b[M   ";
        assert_eq!(decode(&[function_keys, mouse_at_the_corner, b"\xff\xc2\x9b\x01"]), []);
    }

    #[test]
    fn ctrl_d_leaves() {
        assert_eq!(decode(&[b"\x04"]), [Input::Close]);
    }

    #[test]
    fn ctrl_c_gets_through_after_any_bytes() {
        let alphabet = b"\x1b[O<;:?0129~uMm \xc3\xff";
        let mut decoder = Decoder::default();
        for number in 0..alphabet.len().pow(4) {
            decoder.feed(ESC);
            for place in 0..4 {
                decoder.feed(alphabet[number / alphabet.len().pow(place) % alphabet.len()]);
            }
            assert_eq!(decoder.feed(0x03), Some(Input::Close));
        }
    }
}
