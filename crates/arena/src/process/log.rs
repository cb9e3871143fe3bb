//! What a bot says, and what is said about it, kept short however many games it plays.

use std::collections::VecDeque;
use std::sync::Arc;

use escape_protocol::Text;
use parking_lot::Mutex;

use crate::{Failure, FailureKind};

const MAX_LINES: usize = 200;
const LAST_WORDS: usize = 12;

/// Receives finished lines, each starting with a bot's name in square brackets.
pub type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// The kinds of mistake that are explained, each once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    StrayOutput,
    SplitAnswer,
    UnreadableRound,
    WrongRound,
    NoMove,
    UnknownMove,
    UnreadableMarks,
    Silent,
    Late,
    Failed(FailureKind),
}

/// One contender's lines, over all its games.
pub(crate) struct BotLog {
    name: String,
    listener: Listener,
    said: Mutex<Said>,
}

#[derive(Default)]
struct Said {
    lines: usize,
    /// The latest lines past the cap, which after a crash hold the reason.
    withheld: VecDeque<Vec<u8>>,
    explained: Vec<Mistake>,
}

impl BotLog {
    pub(crate) fn new(name: &str, listener: Listener) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), listener, said: Mutex::default() })
    }

    /// A log that nobody reads.
    pub(crate) fn unheard() -> Arc<Self> {
        Self::new("", Arc::new(|_| ()))
    }

    pub(crate) fn say(&self, line: &str) {
        (self.listener)(&Text::from(format!("[{}] {line}", self.name).replace('\t', "    ")));
    }

    fn quote(&self, line: &[u8]) {
        self.say(String::from_utf8_lossy(line).trim_end());
    }

    /// A line of the bot's own, from its stderr or a pilot's `print`.
    pub(crate) fn relay(&self, line: &[u8]) {
        let mut said = self.said.lock();
        said.lines += 1;
        if said.lines <= MAX_LINES {
            return self.quote(line);
        }
        if said.lines == MAX_LINES + 1 {
            self.say(&format!("(that was {MAX_LINES} lines; the rest is not shown)"));
        }
        if said.withheld.len() == LAST_WORDS {
            said.withheld.pop_front();
        }
        said.withheld.push_back(line.to_vec());
    }

    /// Lets the bot say as much again, for a listener that keeps each round apart.
    pub(crate) fn renew(&self) {
        self.said.lock().lines = 0;
    }

    /// Says `words`, unless this kind of mistake has been explained before.
    pub(crate) fn explain(&self, mistake: Mistake, words: &str) {
        let mut said = self.said.lock();
        if said.explained.contains(&mistake) {
            return;
        }
        said.explained.push(mistake);
        if mistake == Mistake::Failed(FailureKind::Crashed) {
            for line in said.withheld.drain(..) {
                self.quote(&line);
            }
        }
        self.say(words);
    }

    /// Whoever failed to load an entry has already said why.
    pub(crate) fn report(&self, failure: &Failure) {
        if failure.kind != FailureKind::NotLoaded {
            self.explain(Mistake::Failed(failure.kind), &failure.message);
        }
    }
}
