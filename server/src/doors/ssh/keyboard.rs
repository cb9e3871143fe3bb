//! From a visitor's bytes to keys. crossterm's decoder reads only the process's own terminal.

use std::collections::VecDeque;
use std::time::Duration;

use escape_client::{Input, Key};
use futures_util::{Stream, stream};
use russh::{ChannelMsg, ChannelReadHalf};
use tokio::time::timeout;

const ESC: u8 = 0x1b;
/// An Escape that nothing follows for this long was the key.
const ESCAPE_DELAY: Duration = Duration::from_millis(150);
/// Of one packet. More is a paste or a flood, and each key would cost a frame.
const MAX_KEYS: usize = 64;
/// Between packets, which bounds the frames that one visitor can ask for.
const BREATH: Duration = Duration::from_millis(1);

pub(super) fn size(cols: u32, rows: u32) -> (u16, u16) {
    (cols.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

pub(super) fn inputs(channel: ChannelReadHalf) -> impl Stream<Item = Input> + Send {
    let state = (channel, Decoder::default(), VecDeque::new());
    stream::unfold(state, |(mut channel, mut decoder, mut ready)| async move {
        while ready.is_empty() {
            let patience = if decoder.may_be_escape { ESCAPE_DELAY } else { Duration::MAX };
            match timeout(patience, channel.wait()).await {
                Err(_) => ready.extend(decoder.pause()),
                Ok(Some(ChannelMsg::Data { data })) => {
                    ready.extend(data.iter().filter_map(|&byte| decoder.feed(byte)).take(MAX_KEYS))
                }
                Ok(Some(ChannelMsg::WindowChange { col_width, row_height, .. })) => {
                    let (cols, rows) = size(col_width, row_height);
                    ready.push_back(Input::Resize(cols, rows));
                }
                Ok(Some(ChannelMsg::Close) | None) => return None,
                Ok(_) => {}
            }
            tokio::time::sleep(BREATH).await;
        }
        Some((ready.pop_front()?, (channel, decoder, ready)))
    })
}

#[derive(Default)]
struct Decoder {
    /// The start of an escape sequence or of a UTF-8 character.
    pending: Vec<u8>,
    may_be_escape: bool,
}

impl Decoder {
    /// The Escape stays pending, so an arrow whose rest comes late is still an arrow.
    fn pause(&mut self) -> Option<Input> {
        std::mem::take(&mut self.may_be_escape).then_some(Input::Key(Key::Escape))
    }

    fn feed(&mut self, byte: u8) -> Option<Input> {
        if byte < b' '
            || (self.pending == [ESC] && !b"[O".contains(&byte))
            || self.pending.len() > 16
        {
            self.pending.clear();
        }
        self.may_be_escape = byte == ESC;
        self.pending.push(byte);
        let key = match self.pending[..] {
            [ESC] | [ESC, _] | [ESC, b'[', .., b' '..=b'?'] => return None,
            [ESC, .., arrow @ b'A'..=b'D'] => {
                Some([Key::Up, Key::Down, Key::Right, Key::Left][usize::from(arrow - b'A')])
            }
            [ESC, b'[', b'3', b'~'] => Some(Key::Delete),
            [3 | 4] => return Some(Input::Close),
            [b'\r' | b'\n'] => Some(Key::Enter),
            [b'\t'] => Some(Key::Tab),
            [8 | 0x7f] => Some(Key::Backspace),
            _ => match std::str::from_utf8(&self.pending) {
                Err(error) if error.error_len().is_none() => return None,
                text => text
                    .ok()
                    .and_then(|text| text.parse().ok())
                    .filter(|c: &char| !c.is_control())
                    .map(Key::Char),
            },
        };
        self.pending.clear();
        key.map(Input::Key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_however_they_are_split() {
        let mut decoder = Decoder::default();
        let mut feed = |bytes: &[u8]| {
            let keys: Vec<_> = bytes.iter().filter_map(|&byte| decoder.feed(byte)).collect();
            keys.into_iter().chain(decoder.pause()).collect::<Vec<_>>()
        };
        let keys = |keys: &[Key]| keys.iter().copied().map(Input::Key).collect::<Vec<_>>();
        assert_eq!(
            feed(b"\x1b[A\x1bOB\x1b[1;5C\x1b[15~\xff\xc3"),
            keys(&[Key::Up, Key::Down, Key::Right])
        );
        assert_eq!(feed(b"\xa9\x1b"), keys(&[Key::Char('é'), Key::Escape]));
        assert_eq!(
            (feed(b"["), feed(b"D\x1bw\r")),
            (vec![], keys(&[Key::Left, Key::Char('w'), Key::Enter]))
        );
        assert_eq!(feed(b"\x1b[\x03"), [Input::Close]);
    }
}
