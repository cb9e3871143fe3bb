//! The status as it was first released. Its structs are exhaustive and cannot grow, so
//! [`ClassReport`] took over; its JSON has all of these fields, under the same names.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::report::{ClassReport, HeatState, Trouble};
use crate::{Name, PlayerKind, Status, Text, without_joiners};

/// The first fields of a [`ClassReport`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "the report documents each field")]
pub struct ClassStatus {
    pub rooms: Vec<RoomStatus>,
    pub ways_in: Vec<Text>,
    pub playing: Text,
    pub hold: bool,
    pub frozen: Option<Text>,
    pub locked: bool,
    pub aliases: bool,
    pub code: Option<Text>,
    pub kicked: Vec<Name>,
    pub tournament: Option<TournamentStatus>,
    pub warning: Option<Text>,
}

/// The first fields of a [`RoomReport`](super::RoomReport).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the report documents each field")]
pub struct RoomStatus {
    pub name: Name,
    pub phase: Text,
    pub round: u32,
    pub board: Text,
    pub watchers: usize,
    pub players: Vec<PlayerStatus>,
}

/// The first fields of a [`PlayerReport`](super::PlayerReport).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the report documents each field")]
pub struct PlayerStatus {
    pub name: Name,
    pub chosen_name: Option<Name>,
    pub kind: PlayerKind,
    pub state: Status,
    pub ready: bool,
    pub team: Option<u8>,
    pub total: i64,
    pub trouble: Option<Trouble>,
    pub extra_shield: u16,
    pub extra_lives: u16,
}

/// The first fields of a [`TournamentReport`](super::TournamentReport).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the report documents each field")]
pub struct TournamentStatus {
    pub heats: Vec<HeatStatus>,
    pub podium: Vec<(usize, Name)>,
    pub most_improved: Option<Name>,
    pub over: bool,
}

/// The first fields of a [`HeatReport`](super::HeatReport).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the report documents each field")]
pub struct HeatStatus {
    pub heat: usize,
    pub stage: Text,
    pub state: HeatState,
    pub players: Vec<(Name, Option<i64>)>,
}

impl From<ClassReport> for ClassStatus {
    #[inline]
    fn from(report: ClassReport) -> Self {
        by_field_names(&report)
    }
}

/// For a console that is attached to a server of the first release.
impl From<ClassStatus> for ClassReport {
    #[inline]
    fn from(status: ClassStatus) -> Self {
        by_field_names(&status)
    }
}

/// Joiners are left out, since a console of the first release refuses a name that has one.
fn by_field_names<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::to_string(value)
        .and_then(|json| serde_json::from_str(&without_joiners(&json)))
        .expect("a report has every field of a status, and a default for each of its others")
}
