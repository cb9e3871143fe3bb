//! Matches without a screen: students' programs and pilots, house bots, and the traces that they
//! leave.

#![warn(missing_docs)]

mod bot;
mod contender;
mod headless;
mod live;
mod pilot;
mod played;
mod rating;
mod starter;
mod summary;
mod takeover;
mod told;
pub mod trace;

pub use bot::{Failure, FailureKind, Listener};
pub use contender::{Contender, Patience};
pub use headless::Arena;
pub use live::{LiveError, LiveSeat};
pub use pilot::{Pilot, host_pilots, host_pilots_in};
pub use played::{Annotations, Played};
pub use rating::Rating;
pub use starter::{Language, STARTER_BOT, STARTER_PILOT};
pub use summary::{Comparison, Row, Summary};
pub use takeover::Takeover;

/// A runtime for one match's bots, on the thread that plays it.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
