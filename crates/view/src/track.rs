//! What lies along the route for one player: keys, checkpoints, and an X that may be shut.

use escape_protocol::{Player, Pos, SeatId};

use crate::Viewer;

/// A key on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySpot {
    pub at: Pos,
    /// Whether the player has yet to take it, and still needs a key.
    pub is_wanted: bool,
}

/// A line across the route, to which a caught player returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint<'a> {
    pub cells: &'a [Pos],
    /// Whether the player has passed it in this lap.
    pub is_passed: bool,
}

/// In these, `player` is whom the screen is about: the viewer, or the one whom they follow.
impl Viewer {
    /// The board's keys.
    pub fn keys(&self, player: Option<SeatId>) -> Vec<KeySpot> {
        let player = player.and_then(|seat| self.scene.player(seat));
        let is_wanted =
            |key| player.is_none_or(|own| !own.holds(key) && self.keys_lacking(own) > 0);
        let keys = self.scene.info.keys.iter();
        keys.enumerate().map(|(key, &at)| KeySpot { at, is_wanted: is_wanted(key) }).collect()
    }

    /// The checkpoints, in the order of the route.
    pub fn checkpoints(&self, player: Option<SeatId>) -> Vec<Checkpoint<'_>> {
        let player = player.and_then(|seat| self.scene.player(seat));
        let passed = player.map_or(0, |own| usize::from(own.checkpoints_passed));
        let lines = self.scene.info.checkpoints.iter();
        lines
            .enumerate()
            .map(|(nth, cells)| Checkpoint { cells, is_passed: nth < passed })
            .collect()
    }

    /// The cells of the first checkpoint that still lies between the player and the X. It may not be
    /// the first that is not passed, since a portal leads round some.
    pub fn next_checkpoint(&self, player: Option<SeatId>) -> &[Pos] {
        let from_goal = |at: Pos| self.routes.steps_left(at, u8::MAX);
        let figure = player.and_then(|seat| self.scene.player(seat)?.figure);
        let own = figure.and_then(|figure| from_goal(figure.at)).unwrap_or(u32::MAX);
        let lies_ahead = |line: &Checkpoint| {
            !line.is_passed && line.cells.first().and_then(|&at| from_goal(at)) < Some(own)
        };
        self.checkpoints(player).into_iter().find(lies_ahead).map_or(&[], |line| line.cells)
    }

    /// Whether reaching the X would count.
    pub fn goal_is_open(&self, player: Option<SeatId>) -> bool {
        let scene = &self.scene;
        let player = player.and_then(|seat| self.scene.player(seat));
        scene.info.goal_counts
            && !scene.sealed
            && player.is_none_or(|own| self.keys_lacking(own) == 0)
    }

    /// Whether the fire key drops decoys in this match.
    pub fn has_decoys(&self) -> bool {
        self.scene.info.has_decoys
    }

    /// Whether the viewer still has this lap's decoy to drop.
    pub fn decoy_is_ready(&self) -> bool {
        self.me().is_some_and(|own| own.has_decoy)
    }

    pub(crate) fn keys_needed(&self) -> u32 {
        self.scene.info.keys_needed.into()
    }

    pub(crate) fn keys_lacking(&self, player: &Player) -> u32 {
        self.keys_needed().saturating_sub(player.keys.count_ones())
    }
}
