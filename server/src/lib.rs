//! The authoritative server. Clients send only commands; rooms play the rounds.
//!
//! A [`Server`] takes connections from any byte stream, so that solo play, tests and the doors go
//! through the same code as a socket. [`launch`] is all of `escape-server`.

mod admission;
mod aliases;
mod announce;
mod config;
mod connection;
mod control;
pub mod database;
mod director;
mod doors;
mod halves;
mod hub;
pub mod launch;
mod listen;
mod porch;
pub mod results;
mod room;
mod roster;
mod server;
mod tournament;

pub use config::{Config, Limits};
pub use director::Director;
pub use doors::{is_blocked_by_browsers, replay_viewer};
pub use room::{Finished, Fixture, Outcome, spectate};
pub use server::Server;
