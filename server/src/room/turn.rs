//! One turn of a room: all that has woken it, dealt with in one go.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use escape_protocol::DisconnectReason;
use tokio::time::Instant;

use super::link::RoomMessage;
use super::live::LiveRoom;

/// The longest that a room may keep another waiting.
pub(super) const MOMENT: Duration = Duration::from_millis(5);

pub(super) type Call = Box<dyn FnOnce(&mut LiveRoom, Instant) + Send>;

#[derive(Default)]
pub(super) struct Turn {
    pub(super) calls: Vec<Call>,
    pub(super) messages: Vec<RoomMessage>,
    /// When the room's clock asked for this turn, if it did.
    pub(super) due: Option<Instant>,
}

impl Turn {
    /// Whether this is the next round of a race whose last round took only a moment, and no other
    /// room has kept it waiting. Any other turn may line up a huge board, or comes to a thread that
    /// has too much to do.
    pub(super) fn is_routine(&self, last_round: Option<Duration>, now: Instant) -> bool {
        self.calls.is_empty()
            && last_round.is_some_and(|took| took < MOMENT)
            && self.due.is_some_and(|due| now < due + MOMENT)
    }

    /// Gives how long it took, if it was a round of a race that goes on. A panic closes this room
    /// and no other.
    pub(super) fn take(self, live: &mut LiveRoom) -> Option<Duration> {
        let began = Instant::now();
        let is_round = self.due.is_some() && live.room.is_ticking();
        if catch_unwind(AssertUnwindSafe(|| self.apply(live))).is_err() {
            tracing::error!("room {} failed and was closed", live.room.name);
            live.close(DisconnectReason::RoomFailed);
        }
        (is_round && live.room.is_ticking()).then(|| began.elapsed())
    }

    fn apply(self, live: &mut LiveRoom) {
        for call in self.calls {
            call(live, Instant::now());
            if live.closed {
                return;
            }
        }
        let now = Instant::now();
        for message in self.messages {
            match message {
                RoomMessage::Press(from, press, came) => live.press(from, press, came, now),
                RoomMessage::Answer(from, round, command) => {
                    live.take_answer(from, round, command, now)
                }
                RoomMessage::Message(from, message) => live.receive(from, *message, now),
                RoomMessage::HungUp(from, reason) => live.hang_up(from, reason, now),
            }
        }
        if self.due.is_some() {
            live.room.advance(Instant::now());
        }
        live.settle(Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_punctual_round_after_a_quick_one_is_routine() {
        let due = Instant::now();
        let quick = Some(MOMENT / 2);
        let round = Turn { due: Some(due), ..Turn::default() };
        assert!(round.is_routine(quick, due));

        assert!(!round.is_routine(None, due), "the first of its race");
        assert!(!round.is_routine(Some(MOMENT * 2), due), "after a slow one");
        assert!(!round.is_routine(quick, due + MOMENT * 2), "kept waiting");
        assert!(!Turn::default().is_routine(quick, due), "no round");
        let called = Turn { calls: vec![Box::new(|_, _| ())], ..round };
        assert!(!called.is_routine(quick, due), "with a call");
    }
}
