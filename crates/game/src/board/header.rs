//! The line above the grid: `ROWS x COLS SPAWNS`, then perhaps `portals` and their marks, and
//! `keys` and how many are needed.
//!
//! Any character in a grid, and any line above the header, already means something. A longer
//! header does not, so portals and keys change the meaning of no other board.

use std::fmt;

use escape_base::counted;

use super::Board;
use crate::decode_text;
use crate::text::content;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) spawns: usize,
    pub(super) features: Features,
}

/// What follows the numbers, as it was typed. The grid's parser judges it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    pub(super) portals: String,
    pub(super) keys: Option<String>,
}

impl Features {
    pub(super) fn new(portals: &str, keys_needed: u8) -> Self {
        Self { portals: portals.into(), keys: (keys_needed > 0).then(|| keys_needed.to_string()) }
    }

    fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut features = Self::default();
        let mut current = None;
        for word in words {
            if word.eq_ignore_ascii_case("portals") {
                current = Some(&mut features.portals);
            } else if word.eq_ignore_ascii_case("keys") {
                current = Some(features.keys.get_or_insert_default());
            } else {
                current.as_mut()?.push_str(word);
            }
        }
        Some(features)
    }
}

impl Header {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (rows, rest) = line.split_once(['x', 'X', '×'])?;
        let mut words = rest.split_whitespace();
        let header = Self {
            rows: count(rows.trim())?,
            cols: count(words.next()?)?,
            spawns: count(words.next()?)?,
            features: Features::parse(words)?,
        };
        Some(header)
    }

    pub(super) fn of(board: &Board) -> Self {
        Self {
            rows: board.rows(),
            cols: board.cols(),
            spawns: board.spawns().len(),
            features: Features::new(&board.portal_marks(), board.keys_needed()),
        }
    }

    /// Where this header is wrong about `board`, with both values.
    pub(super) fn disagreements(&self, board: &Board) -> Vec<String> {
        let truth = Self::of(board);
        let mut found = Vec::new();
        if (self.rows, self.cols) != (truth.rows, truth.cols) {
            found.push(format!(
                "the header says {} × {}, but the grid is {} × {} (rows × columns); write `{truth}`",
                self.rows, self.cols, truth.rows, truth.cols
            ));
        }
        if self.spawns != truth.spawns {
            found.push(format!(
                "the header says {}, but the grid has {}; write `{truth}`",
                counted(self.spawns, "spawn spot"),
                truth.spawns
            ));
        }
        found
    }
}

/// The header is only a cross-check, so an absurd number is still a number.
fn count(word: &str) -> Option<usize> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| word.parse().unwrap_or(usize::MAX))
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} {}", self.rows, self.cols, self.spawns)?;
        if !self.features.portals.is_empty() {
            write!(f, " portals {}", self.features.portals)?;
        }
        self.features.keys.iter().try_for_each(|needed| write!(f, " keys {needed}"))
    }
}

/// Tells a script from a board, even a faulty one, so that the right faults are reported.
pub fn looks_like_script(bytes: &[u8]) -> bool {
    let Ok(text) = decode_text(bytes) else { return false };
    let level_like = |line: &str| {
        let line = line.to_ascii_lowercase();
        let numbers =
            line.split_whitespace().skip(1).filter(|word| word.parse::<u32>().is_ok()).count();
        line.contains("points")
            || line.contains(".txt ")
            || (numbers == 2 && line.starts_with(char::is_alphabetic))
    };
    !text.lines().any(|line| Header::parse(line).is_some())
        && content(&text).any(|(_, line)| level_like(line))
}
