//! Telling clients where the server is, over mDNS.

use std::net::IpAddr;

use escape_protocol::{Name, SERVICE_TYPE};
use mdns_sd::{ServiceDaemon, ServiceInfo};

const MAX_ADDRESSES: usize = 4;

/// Answers mDNS queries until it is dropped.
pub(crate) struct Announcement {
    port: u16,
    host: String,
    addresses: Vec<IpAddr>,
    daemon: Option<Daemon>,
}

struct Daemon(ServiceDaemon);

impl Announcement {
    /// It says nothing until it is given addresses.
    pub(crate) fn new(port: u16) -> Self {
        let host = format!("escape-{}.local.", escape_store::new_code::<6>().to_lowercase());
        Self { port, host, addresses: Vec::new(), daemon: None }
    }

    /// Takes the machine's addresses, the likeliest first. After a failure it tries again.
    pub(crate) fn update(&mut self, addresses: impl Iterator<Item = IpAddr>) {
        let addresses: Vec<_> = addresses.take(MAX_ADDRESSES).collect();
        let are_new = addresses != self.addresses;
        if are_new {
            self.addresses = addresses;
            // A daemon announces only on the adapters that it had when it was given the service.
            self.daemon = None;
        }
        if self.daemon.is_none() && !self.addresses.is_empty() {
            match self.register() {
                Ok(daemon) => self.daemon = Some(daemon),
                Err(error) if are_new => {
                    tracing::warn!("students must type the address, as mDNS failed: {error}");
                }
                Err(_) => {}
            }
        }
    }

    fn register(&self) -> Result<Daemon, mdns_sd::Error> {
        let machine = whoami::hostname().unwrap_or_default();
        let machine = Name::fitted(machine.split('.').next().unwrap_or_default());
        let info = ServiceInfo::new(
            SERVICE_TYPE,
            &format!("{machine} {}", self.port),
            &self.host,
            &self.addresses[..],
            self.port,
            &[("version", escape_protocol::VERSION)][..],
        )?;
        let daemon = Daemon(ServiceDaemon::new()?);
        daemon.0.register(info)?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}
