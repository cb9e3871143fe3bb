//! Why something cannot be done to a class or a student.

use escape_protocol::{Name, Text};
use escape_sqlite::DatabaseError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClassError {
    #[error("nobody in a room is called {0}")]
    Nobody(Name),
    #[error("nobody in this class is called {0}")]
    Unknown(Name),
    #[error("several students without a seat are called {0}; give the `student` id of one")]
    Namesakes(Name),
    #[error("{0} is just changing rooms; try again")]
    BetweenRooms(Name),
    #[error("nobody called {0} was kicked")]
    NotKicked(Name),
    #[error("room {0} is full; choose another")]
    RoomFull(Name),
    #[error("the server has no room to spare; try again")]
    NoRoomToSpare,
    #[error("there is no roster called {0}; make it with `escape roster import`")]
    NoRoster(Text),
    #[error(
        "this class has raced already; `reset` ends it, and the next can have another roster. \
         `escape lesson assign` then gives this one to a roster"
    )]
    TooLateForRoster,
    #[error("{0} is on the roster; give them their own code")]
    OnTheRoster(Name),
    #[error("this class has no roster, so a guest can join as anyone does")]
    NoGuestsNeeded,
    #[error("this class has as many guests as it can; add the rest to the roster")]
    TooManyGuests,
    #[error(transparent)]
    Database(#[from] DatabaseError),
}
