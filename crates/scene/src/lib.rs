//! The one translation from a match to what the wire says of it, for rooms, replays and bots alike.

mod figures;
mod fog;
mod observer;
mod pool;
mod results;
mod scenery;

pub use figures::Participant;
pub use fog::{edge_of, through_fog};
pub use observer::{Observer, seat_of, spectate};
pub use pool::BoardPool;
pub use results::{Finisher, Honours, Story, results};
pub use scenery::{Heading, Scenery};
