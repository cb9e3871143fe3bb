//! A client's own count of the rounds, which runs ahead of the server's.

use std::collections::VecDeque;

use escape_protocol::{Ack, Command, KeyPress, Scene, ToServer};

use crate::round_trips::on_wire;
use crate::{IN_A_ROW, MAX_LEAD, Ms, Pinger, RoundTrips};

/// The beat is taken from the promptest of this many rounds.
const ROUNDS_KEPT: usize = 16;
/// For timers, which fire a millisecond or two late at both ends.
const MARGIN: Ms = 3;
const MAX_UNACKED: usize = 16;

/// Knows when rounds are heard, and how long before that a command for one has to leave.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// The trip from drawing to the key that answers it, where a screen is far from its client, as
    /// over SSH.
    pub screen: RoundTrips,
    pinger: Pinger,
    /// The latest round that was heard.
    heard: u32,
    tick: Ms,
    ticking: bool,
    /// For each of the latest rounds, when round 0 would have been heard if it had been as prompt.
    origins: VecDeque<Ms>,
    serial: u8,
    /// Each turn's serial, and how long before its round would be heard it was sent.
    unacked: VecDeque<(u8, Ms)>,
}

impl Clock {
    /// Takes in a scene, and the ack that came with it.
    pub fn hear(&mut self, scene: &Scene, ack: Option<Ack>, now: Ms) {
        self.hear_round(scene.round, scene.info.tick_ms, scene.ticking, ack, now);
    }

    pub(crate) fn hear_round(
        &mut self,
        round: u32,
        tick_ms: u32,
        ticking: bool,
        ack: Option<Ack>,
        now: Ms,
    ) {
        if let Some(ack) = ack {
            self.time_trip(ack);
        }
        self.tick = tick_ms.clamp(1, u16::MAX.into()).into();
        if !ticking || round < self.heard {
            self.origins.clear();
        } else if self.ticking && round > self.heard {
            // Any other scene, such as the one that ends a countdown, comes off the beat.
            self.note_origin(now - Ms::from(round) * self.tick);
        }
        self.heard = round;
        self.ticking = ticking;
    }

    /// A server that loses a beat never makes it up. Rounds that the network held up come in a
    /// burst, so several that agree on a later beat mean that it has moved.
    fn note_origin(&mut self, origin: Ms) {
        if self.origins.len() == ROUNDS_KEPT {
            self.origins.pop_front();
        }
        self.origins.push_back(origin);
        let earlier = self.origins.len().saturating_sub(IN_A_ROW);
        let is_later = |&old: &Ms| 2 * (origin - old) > self.tick;
        let agrees = |&other: &Ms| 4 * (origin - other).abs() <= self.tick;
        if self.origins.iter().any(is_later) && self.origins.range(earlier..).all(agrees) {
            self.origins.drain(..earlier);
        }
    }

    /// Of the turn's head start, all that was not to spare went on the way there and back.
    fn time_trip(&mut self, ack: Ack) {
        let Some(nth) = self.unacked.iter().position(|&(serial, _)| serial == ack.serial) else {
            return;
        };
        let (_, head_start) = self.unacked[nth];
        self.unacked.drain(..=nth);
        if let Some(spare) = ack.spare_ms() {
            self.add_trip(head_start - spare);
        }
    }

    /// Takes in a round trip that was timed in some other way.
    pub fn add_trip(&mut self, trip: Ms) {
        self.pinger.trips.add(trip);
    }

    /// Forgets the beat and what was sent, which belonged to another room or connection.
    pub fn reset(&mut self) {
        self.ticking = false;
        self.origins.clear();
        self.unacked.clear();
    }

    /// How long before a round is heard this clock comes to it.
    pub fn lead(&self) -> Ms {
        self.pinger.trips.allowance() + self.screen.allowance() + MARGIN
    }

    /// The usual round trip from the player's keys to the server and back to their screen.
    pub fn delay_ms(&self) -> Option<u16> {
        Some(on_wire(self.pinger.trips.usual()? + self.screen.usual().unwrap_or(0)))
    }

    fn will_hear(&self, round: u32) -> Option<Ms> {
        Some(self.origins.iter().min()? + Ms::from(round) * self.tick)
    }

    /// When the clock comes to `round`; `None` if it will not until more has been heard.
    pub fn time_of(&self, round: u32) -> Option<Ms> {
        let heard_at = self.will_hear(round).filter(|_| round <= self.furthest())?;
        Some(heard_at - self.lead())
    }

    /// The latest round that it is too late to send a command for.
    pub fn round_at(&self, now: Ms) -> u32 {
        let Some(origin) = self.will_hear(0) else { return self.heard };
        let round = (now + self.lead() - origin).div_euclid(self.tick);
        round.clamp(self.heard.into(), self.furthest().into()) as u32
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.origins.is_empty()
    }

    fn furthest(&self) -> u32 {
        self.heard.saturating_add(MAX_LEAD)
    }

    /// The message for a command that is being sent now.
    pub fn stamp(&mut self, command: Command, round: u32, now: Ms) -> KeyPress {
        if command.steers() {
            self.serial = self.serial.wrapping_add(1);
            if self.unacked.len() == MAX_UNACKED {
                self.unacked.pop_front();
            }
            let sent = self.will_hear(round).map(|heard_at| (self.serial, heard_at - now));
            self.unacked.extend(sent);
        }
        let is_hosted = self.screen.usual().is_some();
        KeyPress { command, round, serial: self.serial, delay_ms: self.delay_ms(), is_hosted }
    }

    /// A ping to send, if one is due. Ask after each thing that the server says.
    pub fn ping(&mut self, now: Ms) -> Option<ToServer> {
        self.pinger.ping(self.ticking, now).then(|| ToServer::Ping { delay_ms: self.delay_ms() })
    }

    pub fn pong(&mut self, now: Ms) {
        self.pinger.pong(now);
    }
}
