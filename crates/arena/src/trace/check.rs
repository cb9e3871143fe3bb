//! The checks that a trace can fail.

/// The things that [`verify`] checks, each named for the way that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// A line is not a line of a trace, or is out of place.
    Form,
    /// Playing the commands again gives another line.
    Replay,
    /// A figure stands in a wall.
    InsideWall,
    /// A figure moves more than a step.
    Jump,
    /// A player who is off the board moves, or comes back in the wrong place.
    ActedWhileCaught,
    /// An event or a result does not match the rounds.
    Results,
    /// A bolt hits that nobody fired.
    HitWithoutShot,
    /// A player gains a shield, a life or health from nowhere.
    RecoveryWithoutCause,
    /// A player has a key that they did not take, or finishes with too few.
    Keys,
    /// A checkpoint is claimed where there is none.
    Checkpoint,
    /// A decoy stands that nobody could have dropped.
    Decoy,
}
