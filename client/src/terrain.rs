//! A board unpacked for drawing, and in fog what the player has seen of it.

use std::collections::HashSet;

use escape_protocol::{Dir, Pos, Scene};

#[derive(Default)]
pub(crate) struct Terrain {
    cells: Vec<Vec<char>>,
    /// For each row, the column and character of every wall or drawing. Most cells are neither.
    marked: Vec<Vec<(i16, char)>>,
    cols: u16,
    /// In fog, the cells seen so far.
    seen: Option<HashSet<Pos>>,
    /// The floor that is in sight. There is none without fog.
    lit_floor: Vec<Pos>,
}

impl Terrain {
    pub(crate) fn new(scene: &Scene) -> Self {
        let cells: Vec<Vec<char>> =
            scene.board.lines.iter().map(|line| line.chars().collect()).collect();
        let cols = cells.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let marked_in = |row: &Vec<char>| {
            (0..=i16::MAX)
                .zip(row.iter().copied())
                .filter(|(_, cell)| !" XYZ".contains(*cell))
                .collect()
        };
        Self { marked: cells.iter().map(marked_in).collect(), cells, cols, ..Self::default() }
    }

    pub(crate) fn remember(&mut self, scene: &Scene) {
        let lit = scene.lit.as_ref();
        let mut seen = self.seen.take().filter(|_| scene.round > 0).unwrap_or_default();
        self.lit_floor.clear();
        for &(start, length) in lit.into_iter().flatten() {
            let run =
                std::iter::successors(Some(start), |at| Some(at.step(Dir::E))).take(length.into());
            for at in run {
                let Some(cell) = self.cell(at) else { continue };
                seen.insert(at);
                self.lit_floor.extend(" YZ".contains(cell).then_some(at));
            }
        }
        self.seen = lit.map(|_| seen);
    }

    pub(crate) fn cols(&self) -> u16 {
        self.cols
    }

    pub(crate) fn rows(&self) -> u16 {
        self.cells.len() as u16
    }

    /// `None` outside the board, and where fog still hides it.
    pub(crate) fn cell(&self, at: Pos) -> Option<char> {
        let (row, col) = at.indexes()?;
        self.cells.get(row)?.get(col).copied().filter(|_| self.is_known(at))
    }

    /// Of `length` cells eastward from `first`, the walls and drawings that are known.
    pub(crate) fn row(&self, first: Pos, length: u16) -> impl Iterator<Item = (Pos, char)> {
        let row = usize::try_from(first.row).ok().and_then(|row| self.marked.get(row));
        let row = row.map_or(&[][..], Vec::as_slice);
        let cells = row[row.partition_point(|&(col, _)| col < first.col)..].iter();
        let cells = cells.take_while(move |&&(col, _)| col - first.col < length as i16);
        cells
            .map(move |&(col, cell)| (Pos { col, ..first }, cell))
            .filter(|&(at, _)| self.is_known(at))
    }

    pub(crate) fn lit_floor(&self) -> &[Pos] {
        &self.lit_floor
    }

    fn is_known(&self, at: Pos) -> bool {
        self.seen.as_ref().is_none_or(|seen| seen.contains(&at))
    }

    pub(crate) fn is_floor(&self, at: Pos) -> bool {
        self.cell(at).is_some_and(|cell| cell != '#')
    }

    /// Whether a wall's outline runs on from `at`: into another wall, with floor alongside.
    pub(crate) fn outline_runs(&self, at: Pos, dir: Dir) -> bool {
        let next = at.step(dir);
        let sides = [dir.turned(1), dir.turned(3)];
        self.cell(next) == Some('#')
            && sides
                .iter()
                .any(|&side| self.is_floor(at.step(side)) || self.is_floor(next.step(side)))
    }
}
