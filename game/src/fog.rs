//! What a player can see in fog. It changes no rule, only what is passed on.

use crate::{Board, Match, PlayerId, Pos};

/// The farthest that a player can see in fog.
pub const MAX_FOG: u8 = 50;

impl Match {
    /// Whether fog is hiding anything, which it stops doing when the match is over.
    pub fn is_foggy(&self) -> bool {
        self.rules().fog.is_some() && !self.is_over()
    }

    /// Whether a figure on `at` shows to this player.
    pub fn can_see(&self, id: PlayerId, at: Pos) -> bool {
        let from = self.player(id).figure.at;
        let reach = self.rules().fog.filter(|_| self.is_foggy());
        reach.is_none_or(|reach| {
            from.distance(at) <= reach.into() && self.board.is_in_sight(from, at)
        })
    }

    /// The cells that a player sees in fog, row by row. A wall shows when the floor beside it
    /// does, or corridors would have ragged sides.
    pub fn field_of_view(&self, id: PlayerId) -> Vec<Pos> {
        let from = self.player(id).figure.at;
        let reach = i16::from(self.rules().fog.unwrap_or(0));
        let rows = (from.row - reach).max(0)..(from.row + reach + 1).min(self.board.rows() as i16);
        let cols = (from.col - reach).max(0)..(from.col + reach + 1).min(self.board.cols() as i16);
        let near = rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)));
        let near = near.filter(|at| at.distance(from) <= reach as u32);
        let floor: Vec<_> =
            near.clone().filter(|&at| !self.board.is_wall(at) && self.can_see(id, at)).collect();
        let is_lit = |at: Pos| floor.binary_search(&at).is_ok();
        let beside_lit =
            |at: Pos| (0..9).any(|n| is_lit(Pos::new(at.row + n / 3 - 1, at.col + n % 3 - 1)));
        near.filter(|&at| if self.board.is_wall(at) { beside_lit(at) } else { is_lit(at) })
            .collect()
    }
}

impl Board {
    /// Whether no wall lies on the straight line between two cells.
    pub(crate) fn is_in_sight(&self, from: Pos, to: Pos) -> bool {
        let rows = i32::from(to.row - from.row);
        let cols = i32::from(to.col - from.col);
        let steps = rows.abs().max(cols.abs());
        let along =
            |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps) as i16;
        (1..steps).all(|step| {
            !self.is_wall(Pos::new(from.row + along(rows, step), from.col + along(cols, step)))
        })
    }
}
