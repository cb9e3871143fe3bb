//! The control plane: JSON lines that `--control` and the teacher's console both speak. None of
//! it can be sent over a player's connection.

mod key;
mod op;
mod reply;
mod report;
mod workshop;

pub use self::key::{ConsoleHello, ConsoleKey, PageKey};
pub use self::op::{MatchChange, Op, USUAL_FREEZE};
pub use self::reply::Reply;
pub use self::report::{
    AddressReport, ClassReport, HeatReport, HeatState, LeagueReport, PlayerReport, RoomReport,
    SharedCode, StrayCodes, TournamentReport, Trouble, Unseated, UnseatedReport,
};
pub use self::workshop::{HandInReport, WorkshopReport};

/// The longest line that a server reads.
pub const MAX_LINE: usize = 8 << 10;
