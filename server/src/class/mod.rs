//! The class: who its students are, what they have scored, what the teacher has set, and which
//! rooms are open. All of it is stored as it changes, so that it outlives the process.

mod admission;
mod arrival;
mod bracket;
mod codes;
mod counting;
mod devices;
mod director;
mod directory;
mod error;
mod guesses;
mod host;
mod identity;
mod lifetime;
mod logins;
mod names;
mod narration;
mod punctuality;
mod races;
mod records;
mod register;
mod report;
mod restore;
mod rooms;
mod rosters;
mod schedule;
mod settings;
mod shared;
mod state;
mod strays;
mod student;
mod students;
mod tables;
mod term;
#[cfg(test)]
mod tests;
mod workshop;
mod workshop_visits;
mod wrong_clients;

pub(crate) use self::arrival::{Arrival, Peer};
pub(crate) use self::bracket::{BotSource, Bracket, Entry, FINALISTS, Heat};
pub use self::director::Director;
pub(crate) use self::error::ClassError;
pub(crate) use self::lifetime::UnfinishedClass;
pub(crate) use self::logins::Login;
pub(crate) use self::register::Register;
pub(crate) use self::schedule::Schedule;
pub(crate) use self::settings::Settings;
pub(crate) use self::shared::Class;
pub(crate) use self::state::State;
