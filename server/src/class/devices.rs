//! Where each personal code has been used in this class, so that the teacher sees a second device.

use std::collections::BTreeMap;
use std::net::IpAddr;

use escape_protocol::DeviceId;

use super::student::CodeOwner;

const MAX_DEVICES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Device {
    pub(super) address: IpAddr,
    /// Only a browser has one.
    pub(super) id: Option<DeviceId>,
}

impl Device {
    /// A browser may change its address, and a whole school may share one.
    fn differs_from(self, other: Self) -> bool {
        self.id.zip(other.id).map_or(self.address != other.address, |(one, other)| one != other)
    }
}

#[derive(Default)]
struct Uses {
    devices: Vec<Device>,
    is_shared: bool,
}

#[derive(Default)]
pub(super) struct CodeUses(BTreeMap<CodeOwner, Uses>);

impl CodeUses {
    /// The right code has been typed.
    pub(super) fn note(&mut self, owner: &CodeOwner, device: Device) {
        let uses = self.0.entry(owner.clone()).or_default();
        uses.is_shared |= uses.devices.iter().any(|&earlier| earlier.differs_from(device));
        if !uses.devices.contains(&device) && uses.devices.len() < MAX_DEVICES {
            uses.devices.push(device);
        }
    }

    /// Someone who was playing has lost their seat to `taker`. Behind one address that is the
    /// only sign of a second terminal, and it is harmless only between two tabs of one browser.
    pub(super) fn note_takeover(&mut self, owner: &CodeOwner, taker: Device) {
        let uses = self.0.entry(owner.clone()).or_default();
        let id = taker.id;
        uses.is_shared |= id.is_none() || uses.devices.iter().any(|device| device.id != id);
    }

    /// The code has been replaced, and the new one starts afresh.
    pub(super) fn forget(&mut self, owner: &CodeOwner) {
        self.0.remove(owner);
    }

    /// Each code that a second device has used, with the addresses that it came from.
    pub(super) fn shared(&self) -> impl Iterator<Item = (&CodeOwner, Vec<IpAddr>)> {
        self.0.iter().filter(|(_, uses)| uses.is_shared).map(|(owner, uses)| {
            let mut addresses: Vec<_> = uses.devices.iter().map(|device| device.address).collect();
            addresses.dedup();
            (owner, addresses)
        })
    }
}
