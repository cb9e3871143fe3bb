//! The reference room on renet, with our rules and our deltas, so that only the network differs.
//!
//! Each room is a renet server with a UDP socket of its own, which it reads and writes once a round.
//! Rounds and keys go reliably and in order, as ours do, and netcode encrypts them.

mod load;
mod server;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub(crate) use self::load::play;
pub(crate) use self::server::serve;

const PROTOCOL: u64 = 1;
const KEY: [u8; 32] = [1; 32];

/// The rooms share a port, on successive loopback addresses.
fn address(port: u16, room: u32) -> SocketAddr {
    (Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + room), port).into()
}

fn time_of_day() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
