//! A room. [`Room`] is a synchronous state machine that takes the time as an argument and does no
//! I/O; [`Live`] pairs it with its connections, and a thin task drives that.

mod audience;
mod driver;
mod flow;
mod link;
mod live;
mod policy;
mod race;
mod seat;
mod seating;
#[cfg(test)]
mod tests;
mod view;

use escape_arena::scene::Scenery;
use escape_arena::trace::Line;
use escape_game::Level;
use escape_protocol::{Name, Phase, Start, Text};
use tokio::time::Instant;

pub(crate) use self::driver::{Inbox, open};
pub(crate) use self::link::{Link, Tether};
pub(crate) use self::live::{Live, Occupant};
pub(crate) use self::policy::Policy;
use self::race::Race;
pub use self::race::{Finished, Fixture, Outcome};
pub(crate) use self::seat::Seat;
pub use self::view::spectate;

pub(crate) struct Room {
    pub(crate) name: Name,
    policy: Policy,
    seats: Vec<Seat>,
    phase: Phase,
    /// When the phase next needs attention; `None` while nothing can happen without input.
    due: Option<Instant>,
    /// Rounds fall on this instant plus whole ticks.
    beat: Instant,
    /// The race under way, or the one whose results are showing.
    race: Option<Race>,
    /// Races run so far, which picks the next level and seed.
    races: usize,
    /// A board to try before the script goes on.
    detour: Option<Level>,
    directed: bool,
    /// Whether anyone is connected, watchers included.
    attended: bool,
    /// The teacher started this race, so it goes on even with nobody there.
    commissioned: bool,
    paused: Option<Text>,
    bulletin: Vec<Text>,
    scenery: Scenery,
    /// For the driver to collect.
    changed: bool,
    outcome: Option<Outcome>,
    narration: Vec<Line>,
}

impl Room {
    pub(crate) fn new(name: Name, policy: Policy, beat: Instant, now: Instant) -> Self {
        let mut room = Self {
            name,
            policy,
            seats: Vec::new(),
            phase: Phase::Lobby(Start::WhenReady),
            due: None,
            beat,
            race: None,
            races: 0,
            detour: None,
            directed: false,
            attended: false,
            commissioned: false,
            paused: None,
            bulletin: Vec::new(),
            scenery: Scenery::default(),
            changed: true,
            outcome: None,
            narration: Vec::new(),
        };
        room.back_to_lobby(now);
        room
    }
}
