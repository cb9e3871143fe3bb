//! Why something cannot be done to a student.

use escape_protocol::Name;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClassError {
    #[error("nobody in a room is called {0}; `status` lists the players")]
    Nobody(Name),
    #[error("nobody called {0} was kicked")]
    NotKicked(Name),
    #[error("room {0} is full; choose another")]
    RoomFull(Name),
    #[error("the server has no room to spare; try again")]
    NoRoomToSpare,
}
