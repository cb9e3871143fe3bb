//! One turn of a room: all that has woken it, dealt with in one go.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use escape_protocol::DisconnectReason;
use tokio::time::Instant;

use super::link::RoomMessage;
use super::live::LiveRoom;
use crate::tasks::MOMENT;

pub(super) type Call = Box<dyn FnOnce(&mut LiveRoom, Instant) + Send>;

#[derive(Default)]
pub(super) struct Turn {
    pub(super) calls: Vec<Call>,
    pub(super) messages: Vec<RoomMessage>,
    /// When the room's clock asked for this turn, if it did.
    pub(super) due: Option<Instant>,
}

/// How long a room's latest rounds took, while nothing else has happened to it.
#[derive(Clone, Copy, Default)]
pub(super) struct RoundCost {
    last: Option<Duration>,
    before: Option<Duration>,
}

impl RoundCost {
    /// One slow round says little, since the system may have given the core to another program.
    fn is_slight(self) -> bool {
        [self.last, self.before].into_iter().flatten().any(|took| took < MOMENT)
    }

    fn after_round(self, took: Duration) -> Self {
        Self { last: Some(took), before: self.last }
    }
}

/// Which thread should take a turn.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Weight {
    /// It takes only a moment, and changing threads would cost more.
    Light,
    /// It is light, but other rooms have kept it waiting, so another core would help.
    Late,
    /// It may take long, as lining up a huge board does.
    Heavy,
}

impl Turn {
    pub(super) fn weight(&self, cost: RoundCost, now: Instant) -> Weight {
        if !self.calls.is_empty() || !cost.is_slight() {
            Weight::Heavy
        } else if self.due.is_some_and(|due| now >= due + MOMENT) {
            Weight::Late
        } else {
            Weight::Light
        }
    }

    /// Gives what is now known of the room's cost. A panic closes this room and no other.
    pub(super) fn take(self, live: &mut LiveRoom, cost: RoundCost) -> RoundCost {
        let began = Instant::now();
        // The clock also wakes a room when a held seat lapses.
        let is_round = live.room.is_ticking() && self.due == live.room.phase.due();
        let round_due = self.due.filter(|_| is_round);
        if let Some(due) = round_due {
            live.host.note_round(due, began);
        }
        let cost = if self.calls.is_empty() { cost } else { RoundCost::default() };
        if catch_unwind(AssertUnwindSafe(|| self.apply(live))).is_err() {
            tracing::error!("room {} failed and was closed", live.room.name);
            live.close(DisconnectReason::RoomFailed);
        }
        if !live.room.is_ticking() {
            RoundCost::default()
        } else if round_due.is_some() {
            cost.after_round(began.elapsed())
        } else {
            cost
        }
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
            live.room.advance(now);
        }
        live.settle(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_light_in_a_race_whose_rounds_are_quick() {
        let due = Instant::now();
        let unknown = RoundCost::default();
        let quick = unknown.after_round(MOMENT / 2);
        let slow_once = quick.after_round(MOMENT * 2);
        let round = Turn { due: Some(due), ..Turn::default() };
        assert_eq!(round.weight(quick, due), Weight::Light);
        assert_eq!(round.weight(slow_once, due), Weight::Light);
        assert_eq!(Turn::default().weight(quick, due), Weight::Light, "a ping");
        assert_eq!(round.weight(quick, due + MOMENT * 2), Weight::Late);

        for cost in [unknown, unknown.after_round(MOMENT), slow_once.after_round(MOMENT)] {
            assert_eq!(round.weight(cost, due), Weight::Heavy);
        }
        let called = Turn { calls: vec![Box::new(|_, _| ())], ..round };
        assert_eq!(called.weight(quick, due), Weight::Heavy);
    }
}
