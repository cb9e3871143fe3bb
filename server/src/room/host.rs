//! What a room needs of its class. The class is a layer above, so the room knows it only by this.

use std::sync::Arc;

use escape_game::Recording;
use escape_protocol::{DisconnectReason, Name, SeatId, Table, Text, Token};
use escape_store::{Grounds, RaceKey, Score};
use futures_util::future::BoxFuture;
use tokio::time::Instant;

use super::card::{Card, Who};
use super::fixture::{Contest, Progress};
use super::policy::Policy;
use super::stakes::Stakes;

/// None of these waits, or does more than a little work.
pub(crate) trait Host: Send + Sync {
    fn policy(&self) -> Policy;

    /// Where a room that is opening takes up the script.
    fn progress(&self, room: &Name) -> Progress;

    fn save_progress(&self, room: &Name, progress: Progress);

    /// `None` for someone whom the class does not know, such as a house bot that has yet to race.
    fn card(&self, room: &Name, who: &Who) -> Option<Card>;

    /// `None` until a race has counted.
    fn standings(&self, room: &Name, contest: &Contest) -> Option<Standings>;

    /// What decides whether a race counts, for one that starts in `room` now.
    fn grounds(&self, room: &Name, initiator: Initiator) -> Grounds;

    /// `race` is `None` for one that is yet to be lined up.
    fn stakes(&self, race: Option<RaceKey>, grounds: Grounds, racers: &[SeatId]) -> Stakes;

    /// Whether someone who was let in, and has no seat, may still be here.
    fn honour(&self, ticket: &Ticket) -> Result<(), DisconnectReason>;

    fn seated(&self, room: &Name, student: SeatId);

    fn departed(&self, student: SeatId, how: Departure);

    /// Adds a race to the totals. Resolves to whether it has reached the disk.
    fn record(&self, room: &Name, result: RaceResult) -> BoxFuture<'static, bool>;

    /// A round of a race that was `due` is being played `now`.
    fn note_round(&self, due: Instant, now: Instant);

    fn trace(&self, recording: &Recording);

    /// Passes on one of the control plane's events.
    fn narrate(&self, line: Vec<u8>);

    fn list(&self, room: &Name, occupancy: Occupancy);

    /// Takes the room with this serial off the directory, if `agreed` holds while nobody can enter.
    fn unlist(&self, room: &Name, serial: u32, agreed: &dyn Fn() -> bool) -> bool;

    /// What clients are told when the server stops.
    fn closing_reason(&self) -> DisconnectReason;
}

/// Who started a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Initiator {
    Students,
    Teacher,
    Tournament,
}

/// What someone who has no seat was let in with.
pub(crate) enum Ticket {
    Login(Token),
    /// The join code or a personal one, if any was given.
    Code(Option<Text>),
}

/// How a student came to lose their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    /// They gave it up.
    Left,
    /// They were away too long, or their room closed. It is no choice of theirs.
    Lapsed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Occupancy {
    pub(crate) players: u16,
    /// Since when only held seats have kept the room open.
    pub(crate) deserted: Option<Instant>,
}

/// A race that is to be stored. An endless one is given again, under the same key, as it goes on.
pub(crate) struct RaceResult {
    pub(crate) key: RaceKey,
    pub(crate) board: Text,
    pub(crate) mode: &'static str,
    pub(crate) heat: Option<Arc<str>>,
    pub(crate) cup: Option<Arc<str>>,
    pub(crate) grounds: Grounds,
    pub(crate) scores: Vec<(Who, Score)>,
    pub(crate) recording: Option<Recording>,
    /// Stored with the race, so that a crash can neither repeat it nor skip it.
    pub(crate) progress: Progress,
}

#[derive(Clone)]
pub(crate) struct Standings {
    pub(crate) table: Arc<Table>,
    pub(crate) most_improved: Option<Name>,
}
