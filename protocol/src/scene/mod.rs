//! Everything that a client knows of its room. One that skips rounds loses nothing else.

mod info;
mod player;
mod results;
mod state;
mod tables;

pub use self::info::{Board, MatchInfo};
pub use self::player::{Badge, Player, PlayerKind, SeatId};
pub use self::results::{Absence, Feat, Measure, Remark, Results, Run, Tip};
pub use self::state::{Annotation, Hunter, Phase, Scene, Start, TEAMS, Team};
pub use self::tables::{Table, TableLine, TieBreaker};
