//! The wire between an Escape! server and its clients.
//!
//! Both ends send the [preamble](greet), then frames: a varint length and one bincode message.
//! A client gets one [`Snapshot`] on joining and then a [`Delta`] whenever its room changes.
//! The types here are the protocol's own, so that a change of rules cannot change the wire.

#![warn(missing_docs)]

mod address;
mod codec;
mod coded_moves;
mod connection;
pub mod control;
mod counted;
mod delta;
mod details;
mod details_delta;
mod dial;
mod extras;
mod extras_delta;
mod greeting;
mod hand_in;
mod message;
mod moves;
mod name;
mod scene;
pub mod signpost;
mod snapshot;
mod tables;
mod text;

pub use address::{Address, AddressError, DEFAULT_PORT};
pub use codec::{ClientCodec, FrameError, MAX_CLIENT_FRAME, MAX_SERVER_FRAME, ServerCodec, encode};
pub use connection::{Connection, LinkError, News, Pipe};
pub use counted::counted;
pub use delta::{BadDelta, CompactDelta, Delta, diff};
pub use details::{Annotation, Brief, Catcher, Decoy, Details, PlayerDetails};
pub use details_delta::DetailsDelta;
pub use dial::{DialError, SERVICE_TYPE, dial, dial_newest, dial_newest_through};
pub use extras::{Extras, Gunnery, Thing, ThingKind};
pub use greeting::{GreetingError, VERSION, Wire, greet, greet_client};
pub use hand_in::{
    HandIn, HandInError, HandInReport, MAX_HAND_IN_BYTES, Receipt, WorkKind, WorkshopReport,
    hand_in,
};
pub use message::{
    Command, DEFAULT_ROOM, ECHO_EVERY, Farewell, Join, Role, RoomInfo, Seat, ToClient, ToServer,
    Token,
};
pub use name::{Name, NameError};
pub use scene::Scene;
pub use snapshot::{
    Badge, Board, Dir, Figure, Hunter, HunterKind, MatchInfo, Phase, Player, PlayerKind, Pos,
    Profile, Record, SeatId, Snapshot, Start, Status, TEAMS,
};
pub use tables::{Table, TableLine, TieBreaker};
pub use text::{Text, printable, without_joiners};

/// How long a round lasts, unless a server is told otherwise.
pub const ROUND_LENGTH: std::time::Duration = std::time::Duration::from_millis(150);
