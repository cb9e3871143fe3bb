//! `escape doctor`.

use std::time::Duration;

use escape_protocol::{
    Address, Connection, Incoming, LinkQuality, ROUND_LENGTH, ToServer, VERSION, dial_through,
};
use escape_steering::{Clock, Ms, on_wire};
use tokio::time::{Instant, sleep_until};

use crate::output::{say, say_link};

/// Enough to tell one lost packet in a hundred from one in twenty.
const PINGS: usize = 100;
const PING_AT_MOST_EVERY: Duration = Duration::from_millis(15);
/// A server keeps a connection that has not joined for a little longer than this.
const TIME_LIMIT: Duration = Duration::from_secs(7);

/// Says why a connection fails, or whether it is good enough to race on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape doctor 192.168.1.20:7000")]
pub(crate) struct Doctor {
    #[arg(value_name = "HOST:PORT", value_parser = Address::from_typed)]
    address: Address,
}

impl Doctor {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let mut reached = None;
        let dialled = dial_through(&self.address, |socket| {
            reached = socket.peer_addr().ok();
            socket
        })
        .await;
        if let Some(reached) = reached {
            say(format!("ok: reached {reached}"))?;
        }
        let mut connection = dialled?;
        say(format!("ok: an Escape server, protocol version {VERSION}"))?;

        let mut trips = time_trips(&mut connection).await?;
        let quality = estimate(&trips);
        trips.sort();
        let [median, worst] =
            [trips.len() / 2, trips.len() - 1].map(|nth| trips[nth].as_secs_f64() * 1000.0);
        say(format!("ok: round trip {median:.1} ms, at worst {worst:.1} ms of {}", trips.len()))?;
        say("With no seat, the share of late turns is estimated from those trips.")?;
        say_link(quality)
    }
}

/// At least one, and one at a time, so that a lost packet delays only its own.
async fn time_trips(connection: &mut Connection) -> anyhow::Result<Vec<Duration>> {
    let began = Instant::now();
    let mut trips = Vec::new();
    while trips.len() < PINGS && began.elapsed() < TIME_LIMIT {
        let sent = Instant::now();
        connection.send(&ToServer::Ping { delay_ms: None });
        anyhow::ensure!(
            connection.next().await? == Incoming::Pong,
            "the server answered a ping with something else"
        );
        trips.push(sent.elapsed());
        sleep_until(sent + PING_AT_MOST_EVERY).await;
    }
    Ok(trips)
}

/// What a player would get on a link with these round trips. With no seat there are no turns to
/// time, so each trip stands for a key at any moment of a round, sent with the lead that a client
/// would have by then. Only the way there can make a key late, which is half of the hold-ups.
fn estimate(trips: &[Duration]) -> LinkQuality {
    let tick = ROUND_LENGTH.as_millis() as Ms;
    let mut trips: Vec<_> = trips.iter().map(|trip| trip.as_millis() as Ms).collect();
    let mut clock = Clock::default();
    let mut overdue = 0;
    for (nth, &trip) in trips.iter().enumerate() {
        if nth > 0 {
            overdue += (trip - clock.lead()).clamp(0, tick);
        }
        clock.add_trip(trip);
    }
    trips.sort_unstable();
    let delay = trips.get(trips.len() / 2).copied().map(on_wire);
    LinkQuality::new(delay, trips.len() as u32, ((overdue + tick) / (2 * tick)) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a hundred trips, which lose a packet at this interval.
    fn quality(usual_ms: u64, loses_every: u64) -> (Option<u32>, bool) {
        let trip = |nth| usual_ms + nth % 10 + if nth % loses_every == 0 { 230 } else { 0 };
        let trips: Vec<_> = (1..=100).map(trip).map(Duration::from_millis).collect();
        let quality = estimate(&trips);
        (quality.late_percent(), quality.poor)
    }

    #[test]
    fn delay_or_frequent_loss_makes_a_link_poor_and_jitter_does_not() {
        assert_eq!(quality(40, 50), (Some(1), false));
        assert_eq!(quality(40, 5), (Some(10), true));
        assert_eq!(quality(200, 1000), (Some(0), true));
    }
}
