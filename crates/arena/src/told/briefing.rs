//! What stays the same for as long as the board does.

use escape_game::{Board, Pos, StarRule};
use escape_protocol::{self as wire, Brief, Scene};
use serde::{Deserialize, Serialize};

use crate::scene::game_cell;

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
    /// A server that has only wire 1 does not say.
    pub(crate) star_rule: Option<StarRule>,
    pub(crate) lives: Option<u32>,
    pub(crate) fog: Option<u8>,
    pub(crate) blaster: bool,
}

impl Briefing {
    pub(super) fn new(scene: &Scene, you: usize) -> Self {
        let snapshot = &scene.snapshot;
        let known = scene.details.brief.as_deref();
        let unknown = Brief::default();
        let brief = known.unwrap_or(&unknown);
        let cells = |cells: &Vec<wire::Pos>| cells.iter().copied().map(game_cell).collect();
        let star_rule =
            |brief: &Brief| if brief.stars_hunt { StarRule::Hunt } else { StarRule::Wander };
        Self {
            format: FORMAT,
            you,
            board: snapshot.board.lines.iter().map(ToString::to_string).collect(),
            goal: game_cell(snapshot.board.goal),
            mode: scene.mode().to_owned(),
            portals: snapshot.portals().iter().map(|ends| ends.map(game_cell)).collect(),
            keys: cells(&brief.keys),
            keys_needed: brief.keys_needed,
            checkpoints: brief.checkpoints.iter().map(cells).collect(),
            round_limit: snapshot.stage.round_limit,
            star_rule: known.map(star_rule),
            lives: snapshot.stage.lives,
            fog: brief.fog,
            blaster: snapshot.is_blaster(),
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
