//! The web door: it serves the pages, and a WebSocket for each.

mod clients;
mod door;
mod download;
mod http;
mod login;
mod play;
mod ports;
mod projector;
mod proxy;
mod refusal;
mod socket;
mod token_users;
mod workshop;

pub(super) use self::door::Door;
pub(super) use self::http::serve;
pub use self::ports::is_blocked_by_browsers;
pub(crate) use self::proxy::TrustedProxies;
pub use self::workshop::fuzzing::fuzz_page_message;
