//! What a room is doing, with the data that it has only then.

use escape_protocol::{self as wire, Start};
use tokio::time::Instant;

use super::race::Race;

pub(super) enum Phase {
    Lobby(Wait),
    Countdown {
        race: Box<Race>,
        seconds: u8,
        due: Instant,
    },
    Racing {
        race: Box<Race>,
        /// `None` while the world waits for a key.
        due: Option<Instant>,
    },
    /// The race is over, but its results wait until they are stored.
    Storing {
        race: Box<Race>,
        deadline: Instant,
    },
    Results {
        race: Box<Race>,
        wait: Wait,
        since: Instant,
        /// Whether the results had to be shown before they had reached the disk.
        unstored: bool,
    },
}

/// What the next race is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// Somebody's Ready.
    Ready,
    Clock {
        seconds: u8,
        due: Instant,
    },
    /// The teacher, or a director.
    Held,
}

impl Wait {
    fn on_wire(self) -> Start {
        match self {
            Self::Ready => Start::WhenReady,
            Self::Clock { seconds, .. } => Start::In(seconds),
            Self::Held => Start::Held,
        }
    }
}

impl Phase {
    pub(super) fn on_wire(&self) -> wire::Phase {
        match self {
            Self::Lobby(wait) => wire::Phase::Lobby(wait.on_wire()),
            Self::Countdown { seconds, .. } => wire::Phase::Countdown(*seconds),
            Self::Racing { .. } | Self::Storing { .. } => wire::Phase::Race,
            Self::Results { wait, .. } => wire::Phase::Results(wait.on_wire()),
        }
    }

    /// When the phase next needs attention; `None` while nothing can happen without input.
    pub(super) fn due(&self) -> Option<Instant> {
        match self {
            Self::Lobby(wait) | Self::Results { wait, .. } => match wait {
                Wait::Clock { due, .. } => Some(*due),
                Wait::Ready | Wait::Held => None,
            },
            Self::Countdown { due, .. } => Some(*due),
            Self::Racing { due, .. } => *due,
            Self::Storing { deadline, .. } => Some(*deadline),
        }
    }

    /// The race under way, or the one that has just ended.
    pub(super) fn race(&self) -> Option<&Race> {
        match self {
            Self::Lobby(_) => None,
            Self::Countdown { race, .. }
            | Self::Racing { race, .. }
            | Self::Storing { race, .. }
            | Self::Results { race, .. } => Some(race),
        }
    }

    pub(super) fn race_mut(&mut self) -> Option<&mut Race> {
        match self {
            Self::Lobby(_) => None,
            Self::Countdown { race, .. }
            | Self::Racing { race, .. }
            | Self::Storing { race, .. }
            | Self::Results { race, .. } => Some(race),
        }
    }

    /// The race, unless it is over.
    pub(super) fn running(&self) -> Option<&Race> {
        self.race().filter(|race| !race.game.is_over())
    }

    pub(super) fn running_mut(&mut self) -> Option<&mut Race> {
        self.race_mut().filter(|race| !race.game.is_over())
    }

    /// Leaves an empty lobby, for the caller to replace.
    pub(super) fn take_race(&mut self) -> Option<Box<Race>> {
        match std::mem::replace(self, Self::Lobby(Wait::Ready)) {
            Self::Lobby(_) => None,
            Self::Countdown { race, .. }
            | Self::Racing { race, .. }
            | Self::Storing { race, .. }
            | Self::Results { race, .. } => Some(race),
        }
    }

    /// `None` from the countdown until the results show.
    pub(super) fn wait(&self) -> Option<Wait> {
        match self {
            Self::Lobby(wait) | Self::Results { wait, .. } => Some(*wait),
            Self::Countdown { .. } | Self::Racing { .. } | Self::Storing { .. } => None,
        }
    }

    pub(super) fn set_wait(&mut self, new: Wait) {
        if let Self::Lobby(wait) | Self::Results { wait, .. } = self {
            *wait = new;
        }
    }
}
