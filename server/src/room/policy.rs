//! What the whole class shares. Every room has its own copy, so a round takes no lock.

use std::time::Duration;

use escape_protocol::Text;
use escape_setup::Setup;

#[derive(Clone)]
pub(crate) struct Policy {
    pub(crate) setup: Setup,
    pub(crate) tick: Duration,
    /// People and their bots; house bots make way.
    pub(crate) capacity: usize,
    /// Races start only when the teacher says.
    pub(crate) hold: bool,
    /// As `hold`, while the heats are run.
    pub(crate) tournament: bool,
    pub(crate) frozen: Option<Text>,
    pub(crate) aliases: bool,
    /// Someone reads the trace's events as they happen.
    pub(crate) narrate: bool,
    /// Record even matches that have no end in sight.
    pub(crate) trace: bool,
}

impl Policy {
    pub(crate) fn new(setup: Setup, tick: Duration, capacity: usize, trace: bool) -> Self {
        Self {
            setup,
            tick,
            capacity: capacity.min(escape_game::MAX_PLAYERS),
            hold: false,
            tournament: false,
            frozen: None,
            aliases: false,
            narrate: false,
            trace,
        }
    }
}
