//! `escape doctor`.

use std::time::Instant;

use escape_protocol::{Address, Incoming, ToServer, VERSION, dial_through};

use crate::output::say;

const PINGS: usize = 5;

/// Says why a connection fails, or how good it is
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
        say(format!("ok: an Escape server, protocol version {}", VERSION))?;

        let mut trips = Vec::new();
        for _ in 0..PINGS {
            let began = Instant::now();
            connection.send(&ToServer::Ping);
            anyhow::ensure!(
                connection.next().await? == Incoming::Pong,
                "the server answered a ping with something else"
            );
            trips.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        trips.sort_by(f64::total_cmp);
        let median = trips[PINGS / 2];
        let worst = trips[PINGS - 1];
        let verdict = if median < 75.0 { "good" } else { "slow: turns will come late" };
        say(format!("ok: round trip {median:.1} ms, at worst {worst:.1} ms of {PINGS} ({verdict})"))
    }
}
