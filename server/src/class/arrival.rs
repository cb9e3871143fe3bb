//! Someone at the door, before the class knows who they are.

use std::net::{IpAddr, Ipv4Addr};

use escape_protocol::Join;

use super::devices::Device;

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// The server's own, or the console's: past the lock and the join code.
    pub(crate) trusted: bool,
}

impl Peer {
    pub(crate) const OURSELVES: Self =
        Self { address: IpAddr::V4(Ipv4Addr::LOCALHOST), trusted: true };

    pub(crate) fn stranger(address: IpAddr) -> Self {
        Self { address, trusted: false }
    }
}

/// Someone at the door.
pub(crate) struct Arrival {
    pub(crate) join: Join,
    pub(crate) peer: Peer,
    /// Their client has kept running since it was given its token, so they are the same student.
    pub(crate) is_reconnecting: bool,
}

impl Arrival {
    pub(super) fn device(&self) -> Device {
        Device { address: self.peer.address, id: self.join.device }
    }
}
