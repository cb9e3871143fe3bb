//! Everything that a client knows of its room. One that skips rounds loses nothing else.

mod info;
mod player;
mod results;
mod state;
mod tables;
mod teams;

pub use self::info::{Board, MatchInfo};
pub use self::player::{Badge, Player, PlayerKind, SeatId};
pub use self::results::{Absence, Feat, Measure, Remark, Results, Run, Tip};
pub use self::state::{Annotation, Hunter, Phase, Scene, Start};
pub use self::tables::{Table, TableLine, TieBreaker};
pub use self::teams::{TEAMS, Team};
