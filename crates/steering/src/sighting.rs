//! As much of a scene as steering needs.

use std::sync::Arc;

use escape_protocol::{Board, Figure, Phase, Player, Pos, Scene};

/// The latest that the server has said of a player's own figure.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    pub board: Arc<Board>,
    pub round: u32,
    pub tick_ms: u32,
    /// Whether rounds come by the clock.
    pub ticking: bool,
    /// `None` unless the player is on the board of a match that is not over.
    pub figure: Option<Figure>,
    pub stunned: bool,
    /// The X, if coming beside it would be a finish.
    pub open_goal: Option<Pos>,
}

impl Sighting {
    /// `me` is `None` for a watcher.
    pub fn of(scene: &Scene, me: Option<&Player>, goal_is_open: bool) -> Self {
        let is_under_way = matches!(scene.phase, Phase::Countdown(_) | Phase::Race);
        let me = me.filter(|me| is_under_way && me.status.is_on_board());
        Self {
            board: scene.board.clone(),
            round: scene.round,
            tick_ms: scene.info.tick_ms,
            ticking: scene.ticking,
            figure: me.and_then(|me| me.figure),
            stunned: me.is_some_and(|me| me.stunned),
            open_goal: goal_is_open.then_some(scene.board.goal),
        }
    }
}
