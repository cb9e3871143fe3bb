//! What the pages and the server say to each other. web/messages.d.ts is made from these types.

use escape_protocol::{
    DEFAULT_ROOM, DeviceId, DisconnectReason, Join, Name, NameError, Text, Token,
};
use serde::{Deserialize, Serialize};

use crate::projector::Class;
use crate::room::{Changes, Moves};
use crate::workshop::Answer;

/// A page's first message. After it the play page sends `ready`, `leave` and `Steer`, the
/// workshop requests, and the projector only `leave`.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Hello {
    /// May be empty where there is a personal code or a token.
    pub name: String,
    pub room: Option<String>,
    pub code: Option<String>,
    /// From an earlier login. With it, no name or code counts.
    pub token: Option<[u8; 16]>,
    /// The browser's own random number.
    pub device: Option<u32>,
    /// From the projector's own link.
    pub key: Option<String>,
}

impl Hello {
    /// `needs` is what the class asks of a newcomer.
    pub fn join(&self, needs: Ask) -> Result<Join, NameError> {
        let is_named = needs != Ask::PersonalCode && self.token.is_none();
        let name = if is_named { self.name.parse()? } else { Name::fitted(&self.name) };
        Ok(Join {
            room: Name::fitted(self.room.as_deref().unwrap_or(DEFAULT_ROOM)),
            code: self.code.as_ref().map(Text::from),
            token: self.token.map(Token),
            device: self.device.map(DeviceId),
            ..Join::new(name)
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToPage {
    /// The first answer to a hello that is let in.
    Login {
        token: [u8; 16],
        /// Whether it stands for a personal code, and so must not be left in the browser.
        is_personal: bool,
    },
    /// The player has a seat, in a room that follows.
    Seat,
    Room(Box<Changes>),
    /// Lines for this player alone.
    Personal {
        lines: Vec<String>,
    },
    Notices(Notices),
    /// One of the rooms that the projector shows.
    Watched {
        room: String,
        changes: Box<Changes>,
    },
    Class(Box<Class>),
    /// The server is still there.
    Pulse,
    /// Answers a ping.
    Pong,
    /// The last message on a connection.
    Refused(Refusal),
    #[serde(untagged)]
    Workshop(Answer),
    /// A room in which nothing has changed but this, as in most rounds.
    #[serde(untagged)]
    Moves(Moves),
    /// Any other round.
    #[serde(untagged)]
    Round((Moves, Box<Changes>)),
}

impl From<Answer> for ToPage {
    fn from(answer: Answer) -> Self {
        Self::Workshop(answer)
    }
}

impl From<Changes> for ToPage {
    fn from(mut changes: Changes) -> Self {
        match changes.moves.take() {
            Some(moves) if changes == Changes::default() => Self::Moves(moves),
            Some(moves) => Self::Round((moves, Box::new(changes))),
            None => Self::Room(Box::new(changes)),
        }
    }
}

/// What anyone may know without joining.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notices {
    pub ask: Ask,
    /// Whether it is open.
    pub workshop: bool,
}

/// What a student has to type.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Name,
    /// And a name.
    JoinCode,
    PersonalCode,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub message: String,
    /// What to type again.
    pub ask: Option<Ask>,
    /// Whether the page should keep trying, as the cure is in other hands than the student's.
    pub retry: bool,
    /// Whether the class has simply ended, so that nothing has gone wrong.
    pub is_end: bool,
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Self {
        Self { message: error.to_string(), ask: Some(Ask::Name), retry: false, is_end: false }
    }
}

impl From<DisconnectReason> for Refusal {
    fn from(reason: DisconnectReason) -> Self {
        let message = match reason {
            DisconnectReason::RoomFull => "The room is full. Ask the teacher for another.".into(),
            other => other.to_string(),
        };
        let ask = match reason {
            DisconnectReason::PersonalCodeNeeded | DisconnectReason::WrongPersonalCode => {
                Some(Ask::PersonalCode)
            }
            DisconnectReason::CodeNeeded | DisconnectReason::WrongCode => Some(Ask::JoinCode),
            DisconnectReason::CodeAsName => Some(Ask::Name),
            _ => None,
        };
        let retry = matches!(
            reason,
            DisconnectReason::Interrupted
                | DisconnectReason::Kicked
                | DisconnectReason::Locked
                | DisconnectReason::ServerFull
        );
        Self { message, ask, retry, is_end: reason.is_end_of_class() }
    }
}

/// One client, as the page offers it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    /// Such as `linux-x86_64`.
    pub system: &'static str,
    pub label: &'static str,
    /// Where its lines are to be pasted.
    pub shell: &'static str,
    pub path: String,
    /// Fetches the client and runs it.
    pub line: String,
    /// Runs a client that the browser has saved.
    pub line_once_saved: String,
}
