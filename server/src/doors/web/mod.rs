//! The web door: pages that are part of the program, and a WebSocket for each.

mod clients;
mod door;
mod download;
mod files;
mod http;
mod messages;
mod obstacle;
mod play;
mod ports;
mod projector;
mod proxy;
mod replay;
mod room;
mod socket;
#[cfg(test)]
mod typescript;
mod words;
mod workshop;

pub(super) use self::door::Door;
pub(super) use self::http::serve;
pub use self::ports::is_blocked_by_browsers;
pub(crate) use self::proxy::TrustedProxies;
pub use self::replay::replay_viewer;
pub use self::workshop::fuzzing::fuzz_page_message;
