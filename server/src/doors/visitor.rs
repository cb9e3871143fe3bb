//! One socket at a door.

use std::net::IpAddr;

use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;

pub(crate) struct Visitor {
    pub(super) socket: TcpStream,
    pub(super) from: IpAddr,
    /// Their place at the door, for as long as it is held.
    pub(super) place: OwnedSemaphorePermit,
}
