//! The lines of the live standings.

use escape_protocol::SeatId;

/// One player's line in the live standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub seat: SeatId,
    pub is_you: bool,
    /// From 1, and shared on a tie. `None` where nobody can say: in practice, in fog, and among
    /// those who still survive.
    pub place: Option<u16>,
    /// How often they have reached the X.
    pub laps: u32,
    /// Steps to the X; `None` in fog, and for those who are not on their way there.
    pub steps_left: Option<u32>,
    /// How far through the lap they are, from 0 to 100, where `steps_left` is known.
    pub progress: Option<u8>,
}

/// The rivals on either side of the viewer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Neighbours {
    /// Such as `ada 3 ahead`.
    pub ahead: Option<String>,
    /// Such as `bob 1 lap behind`.
    pub behind: Option<String>,
}
