//! Every message. bincode does not describe itself, so variants are added only at the end and
//! `tests/pinned.rs` holds the bytes of each.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Delta, Dir, Extras, Name, SeatId, Snapshot, Text};

pub const DEFAULT_ROOM: &str = "main";

/// A client sends [`ToServer::Seen`] after every this many snapshots and deltas, about once a
/// second. Socket buffers would otherwise hide minutes of lag.
pub const ECHO_EVERY: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ToServer {
    Join(Join),
    /// Instead of joining: asks for [`ToClient::Rooms`].
    ListRooms,
    Ready,
    /// Queued for the next free round.
    Command(Command),
    /// A bot's answer to the round that it saw; dropped if a later one has been played.
    Answer {
        round: u32,
        command: Command,
    },
    /// The snapshots and deltas read so far on this connection, wrapping.
    Seen(u32),
    Ping,
    /// Gives up the seat, which would otherwise be held.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ToClient {
    Delta(Delta),
    Full(Snapshot),
    /// Sent to a player on joining, and again when any of it changes.
    Seat(Seat),
    Pong,
    Rooms(Vec<RoomInfo>),
    /// The last message on a connection.
    Goodbye(Farewell),
    FullWithExtras(Snapshot, Arc<Extras>),
}

impl ToClient {
    pub fn full(mut snapshot: Snapshot) -> Self {
        match snapshot.extras.take() {
            Some(extras) => Self::FullWithExtras(snapshot, extras),
            None => Self::Full(snapshot),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Go(Dir),
    Stop,
    Fire,
    Warp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub name: Name,
    pub room: Name,
    pub role: Role,
    /// Takes a seat back, in whichever room it now is. An unknown token joins afresh.
    pub token: Option<Token>,
    pub code: Option<Text>,
}

impl Join {
    /// A player's first join, to the default room.
    pub fn new(name: Name) -> Self {
        Self { name, room: Name::fitted(DEFAULT_ROOM), role: Role::Player, token: None, code: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Player,
    Bot,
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
    pub id: SeatId,
    pub token: Token,
    pub extra_lives: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomInfo {
    pub name: Name,
    pub players: u16,
}

/// Why a server refused or ended a connection, with what to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Farewell {
    #[error("The room is full. Try another with --room NAME, or look on with --watch.")]
    RoomFull,
    #[error("The server is full. Try again in a minute, or join a room that is already open.")]
    ServerFull,
    #[error("The class is locked. Ask the teacher to unlock it.")]
    Locked,
    #[error("This class needs its join code. Ask the teacher for it.")]
    CodeNeeded,
    #[error("That is not the join code. Check it with the teacher.")]
    WrongCode,
    #[error("Too many wrong codes came from this address. Wait a few seconds and try again.")]
    TooManyGuesses,
    #[error("The teacher removed you from the class. Ask to be readmitted.")]
    Kicked,
    #[error("Your seat was taken over from another window. Play there, or join again.")]
    Replaced,
    #[error("The server was shut down. Join again when it is back.")]
    Shutdown,
    #[error("The teacher ended this class. Join again for the next one.")]
    ClassOver,
    #[error("The client sent too much, or nothing that the server could read. Start it again.")]
    Misbehaved,
    #[error("The room failed and was closed. Join again; other rooms are not affected.")]
    RoomFailed,
}

impl Farewell {
    /// Whether asking the player for the join code, and trying again, is the cure.
    pub fn wants_code(self) -> bool {
        matches!(self, Self::CodeNeeded | Self::WrongCode | Self::TooManyGuesses)
    }
}
