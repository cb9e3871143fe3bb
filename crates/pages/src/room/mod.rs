//! A room, as a page is told of it: what the view says, sent only when it changes.

mod changes;
mod feed;
mod figures;
mod parts;
mod review;
mod tables;

pub use self::changes::{Cell, Changes, ResultLine, Step, Table, Tone, Words};
pub use self::feed::{PageKind, RoomFeed};
pub use self::figures::Moves;
pub use self::parts::team_colour;
pub use self::tables::{steps, totals};
