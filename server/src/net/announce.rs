//! Telling the class where the server is: on the teacher's screen, and over mDNS.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use escape_protocol::{Name, SERVICE_TYPE};
use mdns_sd::{ServiceDaemon, ServiceInfo};

/// The addresses by which others can reach a socket bound to `bound`, likeliest first.
pub(crate) fn reachable_addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let mut found = if_addrs::get_if_addrs().unwrap_or_default();
    found.retain(|interface| {
        let usable = !interface.is_loopback() && !interface.is_link_local();
        usable && (bound.is_ipv6() || interface.ip().is_ipv4())
    });
    let is_virtual =
        |name: &str| ["docker", "br-", "virbr", "tun", "utun"].iter().any(|p| name.starts_with(p));
    found.sort_by_key(|found| (!found.is_oper_up(), is_virtual(&found.name), found.ip().is_ipv6()));
    let addresses: Vec<_> = found.iter().map(if_addrs::Interface::ip).take(4).collect();
    if addresses.is_empty() { vec![Ipv4Addr::LOCALHOST.into()] } else { addresses }
}

/// Answers mDNS queries until it is dropped.
pub(crate) struct Beacon(ServiceDaemon);

impl Beacon {
    /// `None` on loopback, which announces nothing, and where multicast is not to be had.
    pub(crate) fn light(bound: SocketAddr) -> Option<Self> {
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
        let host = format!("escape-{}.local.", crate::secret::new_code::<6>().to_lowercase());
        let addresses = reachable_addresses(bound.ip());
        let properties = [("version", escape_protocol::VERSION)];
        let info = ServiceInfo::new(
            SERVICE_TYPE,
            &instance,
            &host,
            &addresses[..],
            bound.port(),
            &properties[..],
        )?;
        let beacon = Self(ServiceDaemon::new()?);
        beacon.0.register(info)?;
        Ok(beacon)
    }
}

impl Drop for Beacon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}
