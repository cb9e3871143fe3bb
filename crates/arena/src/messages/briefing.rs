//! What stays the same for as long as the board does.

use escape_game::{Board, Pos, StarRule};
use escape_protocol::Scene;
use serde::{Deserialize, Serialize};

/// Fields are only added, so it stays the same.
const FORMAT: u32 = 1;

/// The `start` message.
#[derive(Serialize, Deserialize)]
pub(crate) struct Briefing {
    format: u32,
    pub(crate) you: usize,
    pub(crate) board: Vec<String>,
    pub(crate) goal: Pos,
    pub(crate) mode: String,
    pub(crate) portals: Vec<[Pos; 2]>,
    pub(crate) keys: Vec<Pos>,
    pub(crate) keys_needed: u8,
    pub(crate) checkpoints: Vec<Vec<Pos>>,
    pub(crate) round_limit: Option<u32>,
    pub(crate) star_rule: StarRule,
    pub(crate) lives: Option<u32>,
    pub(crate) fog: Option<u8>,
    pub(crate) blaster: bool,
}

impl Briefing {
    pub(super) fn new(scene: &Scene, you: usize) -> Self {
        let Scene { info, board, .. } = scene;
        Self {
            format: FORMAT,
            you,
            board: board.lines.iter().map(ToString::to_string).collect(),
            goal: board.goal,
            mode: info.mode.to_string(),
            portals: board.portals.clone(),
            keys: info.keys.clone(),
            keys_needed: info.keys_needed,
            checkpoints: info.checkpoints.clone(),
            round_limit: info.round_limit,
            star_rule: if info.stars_hunt { StarRule::Hunt } else { StarRule::Wander },
            lives: info.lives,
            fog: info.fog,
            blaster: info.has_blaster,
        }
    }

    /// The board with its routes worked out; `None` if the lines do not make one.
    pub(crate) fn to_board(&self) -> Option<Board> {
        let mark = |[at, _]: &[Pos; 2]| {
            self.board.get(usize::try_from(at.row).ok()?)?.chars().nth(at.col.try_into().ok()?)
        };
        let marks: String = self.portals.iter().filter_map(mark).collect();
        Board::with_features(&self.board, &marks, self.keys_needed).ok()
    }
}
