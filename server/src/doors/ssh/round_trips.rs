//! Timing the link to a visitor, with the keepalives that every SSH client answers.

use std::time::Duration;

use russh::server::Session;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

/// A held key repeats far more often than the link needs timing.
const PING_AT_MOST_EVERY: Duration = Duration::from_millis(250);

/// Each trip's time, as it comes in.
pub(super) type Timings = mpsc::Receiver<Duration>;

pub(super) struct Timer {
    /// It has one place, so that a visitor who never answers is sent one ping in all.
    trips: mpsc::Sender<Duration>,
    last_sent: Option<Instant>,
}

impl Timer {
    pub(super) fn new() -> (Self, Timings) {
        let (trips, timed) = mpsc::channel(1);
        (Self { trips, last_sent: None }, timed)
    }

    /// russh lends its session only while it tells of something that the visitor sent, so the link
    /// is timed as they type.
    pub(super) fn ping(&mut self, session: &mut Session) -> Result<(), russh::Error> {
        if self.last_sent.is_some_and(|sent| sent.elapsed() < PING_AT_MOST_EVERY) {
            return Ok(());
        }
        let Ok(place) = self.trips.clone().try_reserve_owned() else { return Ok(()) };
        let sent = *self.last_sent.insert(Instant::now());
        let (answer, answered) = oneshot::channel();
        tokio::spawn(async move {
            if answered.await.is_ok() {
                place.send(sent.elapsed());
            }
        });
        session.send_ping(answer)
    }
}
