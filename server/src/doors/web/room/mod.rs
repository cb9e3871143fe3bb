//! A room, as a page is told of it: what the view says, sent only when it changes.

mod changes;
mod feed;
mod figures;
mod parts;
mod tables;

pub(super) use self::changes::{Cell, Changes, Row, Step, Table, Tone, Words};
pub(super) use self::feed::{Audience, RoomFeed};
pub(super) use self::figures::Move;
pub(super) use self::parts::team_colour;
pub(super) use self::tables::{steps, totals};
