//! Matches without a screen: outside bots, scripted pilots, house bots, and the traces they leave.

mod brain;
mod briefing;
mod headless;
mod live;
mod outside;
mod pilot;
pub mod scene;
mod summary;
pub mod trace;
mod voice;

pub use brain::{Contender, Patience};
pub use headless::{Arena, Takeover};
pub use live::{LiveError, LiveSeat};
pub use pilot::Pilot;
pub use summary::{Rating, Row, Summary};
pub use voice::Listener;

/// What `escape bot new` writes.
pub const STARTER_BOT: &str = include_str!("../starter/bot.py");
pub const STARTER_PILOT: &str = include_str!("../pilots/beeline.rhai");
