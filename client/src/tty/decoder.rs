//! From a terminal's bytes to keys, however a network or tmux has split them.

use std::time::{Duration, Instant};

use terminput::Event;
use terminput_crossterm::to_crossterm_key;

use super::Input;
use crate::Key;

const ESC: u8 = 0x1b;
/// It is how people leave an SSH session.
const CTRL_D: u8 = 0x04;
/// An Escape that nothing follows for this long was the key.
const ESCAPE_DELAY: Duration = Duration::from_millis(100);
/// The rest of an arrow may still come this late, when a packet was lost.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(600);
/// No key's sequence has more bytes.
const MAX_SEQUENCE: usize = 16;

/// Gathers the bytes of one key for terminput to read.
#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// When the pending Escape came.
    began: Option<Instant>,
    /// Whether it has been given out as the key.
    is_given: bool,
}

impl Decoder {
    /// The keys that one read of a terminal completes.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        let mut inputs = Vec::new();
        if !bytes.first().is_some_and(|&byte| self.is_continued_by(byte, now)) {
            inputs.extend(self.pause());
            // Half a letter stays, as nothing else could begin with the rest of it.
            if self.pending.starts_with(&[ESC]) {
                self.pending.clear();
            }
        }
        inputs.extend(bytes.iter().filter_map(|&byte| self.push(byte, now)));
        inputs
    }

    /// Whether `byte`, read `now`, is more of a sequence that began with Escape.
    pub(crate) fn is_continued_by(&self, byte: u8, now: Instant) -> bool {
        let is_recent = self.began.is_some_and(|began| now < began + SEQUENCE_TIMEOUT);
        match self.pending[..] {
            [ESC] => is_recent && matches!(byte, b'[' | b'O'),
            [ESC, ..] => is_recent,
            _ => false,
        }
    }

    /// How much longer to wait for bytes before calling [`Self::pause`]; `None` is for ever.
    pub fn patience(&self, now: Instant) -> Option<Duration> {
        let began = self.began.filter(|_| self.pending == [ESC] && !self.is_given)?;
        Some((began + ESCAPE_DELAY).saturating_duration_since(now))
    }

    /// Gives an Escape that nothing has followed. It stays pending, so that an arrow whose rest
    /// comes later still is an arrow, and not two letters.
    pub fn pause(&mut self) -> Option<Input> {
        let is_new = self.pending == [ESC] && !std::mem::replace(&mut self.is_given, true);
        is_new.then_some(Input::Key(Key::Escape))
    }

    fn push(&mut self, byte: u8, now: Instant) -> Option<Input> {
        // A control byte always begins a key, so Ctrl-C gets through half a sequence.
        if byte.is_ascii_control() || self.pending.len() >= MAX_SEQUENCE {
            self.pending.clear();
        }
        self.pending.push(byte);
        if byte == ESC {
            self.began = Some(now);
            self.is_given = false;
            return None;
        }
        let event = Event::parse_from(&self.pending).transpose();
        // terminput would wait for the end of a paste, whose opening mark ends in a tilde.
        if event.is_some() || byte == b'~' {
            self.pending.clear();
        }
        match event? {
            Ok(Event::Key(_)) if byte == CTRL_D => Some(Input::Close),
            Ok(Event::Key(key)) => Input::of_key_event(to_crossterm_key(key)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What these reads give, when each comes `gap_ms` after the last.
    fn decode(reads: &[&[u8]], gap_ms: u64) -> Vec<Input> {
        let gap = Duration::from_millis(gap_ms);
        let mut now = Instant::now();
        let mut decoder = Decoder::default();
        let mut inputs = Vec::new();
        for read in reads {
            inputs.extend(decoder.feed(read, now));
            if decoder.patience(now).is_some_and(|patience| patience <= gap) {
                inputs.extend(decoder.pause());
            }
            now += gap;
        }
        inputs
    }

    #[test]
    fn each_terminals_spelling_of_a_key_is_read() {
        assert_eq!(
            decode(&[b"\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x08\x7f\r\n\tW"], 0),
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
        let reads: [&[u8]; 7] = [b"\xc3", b"\xa9\x1b", b"[", b"D\x1b", b"OA\x1b", b"\x1b", b"w"];
        let (e, w) = (Key::Char('é'), Key::Char('w'));
        let promptly = [e, Key::Left, Key::Up, Key::Escape, Key::Escape, w];
        assert_eq!(decode(&reads, 15), promptly.map(Input::Key));
        assert_eq!(decode(&[b"\x1b", b"[B"], 400), [Key::Escape, Key::Down].map(Input::Key));
    }

    #[test]
    fn an_escape_of_long_ago_swallows_no_letter() {
        let keys = [Key::Escape, Key::Char('O'), Key::Char('A')];
        assert_eq!(decode(&[b"\x1b", b"O", b"A"], 1000), keys.map(Input::Key));
    }

    #[test]
    fn what_is_no_key_of_the_game_is_dropped() {
        let function_keys = b"\x1b[15~\x1b[[A\x1bOP";
        let mouse_at_the_corner = b"\x1b[<0;0;0M\x1b[32;0;0M\x1b[M   ";
        assert_eq!(decode(&[function_keys, mouse_at_the_corner, b"\xff\xc2\x9b\x01"], 100), []);
        assert_eq!(decode(&[b"\x1b", b"[200~k"], 15), [Input::Key(Key::Char('k'))]);
    }

    #[test]
    fn ctrl_d_leaves() {
        assert_eq!(decode(&[b"\x04"], 0), [Input::Close]);
    }

    #[test]
    fn ctrl_c_gets_through_after_any_bytes() {
        let alphabet = b"\x1b[O<;:?0129~uMm \xc3\xff";
        let now = Instant::now();
        let mut decoder = Decoder::default();
        for number in 0..alphabet.len().pow(4) {
            let byte = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
            decoder.feed(&[ESC, byte(0), byte(1), byte(2), byte(3)], now);
            assert_eq!(decoder.feed(&[0x03], now).last(), Some(&Input::Close));
        }
    }
}
