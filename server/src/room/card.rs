//! What a room is told of the students in it. The class owns these facts; the room holds an id.

use escape_protocol::{Name, PlayerKind, SeatId, Text, Token};
use escape_store::Total;
use serde::{Deserialize, Serialize};

/// Identifies a player to the class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Who {
    pub(crate) seat: SeatId,
    pub(crate) kind: PlayerKind,
    /// A house bot is known by its room and this name, since every room has the same seats for
    /// them. A student is known by their seat, and this is the last name heard.
    pub(crate) name: Name,
}

/// Help that the teacher has given one student.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assist {
    /// In rounds.
    pub(crate) shield: u16,
    pub(crate) lives: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Card {
    /// What results and traces go by.
    pub(crate) name: Name,
    /// What screens show.
    pub(crate) shown_name: Name,
    /// `None` for a house bot.
    pub(crate) token: Option<Token>,
    pub(crate) total: Total,
    pub(crate) assist: Assist,
    /// The rude name that the filter replaced.
    pub(crate) filtered_name: Option<Name>,
    /// For their own screen alone.
    pub(crate) personal: Vec<Text>,
}

impl Card {
    /// For someone who has a name and nothing else.
    pub(crate) fn named(name: Name) -> Self {
        Self {
            shown_name: name.clone(),
            name,
            token: None,
            total: Total::default(),
            assist: Assist::default(),
            filtered_name: None,
            personal: Vec::new(),
        }
    }
}
