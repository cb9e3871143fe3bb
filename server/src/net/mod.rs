//! Listening, greeting, and one connection's messages on their way to its room.

mod announce;
mod connection;
mod entrance;
mod hand_in;
mod limiter;
mod listen;
mod split;

pub(crate) use self::announce::{Beacon, reachable_addresses};
pub(crate) use self::connection::TIME_TO_JOIN;
pub(crate) use self::entrance::Entrance;
pub(crate) use self::listen::bind;
