//! Makes a key act where its player sees themselves, whatever the link between them and the server.
//!
//! A client's [`Clock`] runs just far enough ahead of the server that a command for the next round
//! arrives in time. [`Steering`] draws the player's own figure at that clock's round, and names the
//! next round in each command. The server's [`CommandQueue`] holds a command until then, and says
//! with an [`Ack`](escape_protocol::Ack) how early it came, by which the clock is set.
//!
//! There is no I/O here, and the time is an argument. The play page has the client's half again, in
//! `clock.js` and `steering.js`, and `crates/pages/tests/steering.rs` holds the two to the same
//! answers.

mod clock;
mod queue;
mod round_trips;
mod sighting;
mod steering;

pub use clock::Clock;
pub use queue::{CommandQueue, NextRound};
pub use round_trips::{Pinger, RoundTrips, on_wire};
pub use sighting::Sighting;
pub use steering::Steering;

/// Milliseconds, as a length of time or since any moment that the caller keeps to.
pub type Ms = i64;

/// The most rounds that a client runs ahead of the last one that it heard. That rides out a lost
/// packet on a link with a round trip of 300 ms.
const MAX_LEAD: u32 = 6;
/// Two quick turns inside a round both happen; more than this many would feel like lag.
const MAX_QUEUED: u32 = 3;
/// This many odd timings in a row are no accident, but how things now are.
const IN_A_ROW: usize = 3;
