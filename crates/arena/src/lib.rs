//! Matches without a screen: students' programs and pilots, house bots, and the traces that they
//! leave.

mod answer;
mod bot;
mod contender;
mod dry_round;
mod failure;
mod headless;
mod live;
mod messages;
mod pilot;
mod played;
mod probe;
mod process;
mod rating;
mod starter;
mod summary;
mod takeover;
mod timeouts;
pub mod trace;

pub use contender::Contender;
pub use failure::{Failure, FailureKind};
pub use headless::{Arena, ensure_ends};
pub use live::{LiveError, LiveSeat};
pub use pilot::{
    Entry, GAME_NAMES, Helper, LANGUAGE, Named, Pilot, Values, host_pilots, host_pilots_in,
};
pub use played::Played;
pub use probe::{Probe, Thought, Watched};
pub use process::Listener;
pub use rating::Rating;
pub use starter::{Language, STARTER_BOT, STARTER_PILOT};
pub use summary::{Comparison, Summary, SummaryLine, margin_of};
pub use takeover::Takeover;
pub use timeouts::Timeouts;
pub use trace::Annotations;

/// A runtime for one match's bots, on the thread that plays it.
fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
