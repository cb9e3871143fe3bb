//! Listening, greeting, and one connection's messages on their way to its room.

mod announce;
mod connection;
mod drain;
mod entrance;
mod hand_in;
mod limiter;
mod listen;
mod newcomer;
mod rate;
mod relay;
mod server_key;
mod signpost;
mod split;

pub(crate) use self::announce::Announcement;
pub(crate) use self::connection::TIME_TO_JOIN;
pub(crate) use self::entrance::Entrance;
pub(crate) use self::listen::bind;
pub(crate) use self::server_key::server_key;
