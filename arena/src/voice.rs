//! What a bot says, and what is said about it, kept short however many games it plays.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use escape_protocol::Text;
use parking_lot::Mutex;

const MAX_LINES: usize = 200;
const LAST_WORDS: usize = 12;

/// Receives finished lines, each starting with a bot's name.
pub type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// The kinds of mistake that are explained, each once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mistake {
    StrayOutput,
    UnknownMove,
    WrongRound,
    Silent,
    Late,
    EndlessLine,
    Crashed,
    Dropped,
}

pub(crate) struct Voice {
    name: String,
    listener: Listener,
    said: Mutex<Said>,
}

#[derive(Default)]
struct Said {
    lines: usize,
    /// The latest lines past the cap, which after a crash hold the reason.
    withheld: VecDeque<Vec<u8>>,
    explained: BTreeSet<Mistake>,
}

impl Voice {
    pub(crate) fn new(name: &str, listener: Listener) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), listener, said: Mutex::default() })
    }

    fn say(&self, line: &str) {
        (self.listener)(&Text::from(format!("[{}] {line}", self.name).replace('\t', "    ")));
    }

    /// A line of the bot's own, from its stderr or a pilot's `print`.
    pub(crate) fn relay(&self, line: &[u8]) {
        let mut said = self.said.lock();
        said.lines += 1;
        if said.lines <= MAX_LINES {
            return self.say(String::from_utf8_lossy(line).trim_end());
        } else if said.lines == MAX_LINES + 1 {
            self.say(&format!("(that was {MAX_LINES} lines; the rest is not shown)"));
        } else if said.withheld.len() == LAST_WORDS {
            said.withheld.pop_front();
        }
        said.withheld.push_back(line.to_vec());
    }

    pub(crate) fn explain(&self, mistake: Mistake, words: impl FnOnce() -> String) {
        let mut said = self.said.lock();
        if !said.explained.insert(mistake) {
            return;
        }
        if mistake == Mistake::Crashed {
            said.withheld
                .drain(..)
                .for_each(|line| self.say(String::from_utf8_lossy(&line).trim_end()));
        }
        self.say(&words());
    }
}

/// The start of something that a bot wrote, to quote back to its author.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
