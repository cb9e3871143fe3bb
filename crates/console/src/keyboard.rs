//! Tells a key that was meant as a command from text that was typed or pasted in the wrong window.
//!
//! Not every terminal marks what is pasted, and none marks a word. What gives both away is that
//! another key follows at once, so a letter counts only after a short silence.

use std::time::Duration;

use escape_client::{Closed, Key, Tty};
use tokio::time::{Instant, timeout, timeout_at};

/// Longer than the gaps in slow typing.
const AFTER_A_LETTER: Duration = Duration::from_millis(600);
/// Someone who is typing a sentence stops to think.
const AFTER_A_WORD: Duration = Duration::from_millis(1500);
/// No finger follows Enter this soon.
const AFTER_ENTER: Duration = Duration::from_millis(15);

/// What the screen on show takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expecting {
    Commands,
    Text,
}

pub(crate) enum Heard {
    Key(Key),
    /// Text came where commands were expected, and has stopped.
    Text,
    /// Nothing yet, but the screen may need drawing.
    Nothing,
}

#[derive(Clone, Copy)]
enum Pending {
    Letter(char),
    Text,
}

#[derive(Default)]
pub(crate) struct Keyboard {
    /// What has come without a silence, and when the silence would be long enough.
    pending: Option<(Pending, Instant)>,
    /// Read while looking past an Enter.
    next: Option<Key>,
}

impl Keyboard {
    /// The letter that will count unless another key follows.
    pub(crate) fn pending_letter(&self) -> Option<char> {
        match self.pending? {
            (Pending::Letter(letter), _) => Some(letter),
            (Pending::Text, _) => None,
        }
    }

    /// Waits no longer than `deadline`.
    pub(crate) async fn listen(
        &mut self,
        tty: &mut Tty,
        expecting: Expecting,
        deadline: Instant,
    ) -> Result<Heard, Closed> {
        let deadline = self.pending.map_or(deadline, |(_, quiet)| quiet.min(deadline));
        let key = match self.next.take() {
            Some(key) => Some(key),
            None => timeout_at(deadline, tty.key()).await.unwrap_or(Ok(None))?,
        };
        match (key, expecting) {
            (None, _) => Ok(self.after_silence()),
            (Some(key), Expecting::Commands) => Ok(self.among_commands(key)),
            (Some(Key::Enter), Expecting::Text) => {
                self.next = timeout(AFTER_ENTER, tty.key()).await.unwrap_or(Ok(None))?;
                Ok(Heard::Key(if self.next.is_some() { Key::Pasted('\n') } else { Key::Enter }))
            }
            (Some(key), Expecting::Text) => Ok(Heard::Key(key)),
        }
    }

    fn among_commands(&mut self, key: Key) -> Heard {
        let now = Instant::now();
        self.pending = match (key.folded(), self.pending) {
            (Key::Escape, Some(_)) => None,
            (Key::Char(letter), None) => Some((Pending::Letter(letter), now + AFTER_A_LETTER)),
            (Key::Pasted(_), _) | (_, Some(_)) => Some((Pending::Text, now + AFTER_A_WORD)),
            (key, None) => return Heard::Key(key),
        };
        Heard::Nothing
    }

    fn after_silence(&mut self) -> Heard {
        match self.pending.take_if(|(_, quiet)| *quiet <= Instant::now()) {
            Some((Pending::Letter(letter), _)) => Heard::Key(Key::Char(letter)),
            Some((Pending::Text, _)) => Heard::Text,
            None => Heard::Nothing,
        }
    }
}
