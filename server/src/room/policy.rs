//! What the whole class shares. Every room has its own copy, so a round takes no lock.

use std::time::Duration;

use escape_protocol::Text;
use escape_scene::BoardPool;
use escape_setup::Setup;

use super::narrator::Narrator;

#[derive(Clone)]
pub(crate) struct Policy {
    pub(crate) setup: Setup,
    /// Counts the times that the teacher has picked a board or script. Only that rewinds a room.
    pub(crate) course_serial: u32,
    /// Counts the times that the teacher has picked a seed.
    pub(crate) seed_serial: u32,
    pub(crate) tick: Duration,
    /// People and their bots; house bots make way.
    pub(crate) capacity: usize,
    /// Races start only when the teacher says.
    pub(crate) hold: bool,
    /// As `hold`, while the heats are run. No seat runs out meanwhile.
    pub(crate) tournament: bool,
    pub(crate) frozen: Option<Text>,
    /// While someone reads the races' events as they happen.
    pub(crate) narrator: Option<&'static dyn Narrator>,
    /// Record even matches that have no end in sight.
    pub(crate) trace: bool,
    /// The one part that has a lock. A round takes it only to show a new board.
    pub(crate) shown_boards: BoardPool,
}
