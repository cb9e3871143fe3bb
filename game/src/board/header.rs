//! The line above the grid: `ROWS x COLS SPAWNS`, then perhaps `portals` and their marks.
//!
//! Any character in a grid, and any line above the header, already means something. A longer
//! header does not, so portals change the meaning of no other board.

use std::fmt;

use super::Board;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Header {
    rows: usize,
    cols: usize,
    spawns: usize,
    pub(super) portals: String,
}

impl Header {
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (rows, rest) = line.split_once(['x', 'X', '×'])?;
        let mut words = rest.split_whitespace();
        let header = Self {
            rows: count(rows.trim())?,
            cols: count(words.next()?)?,
            spawns: count(words.next()?)?,
            portals: match words.next() {
                Some(word) if word.eq_ignore_ascii_case("portals") => words.collect(),
                Some(_) => return None,
                None => String::new(),
            },
        };
        Some(header)
    }

    pub(super) fn of(board: &Board) -> Self {
        Self {
            rows: board.rows(),
            cols: board.cols(),
            spawns: board.spawns().len(),
            portals: board.portal_marks(),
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
                "the header says {} spawn spots, but the grid has {}; write `{truth}`",
                self.spawns, truth.spawns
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
        if self.portals.is_empty() { Ok(()) } else { write!(f, " portals {}", self.portals) }
    }
}
