//! The wire between an Escape! server and its clients, and the teacher's control plane.
//!
//! Both ends [`greet`], agree on keys, and then send frames: a varint length and one bincode
//! message. A client gets one [`Scene`] on joining and then a [`Delta`] whenever its room changes.
//! Only `net` does I/O.

mod aead;
mod cipher;
mod code;
mod codec;
pub mod control;
mod delta;
mod message;
mod net;
mod proof;
mod scene;
mod timing;

pub use cipher::{
    Cipher, HandshakeAnswer, HandshakeOffer, Opener, Sealer, ServerId, ServerKey, SessionId,
};
pub use code::{CODE_ALPHABET, PERSONAL_CODE_LENGTH, has_shape_of_personal_code};
pub use codec::{
    ClientCodec, FrameError, MAX_CLIENT_FRAME, MAX_SERVER_FRAME, SPACE_TO_READ, ServerCodec, encode,
};
pub use delta::{BadDelta, Delta};
pub use escape_base::{
    Catcher, Command, Decoy, Dir, Figure, HunterKind, Name, NameError, Pos, Status, Text, Thing,
    ThingKind, counted, printable,
};
pub use message::{
    DEFAULT_ROOM, DeviceId, DisconnectReason, ECHO_EVERY, HandIn, Join, Receipt, Role, RoomInfo,
    Seat, ToClient, ToServer, Token, WorkKind,
};
pub use net::{
    Address, AddressError, Connection, Connector, DEFAULT_PORT, DialError, GreetingError,
    HAND_IN_TIMEOUT, HandInError, Incoming, LinkError, MAX_HAND_IN_BYTES, Pipe, SERVICE_TYPE,
    VERSION, connector, dial, dial_through, greet, greeting, hand_in, redial, signpost,
};
pub use proof::{Challenge, CodeGroup, MAX_CHALLENGES, Proof, Verifier, tidy_code};
pub use scene::{
    Absence, Annotation, Badge, Board, Feat, Hunter, MatchInfo, Measure, Phase, Player, PlayerKind,
    Remark, Results, Run, Scene, SeatId, Start, TEAMS, Table, TableLine, Team, TieBreaker, Tip,
};
pub use timing::{Ack, KeyPress, LinkQuality};

/// How long a round lasts, unless a server is told otherwise.
pub const ROUND_LENGTH: std::time::Duration = std::time::Duration::from_millis(150);
