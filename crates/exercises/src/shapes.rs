//! The kinds of board that cases are drawn on.

use escape_game::{Dice, Dir, Pos};
use serde::Deserialize;

/// The length of a tunnel, which a shield outlasts by a few steps.
const TUNNEL: i16 = 7;

/// Each has its start in the west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    /// One row, with the X at its east end.
    Corridor,
    /// A path that goes only east and south.
    Stairs,
    /// A winding path with no fork.
    Path,
    /// One cell wide. Without loops there is one way between any two cells.
    Maze,
    Room,
    /// A room with pillars.
    Hall,
    /// A hall that is entered by a narrow tunnel, in which the first spawn spot is.
    Tunnel,
}

/// A board that is being drawn.
pub(crate) struct Grid {
    cells: Vec<Vec<char>>,
    rows: i16,
    cols: i16,
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
}

impl Shape {
    /// The fewest rows and columns that it can be drawn in.
    pub(crate) fn least_size(self) -> [u8; 2] {
        match self {
            Self::Corridor => [3, 7],
            Self::Stairs | Self::Path | Self::Room => [5, 7],
            Self::Maze | Self::Hall => [7, 7],
            Self::Tunnel => [7, 2 * TUNNEL as u8 + 1],
        }
    }

    /// It has its Y and its X. `loops` are the walls that are taken out of a maze.
    pub(crate) fn draw(self, [rows, cols]: [u8; 2], loops: u8, dice: &mut Dice) -> Grid {
        // Walls take every other row and column of a maze.
        let side = |side: u8| {
            i16::from(if matches!(self, Self::Path | Self::Maze) { (side - 1) | 1 } else { side })
        };
        let mut grid = Grid::solid(if self == Self::Corridor { 3 } else { side(rows) }, side(cols));
        match self {
            Self::Corridor => grid.corridor(dice),
            Self::Stairs => grid.stairs(dice),
            Self::Path => grid.path(dice),
            Self::Maze => grid.maze(loops, dice),
            Self::Room => grid.room(dice),
            Self::Hall => grid.hall(dice),
            Self::Tunnel => grid.tunnel(dice),
        }
        grid.put(grid.start, 'Y');
        grid.put(grid.goal, 'X');
        grid
    }
}

fn between(low: i16, high: i16, dice: &mut Dice) -> i16 {
    low + dice.below((high - low + 1).max(1) as u32) as i16
}

impl Grid {
    fn solid(rows: i16, cols: i16) -> Self {
        let cells = vec![vec!['#'; cols as usize]; rows as usize];
        Self { cells, rows, cols, start: Pos::new(1, 1), goal: Pos::new(rows - 2, cols - 2) }
    }

    pub(crate) fn put(&mut self, at: Pos, mark: char) {
        self.cells[at.row as usize][at.col as usize] = mark;
    }

    /// `None` on the outer wall, and beyond it.
    fn inner_mark(&self, at: Pos) -> Option<char> {
        let is_inside =
            (1..self.rows - 1).contains(&at.row) && (1..self.cols - 1).contains(&at.col);
        is_inside.then(|| self.cells[at.row as usize][at.col as usize])
    }

    /// The cells within the outer wall that have this mark.
    pub(crate) fn all(&self, mark: char) -> Vec<Pos> {
        let cells =
            (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Pos::new(row, col)));
        cells.filter(|&at| self.inner_mark(at) == Some(mark)).collect()
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        self.cells.iter().map(String::from_iter).collect()
    }

    fn clear(&mut self) {
        for at in self.all('#') {
            self.put(at, ' ');
        }
    }

    fn corridor(&mut self, dice: &mut Dice) {
        self.clear();
        self.start.col = between(2, self.cols / 3, dice);
    }

    fn stairs(&mut self, dice: &mut Dice) {
        let (mut at, mut goes_east) = (self.start, true);
        while at != self.goal {
            goes_east = at.row == self.goal.row || (goes_east && at.col < self.goal.col);
            at = at.step(if goes_east { Dir::E } else { Dir::S });
            self.put(at, ' ');
            goes_east ^= dice.one_in(3);
        }
    }

    /// Digs from the start, mostly onwards, but from anywhere one time in `forks`. Gives the way to
    /// each junction, the longest last.
    fn dig(&mut self, forks: u32, dice: &mut Dice) -> Vec<Vec<Pos>> {
        self.start.row = 1 + 2 * between(0, self.rows / 2 - 1, dice);
        self.put(self.start, ' ');
        let (mut open, mut ways) = (vec![vec![self.start]], Vec::new());
        while !open.is_empty() {
            let nth = if dice.one_in(forks) {
                dice.below(open.len() as u32) as usize
            } else {
                open.len() - 1
            };
            let at = open[nth][open[nth].len() - 1];
            let is_fresh = |dir: &Dir| self.inner_mark(at.step(*dir).step(*dir)) == Some('#');
            let fresh: Vec<_> = Dir::ALL.into_iter().filter(is_fresh).collect();
            if fresh.is_empty() {
                ways.push(open.remove(nth));
                continue;
            }
            let dir = dice.pick(&fresh);
            let dug = [at.step(dir), at.step(dir).step(dir)];
            dug.iter().for_each(|&cell| self.put(cell, ' '));
            open.push([&open[nth][..], &dug].concat());
        }
        ways.sort_by_key(Vec::len);
        ways
    }

    fn path(&mut self, dice: &mut Dice) {
        let way = self.dig(u32::MAX, dice).pop().unwrap_or_default();
        for at in self.all(' ').into_iter().filter(|at| !way.contains(at)) {
            self.put(at, '#');
        }
        self.goal = way.last().copied().unwrap_or(self.goal);
    }

    /// With loops the X is away from the outer wall, so that a hand on that wall may never find it.
    fn maze(&mut self, loops: u8, dice: &mut Dice) {
        let ways = self.dig(4, dice);
        let is_inner =
            |at: &Pos| (3..self.rows - 3).contains(&at.row) && (3..self.cols - 3).contains(&at.col);
        let mut ends = ways.iter().filter_map(|way| way.last().copied());
        self.goal = ends.rfind(|at| loops == 0 || is_inner(at)).unwrap_or(self.goal);
        let mut doors = self.all('#');
        doors.retain(|at| (at.row + at.col) % 2 == 1);
        dice.shuffle(&mut doors);
        for door in doors.into_iter().take(loops.into()) {
            self.put(door, ' ');
        }
    }

    fn room(&mut self, dice: &mut Dice) {
        self.clear();
        let (down, across) = ((self.rows - 1) / 3, self.cols / 4);
        self.start = Pos::new(between(1, down, dice), between(1, across, dice));
        self.goal = Pos::new(
            self.rows - 1 - between(1, down, dice),
            self.cols - 1 - between(1, across, dice),
        );
    }

    fn hall(&mut self, dice: &mut Dice) {
        self.clear();
        for at in self.all(' ') {
            if at.row % 3 == 0 && at.col % 4 == 0 && at.col < self.cols - 3 && dice.one_in(2) {
                self.put(at, '#');
            }
        }
        self.start.row = between(1, self.rows - 2, dice);
        self.goal.row = between(1, self.rows - 2, dice);
    }

    fn tunnel(&mut self, dice: &mut Dice) {
        self.hall(dice);
        for at in self.all(' ').into_iter().chain(self.all('#')) {
            if at.col <= TUNNEL + 1 {
                self.put(at, if at.row == self.start.row || at.col > TUNNEL { ' ' } else { '#' });
            }
        }
        self.put(Pos::new(self.start.row, TUNNEL - 1), 'Z');
    }
}
