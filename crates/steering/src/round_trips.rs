//! How long a link takes, there and back.

use std::collections::VecDeque;

use crate::{IN_A_ROW, Ms};

const KEPT: usize = 12;
/// A trip this much over the usual had a packet sent again, which takes TCP 200 ms or more. To run
/// that far ahead all the time would cost more than the odd late turn does.
const LOSS: Ms = 100;

/// Enough for a first estimate.
const FIRST_TRIPS: usize = 5;
const PING_EVERY: Ms = 2000;
/// A server drops the pings of a client that has fallen behind.
const PING_TIMEOUT: Ms = 5000;

/// The latest round trips of one link.
#[derive(Clone, Debug, Default)]
pub struct RoundTrips {
    latest: VecDeque<Ms>,
    usual: Option<Ms>,
    allowance: Ms,
}

impl RoundTrips {
    pub fn add(&mut self, trip: Ms) {
        if self.latest.len() == KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(trip.max(0));
        let earlier = self.latest.len().saturating_sub(IN_A_ROW);
        if self
            .usual
            .is_some_and(|usual| self.latest.range(earlier..).all(|&trip| trip > usual + LOSS))
        {
            self.latest.drain(..earlier);
        }
        let mut trips: Vec<_> = self.latest.iter().copied().collect();
        trips.sort_unstable();
        let usual = trips[(trips.len() - 1) / 2];
        trips.retain(|&trip| trip <= usual + LOSS);
        self.usual = Some(usual);
        self.allowance = trips[trips.len() * 7 / 8];
    }

    /// The median.
    pub fn usual(&self) -> Option<Ms> {
        self.usual
    }

    /// What nearly every trip is within, unless a packet is lost.
    pub fn allowance(&self) -> Ms {
        self.allowance
    }
}

/// Times a link with pings, one at a time.
#[derive(Clone, Debug, Default)]
pub struct Pinger {
    pub trips: RoundTrips,
    last_sent: Option<Ms>,
    is_waiting: bool,
}

impl Pinger {
    /// Whether to send a ping now, which then counts as sent. In a race there are none, since a
    /// ping that was lost would hold up the turns behind it.
    pub fn ping(&mut self, is_racing: bool, now: Ms) -> bool {
        let has_waited = |time| self.last_sent.is_none_or(|sent| now - sent >= time);
        let is_due = if self.is_waiting {
            has_waited(PING_TIMEOUT)
        } else {
            self.trips.latest.len() < FIRST_TRIPS || !is_racing && has_waited(PING_EVERY)
        };
        if is_due {
            self.last_sent = Some(now);
            self.is_waiting = true;
        }
        is_due
    }

    /// A connection also pings to keep itself alive, so not every pong is an answer.
    pub fn pong(&mut self, now: Ms) {
        if let Some(sent) = self.last_sent.filter(|_| std::mem::take(&mut self.is_waiting)) {
            self.trips.add(now - sent);
        }
    }
}

/// A delay as the wire carries it.
pub fn on_wire(delay: Ms) -> u16 {
    delay.try_into().unwrap_or(u16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_covers_jitter_but_not_a_lost_packet_and_follows_a_link_that_changes() {
        let mut trips = RoundTrips::default();
        let mut after = |more: &[Ms]| {
            for &trip in more {
                trips.add(trip);
            }
            (trips.usual(), trips.allowance())
        };
        assert_eq!(after(&[30, 50, 40, 280]), (Some(40), 50));
        assert_eq!(after(&[300; 2]), (Some(300), 300));
        assert_eq!(after(&[5; 11]), (Some(5), 5));
    }

    #[test]
    fn pings_go_one_at_a_time_and_stop_for_a_race_once_the_link_is_timed() {
        let mut pinger = Pinger::default();
        pinger.pong(0);
        assert_eq!(pinger.trips.usual(), None);
        for now in (0..50).step_by(10) {
            assert!(pinger.ping(true, now) && !pinger.ping(true, now + 5));
            pinger.pong(now + 10);
        }
        assert_eq!(pinger.trips.usual(), Some(10));
        assert!(!pinger.ping(true, 9000) && !pinger.ping(false, 1000) && pinger.ping(false, 9000));
        assert!(pinger.ping(false, 9000 + PING_TIMEOUT), "the last was never answered");
    }
}
