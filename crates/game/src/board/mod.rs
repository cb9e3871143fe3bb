//! A board: walls, the marked cells, and the way to the X from everywhere.

mod header;
mod keys;
mod parse;
mod sketch;

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use self::header::Features;
pub(crate) use self::header::Header;
pub use self::header::looks_like_script;
use self::keys::Keys;
pub use self::keys::{KeySet, MAX_KEYS};
pub use self::sketch::Sketch;
use crate::{Dir, Fault, Figure, MAX_SIDE, Pos};

const WALL: u8 = 1 << 4;
const UNREACHABLE: u32 = u32::MAX;

/// A board that can be played. It is stored as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Board {
    lines: Vec<String>,
    cols: usize,
    start: Pos,
    goal: Pos,
    spawns: Vec<Pos>,
    portals: Vec<[Pos; 2]>,
    keys: Keys,
    /// For each cell, [`WALL`] or a bit for each direction that leads to floor.
    exits: Vec<u8>,
    /// For each cell, the steps to the nearest cell that finishes.
    steps_left: Vec<u32>,
}

impl Board {
    /// Reads a board file, giving the board and any warnings.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Vec<Fault>), Fault> {
        parse::file(bytes)
    }

    /// Reads a grid with no header, as traces hold it.
    pub fn from_lines<S: AsRef<str>>(lines: &[S]) -> Result<Self, Fault> {
        Self::with_portals(lines, "")
    }

    /// As [`Self::from_lines`], where each digit of `marks` stands for a pair of portals.
    pub fn with_portals<S: AsRef<str>>(lines: &[S], marks: &str) -> Result<Self, Fault> {
        Self::with_features(lines, marks, 0)
    }

    /// As [`Self::with_portals`], where unless `keys_needed` is 0 each `$` is a key.
    pub fn with_features<S: AsRef<str>>(
        lines: &[S],
        portal_marks: &str,
        keys_needed: u8,
    ) -> Result<Self, Fault> {
        let numbered: Vec<_> = (1..).zip(lines.iter().map(AsRef::as_ref)).collect();
        parse::grid(&numbered, 1, &Features::new(portal_marks, keys_needed))
    }

    /// `grid` is a rectangle within [`MAX_SIDE`].
    fn new(grid: &[Vec<char>], start: Pos, goal: Pos, portals: Vec<[Pos; 2]>) -> Self {
        let cells = grid.iter().flatten();
        let mut board = Self {
            lines: grid.iter().map(String::from_iter).collect(),
            cols: grid[0].len(),
            start,
            goal,
            spawns: parse::find(grid, 'Z').collect(),
            portals,
            keys: Keys::default(),
            exits: cells.map(|&cell| if cell == '#' { WALL } else { 0 }).collect(),
            steps_left: Vec::new(),
        };
        for at in board.floor().collect::<Vec<_>>() {
            let open = Dir::ALL.into_iter().filter(|&dir| !board.is_wall(at.step(dir)));
            let exits = open.map(Dir::bit).sum();
            let index = board.index(at);
            board.exits[index] = exits;
        }
        board.steps_left =
            board.flood(Dir::ALL.map(|dir| goal.step(dir)).into_iter().chain([goal]));
        board
    }

    /// For each cell, the steps to the nearest of `ends`.
    fn flood(&self, ends: impl IntoIterator<Item = Pos>) -> Vec<u32> {
        let mut steps = vec![UNREACHABLE; self.exits.len()];
        let mut queue: VecDeque<_> = ends.into_iter().filter(|&at| !self.is_wall(at)).collect();
        for &at in &queue {
            steps[self.index(at)] = 0;
        }
        while let Some(at) = queue.pop_front() {
            // One comes to stand on a portal by stepping into its other end.
            for next in self.neighbours(self.through(at)) {
                if steps[self.index(next)] == UNREACHABLE {
                    steps[self.index(next)] = steps[self.index(at)] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// How many rows the grid has.
    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// How many columns the grid has.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The grid, every line as wide as the board, with the markers in capitals.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The Y.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// The X.
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// The spawn spots (Z), row by row.
    pub fn spawns(&self) -> &[Pos] {
        &self.spawns
    }

    /// The two ends of each portal.
    pub fn portals(&self) -> &[[Pos; 2]] {
        &self.portals
    }

    /// The digit of each pair of portals.
    pub fn portal_marks(&self) -> String {
        let mark = |[at, _]: &[Pos; 2]| self.lines[at.row as usize].chars().nth(at.col as usize);
        self.portals.iter().filter_map(mark).collect()
    }

    /// Where a player who steps onto `at` lands: at the other end, if it is a portal.
    pub fn through(&self, at: Pos) -> Pos {
        at.through(&self.portals)
    }

    /// The fewest rounds in which a player can finish from the Y, keys included.
    pub fn shortest(&self) -> u32 {
        self.steps_to_go(self.start, KeySet::default()).unwrap_or(0).max(1)
    }

    /// The fewest steps from `at` to the X, if there is a way. [`Self::steps_to_go`] counts keys too.
    pub fn steps_left(&self, at: Pos) -> Option<u32> {
        let steps = if self.is_wall(at) { UNREACHABLE } else { self.steps_left[self.index(at)] };
        (steps != UNREACHABLE).then_some(steps)
    }

    /// The fewest steps from one cell to standing on another, if there is a way.
    pub fn steps_between(&self, from: Pos, to: Pos) -> Option<u32> {
        let steps =
            if self.is_wall(from) { UNREACHABLE } else { self.flood([to])[self.index(from)] };
        (steps != UNREACHABLE).then_some(steps)
    }

    /// The first step of a shortest way between two cells. `None` if there is none to take.
    pub fn way_between(&self, from: Pos, to: Pos) -> Option<Dir> {
        let steps = self.flood([to]);
        let steps_from = |at| if self.is_wall(at) { UNREACHABLE } else { steps[self.index(at)] };
        let nearer = steps_from(from).checked_sub(1)?;
        Dir::ALL.into_iter().find(|&dir| steps_from(self.through(from.step(dir))) == nearer)
    }

    /// Whether `at` is wall, as everything outside the grid is.
    pub fn is_wall(&self, at: Pos) -> bool {
        let inside = (at.row as usize) < self.rows() && (at.col as usize) < self.cols;
        !inside || self.exits[self.index(at)] == WALL
    }

    /// A bit for each wall among `length` cells of the grid, from `first` eastward.
    pub(crate) fn wall_bits(&self, first: Pos, length: u32) -> u128 {
        let cells = &self.exits[self.index(first)..][..length as usize];
        cells.iter().rfold(0, |bits, &exits| bits << 1 | u128::from(exits == WALL))
    }

    /// Whether a figure on the floor cell `at` can step that way.
    pub(crate) fn is_open(&self, at: Pos, dir: Dir) -> bool {
        self.exits[self.index(at)] & dir.bit() != 0
    }

    pub(crate) fn step(&self, figure: &mut Figure) {
        figure.step(|at, dir| self.is_open(at, dir));
    }

    pub(crate) fn neighbours(&self, at: Pos) -> impl Iterator<Item = Pos> {
        Dir::ALL.into_iter().filter(move |&dir| self.is_open(at, dir)).map(move |dir| at.step(dir))
    }

    pub(crate) fn floor(&self) -> impl Iterator<Item = Pos> {
        let row = move |row| (0..self.cols as i16).map(move |col| Pos::new(row, col));
        (0..self.rows() as i16).flat_map(row).filter(|&at| !self.is_wall(at))
    }

    pub(crate) fn cells(&self) -> usize {
        self.exits.len()
    }

    pub(crate) fn index(&self, at: Pos) -> usize {
        at.row as usize * self.cols + at.col as usize
    }
}

/// The board as a file.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Header::of(self))?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

impl TryFrom<String> for Board {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        Ok(Self::parse(text.as_bytes())?.0)
    }
}
