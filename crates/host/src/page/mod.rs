//! The teacher's page. It has a port and a thread of its own, on loopback and behind a key.

mod answers;
mod downloads;
mod guard;
mod http;
mod marking;
mod name_mask;
mod operations;
mod request;
mod server;
mod state;
mod uploads;
mod views;

pub use self::server::PageServer;
