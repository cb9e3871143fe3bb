//! What marking an entry gives.

use std::borrow::Borrow;

use escape_arena::{Failure, FailureKind, Played};
use escape_game::PlayerId;

use crate::BuildError;

/// The entry is the first player of each of its races.
pub(crate) const ME: PlayerId = PlayerId(0);
/// How each language says that it has run out of memory.
const MEMORY_ERRORS: [&str; 3] = ["MemoryError", "bad_alloc", "Cannot allocate memory"];
/// Four of the bot's, and the line which says that it was dropped.
const LAST_LINES: usize = 5;

/// How an entry fared, in a word or three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Status {
    /// It played every race.
    #[strum(to_string = "ok")]
    Ok,
    /// The same, but it was handed in late.
    #[strum(to_string = "late")]
    Late,
    /// Nothing was handed in, so there is no mark.
    #[strum(to_string = "missing")]
    Missing,
    /// The workshop would not take it, so there is no mark.
    #[strum(to_string = "refused")]
    Refused,
    /// No bot could be found in it, so it has no mark.
    #[strum(to_string = "no bot")]
    NoBot,
    /// It has several bots, so it has no mark.
    #[strum(to_string = "unclear")]
    Unclear,
    /// It could not be built.
    #[strum(to_string = "does not compile")]
    DoesNotCompile,
    /// It ended, or met an error, in a race.
    #[strum(to_string = "crashed")]
    Crashed,
    /// It hung, or thought for too long.
    #[strum(to_string = "too slow")]
    TooSlow,
    /// It went over its memory limit.
    #[strum(to_string = "out of memory")]
    OutOfMemory,
    /// What it printed could not be read as answers.
    #[strum(to_string = "bad answers")]
    BadAnswers,
    /// This machine could not run it, so it has no mark.
    #[strum(to_string = "not run")]
    NotRun,
}

/// An entry's mark, and how it came about.
#[derive(Debug)]
pub struct Marked {
    /// If it failed, the way that it first did.
    pub status: Status,
    /// From 0 to 100; `None` if it neither played nor failed to compile.
    pub mark: Option<u32>,
    /// Why it did not play at all.
    pub unfit: Option<BuildError>,
    /// Empty if it did not play.
    pub levels: Vec<LevelMark>,
    /// The worst race of each level.
    pub races: Vec<Race>,
    /// What it printed to stderr and the advice that it was given, up to its first failure.
    pub said: Vec<String>,
}

/// How an entry did on one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelMark {
    pub name: String,
    /// From 0 to 100.
    pub mark: f64,
    /// The races that it ran.
    pub races: u32,
    /// Those in which it reached the X.
    pub finished: u32,
    /// Those that it was dropped from.
    pub failed: u32,
    /// Its catches in all of them.
    pub caught: u32,
}

/// One race of an entry's.
#[derive(Debug)]
pub struct Race {
    pub level: String,
    /// The entry is its first player.
    pub played: Played,
    /// `None` if the entry was dropped from it.
    pub(crate) mark: Option<f64>,
    /// The last lines before a crash, which hold its cause. Only the first failure has them.
    pub(crate) last_words: String,
}

impl Race {
    /// Why the entry was dropped from it.
    pub fn failure(&self) -> Option<&Failure> {
        self.played.failures.get(&ME)
    }

    pub(crate) fn status(&self) -> Status {
        let is_about_memory = MEMORY_ERRORS.iter().any(|words| self.last_words.contains(words));
        match self.failure().map(|failure| failure.kind) {
            None => Status::Ok,
            Some(FailureKind::TooSlow) => Status::TooSlow,
            Some(FailureKind::OutOfMemory) => Status::OutOfMemory,
            Some(FailureKind::Unreadable) => Status::BadAnswers,
            Some(_) if is_about_memory => Status::OutOfMemory,
            Some(_) => Status::Crashed,
        }
    }
}

/// The end of what was `said` in a race. Java prints its stack after the cause, so that is left out.
pub(crate) fn last_words(said: &[String]) -> String {
    let is_stack =
        |line: &&String| ["at ", "... "].iter().any(|it| line.trim_start().starts_with(it));
    let lines: Vec<_> = said.iter().filter(|line| !is_stack(line)).map(String::as_str).collect();
    lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
}

/// The first that the entry failed in, or else the one with the lowest mark.
pub(crate) fn worst<R: Borrow<Race>>(races: impl IntoIterator<Item = R>) -> Option<R> {
    races
        .into_iter()
        .reduce(|worst, race| if race.borrow().mark < worst.borrow().mark { race } else { worst })
}

impl Marked {
    /// A bot that is too slow runs fewer than it was set.
    pub fn races_run(&self) -> u32 {
        self.levels.iter().map(|level| level.races).sum()
    }

    /// The first race that it failed in, or else the one with the lowest mark.
    pub fn worst(&self) -> Option<&Race> {
        worst(&self.races)
    }

    pub(crate) fn unfit(unfit: BuildError) -> Self {
        let status = match unfit {
            BuildError::NoBot(_) => Status::NoBot,
            BuildError::Unclear(_) => Status::Unclear,
            BuildError::Pilot(_) | BuildError::Program(_) => Status::DoesNotCompile,
            BuildError::NotRun(_) => Status::NotRun,
        };
        let mark = (status == Status::DoesNotCompile).then_some(0);
        Self {
            status,
            mark,
            unfit: Some(unfit),
            levels: Vec::new(),
            races: Vec::new(),
            said: Vec::new(),
        }
    }
}
