//! Which rooms are open.

use std::collections::BTreeMap;
use std::time::Duration;

use escape_protocol::{DEFAULT_ROOM, DisconnectReason, Name, RoomInfo};
use tokio::time::Instant;

use crate::room::{Occupancy, RoomHandle};

pub(super) struct Directory {
    rooms: BTreeMap<Name, (RoomHandle, Occupancy)>,
    limit: usize,
    opened: u32,
    epoch: Instant,
}

impl Directory {
    pub(super) fn new(limit: usize) -> Self {
        Self { rooms: BTreeMap::new(), limit, opened: 0, epoch: Instant::now() }
    }

    pub(super) fn get(&self, name: &Name) -> Option<RoomHandle> {
        Some(self.rooms.get(name)?.0.clone())
    }

    /// In the order of their names.
    pub(super) fn handles(&self) -> Vec<RoomHandle> {
        self.rooms.values().map(|(handle, _)| handle.clone()).collect()
    }

    /// The open room that has this name in any letter case.
    pub(super) fn spelling_of(&self, name: &Name) -> Option<Name> {
        if self.rooms.contains_key(name) {
            return Some(name.clone());
        }
        let folded = name.folded();
        // Folding a thousand names would hold up the rooms.
        let is_same = |room: &&Name| match room.is_ascii() {
            true => room.eq_ignore_ascii_case(&folded),
            false => room.folded() == folded,
        };
        self.rooms.keys().find(is_same).cloned()
    }

    pub(super) fn count(&self) -> usize {
        self.rooms.len()
    }

    pub(super) fn list(&self) -> Vec<RoomInfo> {
        let info = |(name, (_, occupancy)): (&Name, &(_, Occupancy))| RoomInfo {
            name: name.clone(),
            players: occupancy.players,
        };
        self.rooms.iter().map(info).collect()
    }

    /// For someone who is about to enter. `open` is given a serial and a beat. `None` if there is no
    /// space for another room.
    pub(super) fn get_or_open(
        &mut self,
        name: &Name,
        tick: Duration,
        open: impl FnOnce(u32, Instant) -> RoomHandle,
    ) -> Option<RoomHandle> {
        if !self.rooms.contains_key(name) {
            let has_space = self.rooms.len() < self.limit || &**name == DEFAULT_ROOM;
            if !has_space && !self.close_most_deserted() {
                return None;
            }
            // Golden-ratio steps spread any number of rooms evenly over a round, so that their
            // writes do not queue behind each other.
            let share = self.opened.wrapping_mul(40_503) % 65_536;
            let handle = open(self.opened, self.epoch + tick * share / 65_536);
            self.opened = self.opened.wrapping_add(1);
            self.rooms.insert(name.clone(), (handle, Occupancy { players: 0, deserted: None }));
        }
        let (handle, occupancy) = self.rooms.get_mut(name)?;
        occupancy.deserted = None;
        Some(handle.clone())
    }

    /// Rooms that were made and left must not keep a class out.
    fn close_most_deserted(&mut self) -> bool {
        let deserted =
            self.rooms.iter().filter_map(|(name, (_, it))| Some((it.deserted?, name.clone())));
        let room = deserted.min().and_then(|(_, name)| self.rooms.remove(&name));
        room.is_some_and(|(handle, _)| {
            handle
                .deliver((), |live, (), now| live.dismiss(DisconnectReason::ServerFull, now))
                .is_ok()
        })
    }

    pub(super) fn update(&mut self, name: &Name, occupancy: Occupancy) {
        if let Some((_, listed)) = self.rooms.get_mut(name) {
            *listed = occupancy;
        }
    }

    /// Unless a later room has taken the name.
    pub(super) fn remove(&mut self, name: &Name, serial: u32) {
        if self.rooms.get(name).is_some_and(|(handle, _)| handle.serial == serial) {
            self.rooms.remove(name);
        }
    }
}
