//! Seeded boards: mazes with loops, and open arenas.

use serde::{Deserialize, Serialize};

use crate::dice::Stream;
use crate::{Board, Dice, Dir, MAX_SIDE, Pos};

/// The fewest rows, and the fewest columns, of a generated board.
pub const MIN_GENERATED_SIDE: usize = 7;

/// A kind of generated board.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// Corridors, with loops so that a hunter can be dodged.
    Maze,
    /// Open floor with obstacles.
    Arena,
}

impl Layout {
    /// A board that fits an 80 × 24 terminal.
    pub(crate) fn classroom_board(self, seed: u64) -> Board {
        self.board(22, 75, seed)
    }

    /// A solvable board, its sides clamped to [`MIN_GENERATED_SIDE`] and [`MAX_SIDE`]. The number
    /// of spawn spots depends on the size alone.
    pub fn board(self, rows: usize, cols: usize, seed: u64) -> Board {
        let side = |length: usize| length.clamp(MIN_GENERATED_SIDE, MAX_SIDE) as i16;
        let mut draft = Draft::walled(side(rows), side(cols), Dice::on(Stream::Layout, seed));
        match self {
            Self::Maze => draft.carve_maze(),
            Self::Arena => draft.furnish_arena(),
        }
        draft.mark()
    }
}

impl Board {
    /// What performance is measured on: an open 40 × 120 floor with ten spawn spots.
    pub fn reference() -> Self {
        let mut draft = Draft::walled(40, 120, Dice::new(0));
        draft.fill((1, 38), (1, 118), ' ');
        draft.put(Pos::new(1, 1), 'X');
        draft.put(Pos::new(20, 60), 'Y');
        for nth in 0..10 {
            draft.put(Pos::new(10 + nth / 5 * 20, 12 + nth % 5 * 24), 'Z');
        }
        draft.to_board()
    }
}

/// First and last cell, along one axis.
type Span = (i16, i16);

struct Draft {
    cells: Vec<Vec<char>>,
    rows: i16,
    cols: i16,
    dice: Dice,
}

impl Draft {
    fn walled(rows: i16, cols: i16, dice: Dice) -> Self {
        Self { cells: vec![vec!['#'; cols as usize]; rows as usize], rows, cols, dice }
    }

    fn fill(&mut self, (top, bottom): Span, (left, right): Span, with: char) {
        for row in &mut self.cells[top as usize..=bottom as usize] {
            row[left as usize..=right as usize].fill(with);
        }
    }

    fn put(&mut self, at: Pos, marker: char) {
        self.cells[at.row as usize][at.col as usize] = marker;
    }

    fn between(&mut self, low: i16, high: i16) -> i16 {
        low + self.dice.below((high - low + 1).max(1) as u32) as i16
    }

    /// A depth-first maze of chambers, wide enough to pass a hunter in, with extra doors.
    fn carve_maze(&mut self) {
        let down = chambers(self.rows, 3);
        let across = chambers(self.cols, 6);
        let spans = |at: Pos| Some((*down.get(at.row as usize)?, *across.get(at.col as usize)?));
        let index = |at: Pos| at.row as usize * across.len() + at.col as usize;
        let join = |draft: &mut Self, a: Pos, b: Pos| {
            if let (Some(first), Some(last)) = (spans(a.min(b)), spans(a.max(b))) {
                draft.fill((first.0.0, last.0.1), (first.1.0, last.1.1), ' ');
            }
        };

        let mut visited = vec![false; down.len() * across.len()];
        let mut trail = vec![Pos::new(0, 0)];
        let mut dead_end = false;
        while let Some(&at) = trail.last() {
            visited[index(at)] = true;
            let (fresh, mut known): (Vec<_>, Vec<_>) = (Dir::ALL.iter().map(|&dir| at.step(dir)))
                .filter(|&next| spans(next).is_some())
                .partition(|&next| !visited[index(next)]);
            if fresh.is_empty() {
                trail.pop();
                known.retain(|next| Some(next) != trail.last());
                // Every dead end gets a second door, so that nobody is cornered for good.
                if !known.is_empty() && (dead_end || self.dice.one_in(6)) {
                    let next = self.dice.pick(&known);
                    join(self, at, next);
                }
            } else {
                let next = self.dice.pick(&fresh);
                join(self, at, next);
                trail.push(next);
            }
            dead_end = !fresh.is_empty();
        }
    }

    /// At most one obstacle to a plot and none on a plot's edge, so the floor stays connected.
    fn furnish_arena(&mut self) {
        self.fill((1, self.rows - 2), (1, self.cols - 2), ' ');
        for (top, bottom) in chambers(self.rows, 6) {
            for (left, right) in chambers(self.cols, 11) {
                let tallest = bottom - top - 1;
                let widest = right - left - 1;
                if tallest < 1 || widest < 1 || self.dice.one_in(6) {
                    continue;
                }
                let (height, width) = match self.dice.below(3) {
                    0 => (tallest, 2.min(widest)),
                    1 => (1, self.between((widest + 1) / 2, widest)),
                    _ => (2.min(tallest), 4.min(widest)),
                };
                let row = self.between(top + 1, bottom - height);
                let col = self.between(left + 1, right - width);
                self.fill((row, row + height - 1), (col, col + width - 1), '#');
            }
        }
    }

    /// Start and goal go in opposite corners, spawn spots in the two thirds far from the start.
    fn mark(mut self) -> Board {
        let row = self.dice.pick(&[1, self.rows - 2]);
        let start = Pos::new(row, self.dice.pick(&[1, self.cols - 2]));
        let goal = Pos::new(self.rows - 1 - start.row, self.cols - 1 - start.col);
        self.put(start, 'Y');
        self.put(goal, 'X');
        let far = |at: &Pos| at.distance(start) > start.distance(goal) / 3 && at.distance(goal) > 2;
        let mut spots: Vec<_> = self.to_board().floor().filter(far).collect();
        self.dice.shuffle(&mut spots);
        let wanted = (self.rows as usize * self.cols as usize / 500).clamp(1, 200);
        for spot in spots.into_iter().take(wanted) {
            self.put(spot, 'Z');
        }
        self.to_board()
    }

    fn to_board(&self) -> Board {
        let lines: Vec<_> = self.cells.iter().map(String::from_iter).collect();
        Board::from_lines(&lines).expect("carving keeps all the floor connected")
    }
}

/// Divides the inside of a side into at least two spans about `pitch` apart, a wall between each.
fn chambers(side: i16, pitch: i16) -> Vec<Span> {
    let length = i32::from(side - 1);
    let count = i32::from((side - 1) / pitch).max(2);
    let wall = |nth: i32| (nth * length / count) as i16;
    (0..count).map(|nth| (wall(nth) + 1, wall(nth + 1) - 1)).collect()
}
