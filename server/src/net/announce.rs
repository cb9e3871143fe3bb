//! Telling clients where the server is, over mDNS.

use std::net::SocketAddr;

use escape_protocol::{Name, SERVICE_TYPE};
use mdns_sd::{ServiceDaemon, ServiceInfo};

use crate::directions::survey;

const MAX_ADDRESSES: usize = 4;

/// Answers mDNS queries until it is dropped.
pub(crate) struct Announcement(ServiceDaemon);

impl Announcement {
    /// `None` on loopback, which announces nothing, and where multicast is not to be had.
    pub(crate) fn start(bound: SocketAddr) -> Option<Self> {
        if bound.ip().is_loopback() {
            return None;
        }
        Self::register(bound)
            .inspect_err(|error| {
                tracing::warn!("students must type the address, as mDNS failed: {error}")
            })
            .ok()
    }

    fn register(bound: SocketAddr) -> Result<Self, mdns_sd::Error> {
        let machine = whoami::hostname().unwrap_or_default();
        let machine = Name::fitted(machine.split('.').next().unwrap_or_default());
        let instance = format!("{machine} {}", bound.port());
        let host = format!("escape-{}.local.", escape_store::new_code::<6>().to_lowercase());
        let addresses: Vec<_> =
            survey(bound.ip()).iter().map(|adapter| adapter.ip).take(MAX_ADDRESSES).collect();
        let properties = [("version", escape_protocol::VERSION)];
        let info = ServiceInfo::new(
            SERVICE_TYPE,
            &instance,
            &host,
            &addresses[..],
            bound.port(),
            &properties[..],
        )?;
        let announcement = Self(ServiceDaemon::new()?);
        announcement.0.register(info)?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}
