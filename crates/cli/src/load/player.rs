//! One rehearsing player.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use escape_game::Dice;
use escape_protocol::{
    Address, Command, Connection, Dir, Incoming, Join, LinkError, Phase, ToServer, dial_through,
};
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::meter::{Tally, metered};

/// When everyone measures.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) opens: Instant,
    pub(super) closes: Instant,
}

pub(super) struct Player {
    connection: Connection,
    received: Arc<AtomicU64>,
    dice: Dice,
    heading: Dir,
    round: Option<u32>,
    said_ready: bool,
}

impl Player {
    pub(super) async fn join(address: &Address, join: Join, number: u32) -> anyhow::Result<Self> {
        let received = Arc::default();
        let mut connection =
            dial_through(address, |socket| metered(socket, Arc::clone(&received))).await?;
        connection.send(&ToServer::Join(join));
        connection.next().await?;
        let dice = Dice::new(number.into());
        Ok(Self { connection, received, dice, heading: Dir::N, round: None, said_ready: false })
    }

    pub(super) async fn play(mut self, mut window: watch::Receiver<Option<Window>>) -> Tally {
        let mut tally = Tally::default();
        let played = async {
            let Window { opens, closes } = tokio::select! {
                Ok(window) = window.wait_for(Option::is_some) => window.expect("waited for"),
                error = self.keep_playing(|_, _| ()) => return error,
            };
            let received = self.received.clone();
            let mut before = None;
            let measure = |round, tick| {
                let bytes = received.load(Ordering::Relaxed);
                tally.count(
                    round,
                    opens.elapsed(),
                    tick,
                    bytes - before.replace(bytes).unwrap_or(bytes),
                );
            };
            timeout_at(closes, self.keep_playing(measure)).await.ok().flatten()
        };
        tally.disconnected = played.await.is_some();
        // Not at once: a crowd leaving would make the last measured rounds of the others late.
        let _ =
            tokio::time::timeout(Duration::from_millis(500), self.keep_playing(|_, _| ())).await;
        self.connection.send(&ToServer::Leave);
        self.connection.flush().await;
        tally
    }

    /// Tells `heard` each round and the tick; `None` for a round while no race is on. Only ends
    /// with an error.
    async fn keep_playing(
        &mut self,
        mut heard: impl FnMut(Option<u32>, Duration),
    ) -> Option<LinkError> {
        loop {
            let scene = match self.connection.next().await {
                Ok(Incoming::Scene) => self.connection.scene()?,
                Ok(_) => continue,
                Err(error) => return Some(error),
            };
            let phase = scene.phase;
            let tick = Duration::from_millis(scene.info.tick_ms.max(1).into());
            let round = (phase == Phase::Race && scene.notice.is_none() && scene.round > 0)
                .then_some(scene.round);
            let waiting = matches!(phase, Phase::Lobby(_) | Phase::Results(_));
            if !std::mem::replace(&mut self.said_ready, waiting) && waiting {
                self.connection.send(&ToServer::Ready);
            }
            let before = std::mem::replace(&mut self.round, round);
            if round == before {
                continue;
            }
            heard(round, tick);
            if round.is_some() && (before.is_none() || self.dice.one_in(5)) {
                self.heading = self.heading.turned(1 + self.dice.below(3) as usize);
                self.connection.send(&ToServer::Command(Command::Go(self.heading)));
            }
        }
    }
}
