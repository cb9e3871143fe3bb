//! Every message. bincode does not describe itself, so any change here or to a type that a message
//! holds needs a new [`VERSION`](crate::VERSION).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Ack, Challenge, CodeGroup, Command, Delta, KeyPress, Name, Proof, Scene, SeatId, Text,
};

/// The room of a client that names none.
pub const DEFAULT_ROOM: &str = "main";

/// A client sends [`ToServer::Seen`] after every this many scenes and deltas, about once a
/// second. Socket buffers would otherwise hide minutes of lag.
pub const ECHO_EVERY: u32 = 8;

/// What a client says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToServer {
    /// Asks for a seat, or to watch.
    Join(Join),
    /// Instead of joining: asks for [`ToClient::Rooms`].
    ListRooms,
    /// Is ready for the next race.
    Ready,
    /// A person's key.
    Command(KeyPress),
    /// A bot's answer; dropped if a later round has been played.
    Answer {
        /// The round that the bot saw.
        round: u32,
        /// What it does in the next.
        command: Command,
    },
    /// The scenes and deltas read so far on this connection, wrapping.
    Seen(u32),
    /// Asks for a [`ToClient::Pong`].
    Ping {
        /// The link's usual round trip, if the client times it.
        delay_ms: Option<u16>,
    },
    /// Gives up the seat, which would otherwise be held.
    Leave,
    /// A join by a client that has kept running since it was given its token, and so is
    /// still the same student. A token read from a file may be last period's.
    Rejoin(Join),
    /// Instead of joining: a board or pilot follows, and gets a [`ToClient::Receipt`].
    HandIn(Box<HandIn>),
    /// The next bytes of that file.
    Piece(Vec<u8>),
    /// Goes before a join or a hand-in that has a code, and asks for [`ToClient::Challenges`].
    Claim(CodeGroup),
    /// One for each challenge, in their order.
    Proof(Proof),
}

/// What a server says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToClient {
    /// What has changed in the room.
    Delta(Delta),
    /// The whole room, to a newcomer or a client that has fallen behind.
    Scene(Box<Scene>),
    /// Sent to a player on joining, and again when any of it changes.
    Seat(Seat),
    /// Answers a [`ToServer::Ping`].
    Pong,
    /// Answers [`ToServer::ListRooms`].
    Rooms(Vec<RoomInfo>),
    /// The last message on a connection.
    Goodbye(DisconnectReason),
    /// Answers a [`ToServer::HandIn`].
    Receipt(Receipt),
    /// Lines for this player's eyes alone, such as their place in the league. They
    /// replace the last ones.
    Personal(Vec<Text>),
    /// Goes with the delta or scene that follows it.
    Ack(Ack),
    /// Whether this player's link is now [poor](crate::LinkQuality).
    PoorLink(bool),
    /// Answers a [`ToServer::Claim`].
    Challenges(Vec<Challenge>),
}

impl ToServer {
    /// The code of a request to come in.
    pub(crate) fn code(&self) -> Option<&Text> {
        let join = match self {
            Self::Join(join) | Self::Rejoin(join) => join,
            Self::HandIn(request) => &request.join,
            _ => return None,
        };
        join.code.as_ref().filter(|code| !code.trim().is_empty())
    }
}

/// A request to come in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    /// The name that is wanted. The server adds a number if it is taken.
    pub name: Name,
    /// It is opened if need be.
    #[serde(deserialize_with = "room_name")]
    pub room: Name,
    pub role: Role,
    /// Takes a seat back, in whichever room it now is. An unknown token joins afresh.
    pub token: Option<Token>,
    /// The class's join code, or a student's personal code. It is never sent: a
    /// [`Connection`](crate::Connection) proves that it has it.
    #[serde(skip)]
    pub code: Option<Text>,
    pub device: Option<DeviceId>,
}

/// A browser's own random number, which tells it from others that share its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceId(pub u32);

impl Join {
    /// A player's first join, to the default room.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            room: Name::fitted(DEFAULT_ROOM),
            role: Role::Player,
            token: None,
            code: None,
            device: None,
        }
    }
}

/// What a client comes as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A person, who gets a seat.
    Player,
    /// A program, which gets a seat that is marked as a bot's.
    Bot,
    /// Sees the room, and has no seat.
    Watcher,
}

/// The secret that owns a seat.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token(pub [u8; 16]);

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// What only the seat's owner is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    /// Which of the scene's players they are.
    pub id: SeatId,
    /// What takes the seat back.
    pub token: Token,
}

fn room_name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    Ok(Name::deserialize(deserializer)?.without_joiners())
}

/// An open room, as a client that is choosing one sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    /// What to give as the room of a [`Join`].
    pub name: Name,
    /// House bots are not counted.
    pub players: u16,
}

/// What a student can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorkKind {
    Board,
    /// A Rhai script.
    Pilot,
}

/// Announces a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    /// Who it is from. It must pass the lock and codes, as for a seat.
    pub join: Join,
    pub kind: WorkKind,
    /// How many bytes follow.
    pub length: u32,
}

/// What became of a hand-in, in words for the student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Receipt {
    /// The teacher has it. Without a roster there is a token, with which the next hand-in counts as
    /// a new version of this one.
    Kept(Text, Option<Token>),
    /// Nothing was kept.
    Refused(Text),
}

/// Why a server refused or ended a connection, with what to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum DisconnectReason {
    /// The room has no seat to spare.
    #[error("The room is full. Try another with --room NAME, or look on with --watch.")]
    RoomFull,
    /// The server has no connection or room to spare.
    #[error("The server is full. Try again in a minute, or join a room that is already open.")]
    ServerFull,
    /// The teacher lets no newcomer in.
    #[error("The class is locked. Ask the teacher to unlock it.")]
    Locked,
    /// The join had no code.
    #[error("This class needs its join code. Ask the teacher for it.")]
    CodeNeeded,
    /// The join had another code.
    #[error("That is not the join code. Check it with the teacher.")]
    WrongCode,
    /// The code was not even looked at.
    #[error("Too many wrong codes came from this address. Wait a few seconds and try again.")]
    TooManyGuesses,
    /// The teacher removed this player.
    #[error("The teacher removed you from the class. Ask to be readmitted.")]
    Kicked,
    /// The seat's token came on another connection.
    #[error("Your seat was taken over from another window. Play there, or join again.")]
    Replaced,
    /// The server has stopped.
    #[error("The server was shut down, so the class is over.")]
    Shutdown,
    /// The teacher reset the class.
    #[error("The teacher ended this class. Join again for the next one.")]
    ClassOver,
    /// The client broke the protocol.
    #[error("The client sent too much, or nothing that the server could read. Start it again.")]
    Misbehaved,
    /// A fault in the server closed this room.
    #[error("The room failed and was closed. Join again; other rooms are not affected.")]
    RoomFailed,
    /// The server has stopped but kept the class, so the client should keep its token in
    /// memory and try a [`ToServer::Rejoin`] until the server is back.
    #[error("The server was shut down. Your seat and totals are kept for an hour.")]
    Interrupted,
    /// The class has a roster, and the join had no code.
    #[error("This class needs your personal code. It is on the slip from your teacher.")]
    PersonalCodeNeeded,
    /// The class has a roster, and the code is nobody's.
    #[error("That is no personal code of this class. Check your slip, or ask the teacher.")]
    WrongPersonalCode,
    /// The teacher has replaced this student's code, or taken them off the roster.
    #[error("Your code no longer works. Ask the teacher about it.")]
    CodeRevoked,
    /// The student's code has put somebody else, or another window, in their seat.
    #[error(
        "Your code was used somewhere else, and your seat is now there. If that was not you, \
         tell the teacher."
    )]
    SeatTaken,
    /// The class has no roster, and the name would have put a code on every screen.
    #[error(
        "That looks like a personal code, and this lesson takes no codes. Give your name instead."
    )]
    CodeAsName,
    /// A page's token is of a lesson that has ended, or has been given up.
    #[error("You have been logged out. Join again to go on.")]
    LoggedOut,
}

impl DisconnectReason {
    /// Whether asking the player for a code, and trying again, is the cure.
    pub fn wants_code(self) -> bool {
        use DisconnectReason::*;
        matches!(
            self,
            CodeNeeded | WrongCode | PersonalCodeNeeded | WrongPersonalCode | TooManyGuesses
        )
    }

    /// Whether the class has simply come to its end, so that nothing has gone wrong.
    pub fn is_end_of_class(self) -> bool {
        matches!(self, Self::Shutdown | Self::ClassOver)
    }
}
