//! The control plane: JSON lines that `--control` and the teacher's console both speak. None of
//! it can be sent over a player's connection.
//!
//! Functions here that read or write JSON are `#[inline]`. That leaves their bulk to callers, which
//! are optimised less than this crate and so build faster.

mod key;
mod op;
mod released;
mod reply;
mod report;

pub use self::key::{ConsoleHello, ConsoleKey};
pub use self::op::{MatchChange, Op};
pub use self::released::{ClassStatus, HeatStatus, PlayerStatus, RoomStatus, TournamentStatus};
pub use self::reply::Reply;
pub use self::report::{
    AddressReport, ClassReport, HeatReport, HeatState, LeagueReport, PlayerReport, RoomReport,
    TournamentReport, Trouble,
};

/// The longest line that a server reads.
pub const MAX_LINE: usize = 8 << 10;
