//! What wire 2 adds to a snapshot, whose own fields were released and cannot grow.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{BadDelta, SeatId, Snapshot, Table, Text, ToClient, Wire, diff};

/// All that a client knows of its room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// What every wire carries.
    pub snapshot: Snapshot,
    /// Empty on wire 1.
    pub details: Details,
}

/// The facts of a [`Scene`] that only wire 2 carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// What holds for the whole match. `None` on wire 1.
    pub brief: Option<Arc<Brief>>,
    /// More about each of the snapshot's players.
    pub players: BTreeMap<SeatId, PlayerDetails>,
    /// The race that has just ended, while its results show.
    pub results: Option<Arc<Table>>,
    /// The cup, the tournament or the class so far, once a race has counted.
    pub standings: Option<Arc<Table>>,
}

/// What is being played, beyond what the snapshot says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Brief {
    /// The one new thing that this level teaches; empty if there is none.
    pub lesson: Text,
}

/// What wire 2 adds to a [`Player`](crate::Player).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerDetails {
    /// Over the class's races that count.
    pub total_place_points: i64,
}

/// One change to the [`Details`]. Add variants only at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Change {
    Brief(Option<Arc<Brief>>),
    Player(SeatId, Option<PlayerDetails>),
    Results(Option<Arc<Table>>),
    Standings(Option<Arc<Table>>),
}

/// What turns one scene's [`Details`] into the next's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DetailsDelta(Vec<Change>);

impl Scene {
    /// A snapshot with its details.
    pub fn new(snapshot: Snapshot, details: Details) -> Self {
        Self { snapshot, details }
    }

    /// The message that gives a client of `wire` this whole scene.
    pub fn full(&self, wire: Wire) -> ToClient {
        let snapshot = self.snapshot.clone();
        if wire < Wire::DETAILED {
            return ToClient::full(snapshot);
        }
        ToClient::Scene(snapshot, self.snapshot.extras.clone(), Box::new(self.details.clone()))
    }

    /// The message that brings a client of `wire` from `old` to this scene; `None` if nothing that
    /// it is told has changed.
    pub fn since(&self, old: &Self, wire: Wire) -> Option<ToClient> {
        let delta = diff(&old.snapshot, &self.snapshot);
        let changes = (wire >= Wire::DETAILED).then(|| self.details.since(&old.details));
        match changes.filter(|changes| !changes.0.is_empty()) {
            Some(changes) => Some(ToClient::DetailedDelta(delta, changes)),
            None => (!delta.is_empty()).then_some(ToClient::Delta(delta)),
        }
    }
}

impl From<Snapshot> for Scene {
    fn from(snapshot: Snapshot) -> Self {
        Self::new(snapshot, Details::default())
    }
}

impl Details {
    fn since(&self, old: &Self) -> DetailsDelta {
        let mut changes = Vec::new();
        if self.brief != old.brief {
            changes.push(Change::Brief(self.brief.clone()));
        }
        for seat in old.players.keys().filter(|seat| !self.players.contains_key(seat)) {
            changes.push(Change::Player(*seat, None));
        }
        for (seat, player) in &self.players {
            if old.players.get(seat) != Some(player) {
                changes.push(Change::Player(*seat, Some(player.clone())));
            }
        }
        if self.results != old.results {
            changes.push(Change::Results(self.results.clone()));
        }
        if self.standings != old.standings {
            changes.push(Change::Standings(self.standings.clone()));
        }
        DetailsDelta(changes)
    }

    /// After an error the details are of no use.
    pub fn apply(&mut self, delta: DetailsDelta) -> Result<(), BadDelta> {
        for change in delta.0 {
            match change {
                Change::Brief(brief) => self.brief = brief,
                Change::Player(seat, Some(player)) => _ = self.players.insert(seat, player),
                Change::Player(seat, None) => _ = self.players.remove(&seat),
                Change::Results(table) => self.results = table,
                Change::Standings(table) => self.standings = table,
            }
        }
        self.is_within_limits().then_some(()).ok_or(BadDelta)
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        let mut tables = self.results.iter().chain(&self.standings);
        self.players.len() <= Snapshot::MAX_PLAYERS
            && tables.all(|table| table.lines.len() <= Table::MAX_LINES)
    }
}
