//! Cells and directions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 512;

/// A cell, counted from 0 at the top left. In JSON it is `[row, col]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Pos {
    /// From the top.
    pub row: i16,
    /// From the left.
    pub col: i16,
}

impl Pos {
    /// The cell in this row and column.
    #[inline]
    pub const fn new(row: i16, col: i16) -> Self {
        Self { row, col }
    }

    /// The row and column as indexes; `None` above or left of the board.
    pub fn indexes(self) -> Option<(usize, usize)> {
        Some((self.row.try_into().ok()?, self.col.try_into().ok()?))
    }

    /// |Δrow| + |Δcol|, walls ignored.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        let apart = |one: i16, other: i16| (i32::from(one) - i32::from(other)).unsigned_abs();
        apart(self.row, other.row) + apart(self.col, other.col)
    }

    /// The next cell that way, wall or not.
    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        const OFFSETS: [(i16, i16); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
        let (rows, cols) = OFFSETS[dir as usize];
        Self::new(self.row.wrapping_add(rows), self.col.wrapping_add(cols))
    }

    /// Whether a player here has come to `goal`. Beside it is near enough.
    #[inline]
    pub fn reaches(self, goal: Self) -> bool {
        self.distance(goal) <= 1
    }

    /// Where a player who steps onto this cell lands: at the other end, if it is one of `portals`.
    #[inline]
    pub fn through(self, portals: &[[Self; 2]]) -> Self {
        let other_end = |&[one, other]: &[Self; 2]| {
            (self == one).then_some(other).or((self == other).then_some(one))
        };
        portals.iter().find_map(other_end).unwrap_or(self)
    }

    /// The way to `target` along one axis. When level with it, that is south or east.
    #[inline]
    pub fn towards(self, target: Self, vertically: bool) -> Dir {
        match vertically {
            true if target.row < self.row => Dir::N,
            true => Dir::S,
            false if target.col < self.col => Dir::W,
            false => Dir::E,
        }
    }
}

impl From<[i16; 2]> for Pos {
    fn from([row, col]: [i16; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for [i16; 2] {
    fn from(pos: Pos) -> Self {
        [pos.row, pos.col]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A compass direction, 0 to 3 clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    /// Up.
    N,
    /// Right.
    E,
    /// Down.
    S,
    /// Left.
    W,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// This direction after some quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// A quarter turn clockwise.
    #[inline]
    pub fn right(self) -> Self {
        self.turned(1)
    }

    /// The opposite way.
    #[inline]
    pub fn reverse(self) -> Self {
        self.turned(2)
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        self.turned(3)
    }

    /// Its bit in a set of directions.
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}
