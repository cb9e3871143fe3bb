//! Who has tried to join with another release's client. It hangs up on our greeting, before it
//! gives a name, so an address is all that the teacher can be told.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use escape_protocol::Text;
use parking_lot::{Mutex, MutexGuard};
use tokio::time::Instant;

/// More than a class has. Past this, others are neither listed nor logged.
const MAX_LISTED: usize = 128;
/// A later join from the address proves nothing, since many students may share it.
const LISTED_FOR: Duration = Duration::from_secs(5 * 60);

/// When each address last tried.
#[derive(Default)]
pub(crate) struct WrongClients(Mutex<BTreeMap<IpAddr, Instant>>);

impl WrongClients {
    pub(crate) fn add(&self, address: IpAddr) {
        let mut recent = self.recent();
        if recent.len() < MAX_LISTED && recent.insert(address, Instant::now()).is_none() {
            tracing::warn!("{address} has another release's client, and must download it again.");
        }
    }

    pub(super) fn list(&self) -> Vec<Text> {
        self.recent().keys().map(|address| address.to_string().into()).collect()
    }

    fn recent(&self) -> MutexGuard<'_, BTreeMap<IpAddr, Instant>> {
        let mut tries = self.0.lock();
        tries.retain(|_, tried| tried.elapsed() < LISTED_FOR);
        tries
    }
}
