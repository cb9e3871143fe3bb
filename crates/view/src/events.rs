//! What can happen to a player.

use escape_protocol::{Pos, SeatId};

use crate::Tone;

/// Something that happened to one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub kind: EventKind,
    pub seat: SeatId,
    pub is_you: bool,
    /// The round that it was first seen in.
    pub round: u32,
    /// Where, unless fog or skipped rounds hide that.
    pub at: Option<Pos>,
    /// Such as `ada was caught`.
    pub text: String,
    /// The same without the name.
    pub(crate) what: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// Came into the room.
    Joined,
    /// Gave up their seat.
    Left,
    /// Lost their connection.
    Dropped,
    /// Got their connection back.
    Returned,
    /// Was caught, and will return.
    Caught,
    /// Was caught for the last time.
    Out,
    /// Reached the X, and is done.
    Finished,
    /// Reached the X, and goes round again.
    Lap,
    /// Took a key.
    Key,
    /// Dropped a decoy.
    Decoy,
    /// Took the lead.
    Lead,
}

impl EventKind {
    pub(crate) fn tone(self) -> Tone {
        match self {
            Self::Joined | Self::Left | Self::Dropped | Self::Returned => Tone::Quiet,
            Self::Caught | Self::Out => Tone::Bad,
            Self::Finished | Self::Lap => Tone::Good,
            Self::Key | Self::Decoy => Tone::Plain,
            Self::Lead => Tone::Notable,
        }
    }
}

/// The event that a class is being told of. It holds no name, so that a change of name shows at once.
#[derive(Clone, Debug)]
pub(crate) struct Headline {
    pub(crate) seat: SeatId,
    pub(crate) what: String,
    pub(crate) tone: Tone,
    pub(crate) kind: EventKind,
    pub(crate) round: u32,
}
