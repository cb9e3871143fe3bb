//! A room. [`Room`](state::Room) is a synchronous state machine that takes the time as an argument
//! and does no I/O. [`LiveRoom`] pairs it with its connections and its [`Host`], and a thin task
//! drives that.

mod audience;
mod card;
mod counting;
mod driver;
mod fixture;
mod flow;
mod host;
mod interventions;
mod link;
mod live;
mod meter;
mod narrator;
mod phase;
mod policy;
mod programme;
mod race;
mod recorder;
mod report;
mod rounds;
mod run;
mod seat;
mod seating;
mod stakes;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod writer;

pub(crate) use self::card::{Assist, Card, Who};
pub(crate) use self::driver::RoomHandle;
pub(crate) use self::fixture::{Contest, Progress};
pub use self::fixture::{Finished, Fixture, Outcome};
pub(crate) use self::host::{Departure, Host, Initiator, Occupancy, RaceResult, Standings, Ticket};
pub(crate) use self::link::{LINGER, Link, Mailbox, Uplink};
pub(crate) use self::live::{Admission, LiveRoom, Occupant};
pub(crate) use self::narrator::{Ending, Narrator};
pub(crate) use self::policy::Policy;
pub(crate) use self::stakes::Stakes;
pub(crate) use self::writer::{WriteHalf, Writer};
