//! What a player can see in fog. It changes no rule, only what is passed on.

use std::sync::LazyLock;

use crate::{Board, Match, PlayerId, Pos};

/// The farthest that a player can see in fog.
pub const MAX_FOG: u8 = 50;

const REACH: i16 = MAX_FOG as i16;
const SIDE: usize = 2 * MAX_FOG as usize + 1;

/// Some of the cells around a viewer, who is in the middle: a row of bits for each row.
type Window = [u128; SIDE];

/// For each cell of a window, what a wall there hides, as rows and their bits. With these a field
/// of view costs a little for each wall in reach, where tracing lines cost much for each cell.
static SHADOWS: LazyLock<Vec<Vec<(usize, u128)>>> = LazyLock::new(|| {
    let middle = Pos::new(REACH, REACH);
    let mut shadows = vec![Vec::new(); SIDE * SIDE];
    let cells =
        (0..SIDE as i16).flat_map(|row| (0..SIDE as i16).map(move |col| Pos::new(row, col)));
    for hidden in cells.filter(|at| at.distance(middle) <= MAX_FOG.into()) {
        for wall in cells_between(middle, hidden) {
            let shadow: &mut Vec<(usize, u128)> =
                &mut shadows[wall.row as usize * SIDE + wall.col as usize];
            match shadow.last_mut() {
                Some((row, bits)) if *row == hidden.row as usize => *bits |= 1 << hidden.col,
                _ => shadow.push((hidden.row as usize, 1 << hidden.col)),
            }
        }
    }
    shadows
});

/// The cells on the straight line between two cells, without those two.
fn cells_between(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let rows = i32::from(to.row - from.row);
    let cols = i32::from(to.col - from.col);
    let steps = rows.abs().max(cols.abs());
    let along =
        move |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps) as i16;
    (1..steps).map(move |step| Pos::new(from.row + along(rows, step), from.col + along(cols, step)))
}

/// The places of the bits that are set, lowest first.
fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Match {
    /// Whether fog is hiding anything, which it stops doing when the match is over.
    pub fn is_foggy(&self) -> bool {
        self.rules().fog.is_some() && !self.is_over()
    }

    /// Whether a figure on `at` shows to this player. To ask of many cells, use [`Self::sight`].
    pub fn can_see(&self, id: PlayerId, at: Pos) -> bool {
        let from = self.player(id).figure.at;
        let reach = self.rules().fog.filter(|_| self.is_foggy());
        reach.is_none_or(|reach| {
            from.distance(at) <= reach.into() && self.board.is_in_sight(from, at)
        })
    }

    /// All that a player sees in fog.
    pub fn sight(&self, id: PlayerId) -> Sight {
        let from = self.player(id).figure.at;
        let corner = Pos::new(from.row - REACH, from.col - REACH);
        let (near, walls) = self.board.surroundings(from, self.rules().fog.unwrap_or(0).into());
        let mut floor: Window = std::array::from_fn(|row| near[row] & !walls[row]);
        for (row, &walls) in walls.iter().enumerate().filter(|_| self.is_foggy()) {
            for &(hidden, bits) in ones(walls).flat_map(|col| &SHADOWS[row * SIDE + col]) {
                floor[hidden] &= !bits;
            }
        }
        // A wall shows when the floor beside it does, or corridors would have ragged sides.
        let lit = std::array::from_fn(|row| {
            let rows = &floor[row.saturating_sub(1)..SIDE.min(row + 2)];
            let level = rows.iter().fold(0, |all, bits| all | bits);
            floor[row] | walls[row] & (level | level << 1 | level >> 1)
        });
        Sight { corner, lit }
    }
}

/// The cells that one player sees in one round of fog.
#[derive(Clone, Debug)]
pub struct Sight {
    corner: Pos,
    lit: Window,
}

impl Sight {
    /// Whether `at` is one of them.
    pub fn contains(&self, at: Pos) -> bool {
        let row = at.row.wrapping_sub(self.corner.row) as usize;
        let col = at.col.wrapping_sub(self.corner.col) as usize;
        row < SIDE && col < SIDE && self.lit[row] >> col & 1 == 1
    }

    /// The cells as runs eastward, row by row: the first cell of each, and its length.
    pub fn runs(&self) -> impl Iterator<Item = (Pos, u16)> {
        (self.corner.row..).zip(&self.lit).flat_map(|(row, &bits)| {
            let first_col = self.corner.col;
            ones(bits & !(bits << 1)).map(move |col| {
                (Pos::new(row, first_col + col as i16), (bits >> col).trailing_ones() as u16)
            })
        })
    }
}

impl Board {
    /// Whether no wall lies on the straight line between two cells.
    pub(crate) fn is_in_sight(&self, from: Pos, to: Pos) -> bool {
        cells_between(from, to).all(|at| !self.is_wall(at))
    }

    /// The grid's cells within `reach` of `from`, and the walls among them.
    fn surroundings(&self, from: Pos, reach: i16) -> (Window, Window) {
        let mut near = [0; SIDE];
        let mut walls = [0; SIDE];
        for row in (from.row - reach).max(0)..(from.row + reach + 1).min(self.rows() as i16) {
            let across = reach - (row - from.row).abs();
            let first = (from.col - across).max(0);
            let length = ((from.col + across + 1).min(self.cols() as i16) - first) as u32;
            let index = (row - from.row + REACH) as usize;
            let shift = first - from.col + REACH;
            near[index] = ((1 << length) - 1) << shift;
            walls[index] = self.wall_bits(Pos::new(row, first), length) << shift;
        }
        (near, walls)
    }
}
