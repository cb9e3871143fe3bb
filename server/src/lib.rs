//! The authoritative server. Clients send only commands; rooms play the rounds.
//!
//! A [`Server`] takes connections from any byte stream, so that solo play, tests and the doors go
//! through the same code as a socket. [`launch`] is all of `escape-server`.
//!
//! The folders are layers, and each imports only those below it: `launch`; `control` and `doors`;
//! `tournament` and `net`; `class`; `room` and `workshop`; `archive` and `directions`.

mod archive;
mod class;
mod config;
mod control;
mod directions;
mod doors;
mod events;
pub mod launch;
mod net;
mod room;
mod runtime;
mod secret;
mod tasks;
mod tournament;
mod workshop;

pub use archive::Unstored;
pub use class::Director;
pub use config::{Config, Limits};
#[doc(hidden)]
pub use doors::fuzz_page_message;
pub use doors::is_blocked_by_browsers;
pub use events::Events;
pub use launch::server::Server;
pub use room::{Finished, Fixture, Outcome};
pub use runtime::runtime;
