//! When commands are meant to act, when they came, and what that says of a player's link.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Command, ROUND_LENGTH};

/// A person's command, and the round that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyPress {
    pub command: Command,
    /// The server holds it until this round. If that has been played, it acts in the next.
    pub round: u32,
    /// Counts the client's turns, wrapping, so that an [`Ack`] can name one.
    pub serial: u8,
    /// The link's usual round trip, once the client has timed it.
    pub delay_ms: Option<u16>,
    /// Whether it had crossed the link before it was given its round, as over SSH. Its arrival then
    /// says nothing of the link.
    pub is_hosted: bool,
}

impl KeyPress {
    /// For a sender that keeps no clock.
    pub fn new(command: Command, round: u32) -> Self {
        Self { command, round, serial: 0, delay_ms: None, is_hosted: false }
    }
}

/// Comes with the round in which a turn was played or dropped, and settles all before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack {
    /// The turn's [`KeyPress::serial`].
    pub serial: u8,
    /// How long before its round it came, in steps that fit one byte. Negative if it missed that.
    spare: i8,
}

impl Ack {
    const STEP_MS: i64 = 4;

    /// `spare_ms` is `None` while rounds do not come by the clock.
    pub fn new(serial: u8, spare_ms: Option<i64>) -> Self {
        let steps = spare_ms.map_or(i64::MAX, |ms| ms.div_euclid(Self::STEP_MS));
        Self { serial, spare: steps.clamp(i8::MIN.into(), i8::MAX.into()) as i8 }
    }

    /// `None` if the turn was not timed, or came too early to say.
    pub fn spare_ms(self) -> Option<i64> {
        (self.spare < i8::MAX).then(|| i64::from(self.spare) * Self::STEP_MS)
    }

    /// Whether the turn missed its round.
    pub fn was_late(self) -> bool {
        self.spare < 0
    }
}

/// How good a link is to race on. The student's sign, the teacher's console, `escape doctor` and
/// `escape load` all go by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkQuality {
    /// The usual round trip.
    pub delay_ms: Option<u16>,
    /// How many turns were timed. None are over SSH.
    pub turns: u32,
    /// How many of them missed their round.
    pub late_turns: u32,
    /// Whether the delay or the late turns are past their limit.
    pub poor: bool,
}

impl LinkQuality {
    /// Past a round, hunters are always drawn a step or more behind where they are.
    pub const MAX_DELAY_MS: u16 = ROUND_LENGTH.as_millis() as u16;
    pub const MAX_LATE_PERCENT: u32 = 5;
    /// Any link loses a packet now and then.
    const FORGIVEN_TURNS: u32 = 2;

    pub fn new(delay_ms: Option<u16>, turns: u32, late_turns: u32) -> Self {
        let mut quality = Self { delay_ms, turns, late_turns, poor: false };
        quality.poor = delay_ms > Some(Self::MAX_DELAY_MS)
            || late_turns > Self::FORGIVEN_TURNS
                && quality.late_percent() > Some(Self::MAX_LATE_PERCENT);
        quality
    }

    /// Rounded to the nearest; `None` until a turn has been timed.
    pub fn late_percent(&self) -> Option<u32> {
        let turns = u64::from(self.turns);
        let percent = (100 * u64::from(self.late_turns) + turns / 2).checked_div(turns)?;
        Some(percent as u32)
    }
}

/// Such as `delay 48 ms, 2% of turns late`.
impl fmt::Display for LinkQuality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.delay_ms {
            Some(ms) => write!(f, "delay {ms} ms")?,
            None => f.write_str("delay unknown")?,
        }
        self.late_percent().map_or(Ok(()), |percent| write!(f, ", {percent}% of turns late"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ToClient, encode};

    #[test]
    fn an_ack_costs_four_bytes_and_never_overstates_the_time_to_spare() {
        for (spare, told) in [(0, Some(0)), (151, Some(148)), (-1, Some(-4)), (9000, None)] {
            let ack = Ack::new(255, Some(spare));
            assert_eq!((ack.spare_ms(), ack.was_late()), (told, spare < 0));
            assert_eq!(encode(&ToClient::Ack(ack)).len(), 4);
        }
        assert!(Ack::new(0, Some(i64::MIN)).was_late() && !Ack::new(0, None).was_late());
    }

    #[test]
    fn a_link_is_poor_for_its_delay_or_for_more_than_a_stray_late_turn() {
        let is_poor = |delay, turns, late| LinkQuality::new(delay, turns, late).poor;
        assert!(is_poor(Some(151), 0, 0) && is_poor(Some(20), 50, 3));
        assert!(!is_poor(Some(150), 60, 3) && !is_poor(Some(20), 4, 2) && !is_poor(None, 0, 0));
    }
}
