//! One rehearsing player.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use escape_game::Dice;
use escape_protocol::{
    Ack, Address, Command, Connection, Dir, Incoming, Join, LinkError, Phase, ToServer,
    dial_through,
};
use escape_steering::{Clock, Ms};
use futures_util::future::OptionFuture;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout_at};
use tokio_util::io::InspectReader;

use crate::tally::LoadTally;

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
    clock: Clock,
    epoch: Instant,
    /// When the next turn is to be pressed, which as for a person is at any moment of a round.
    next_turn: Option<Instant>,
}

/// Adds the bytes that are read from the socket to `received`.
fn metered(socket: TcpStream, received: Arc<AtomicU64>) -> impl escape_protocol::Pipe {
    InspectReader::new(socket, move |bytes| {
        received.fetch_add(bytes.len() as u64, Ordering::Relaxed);
    })
}

impl Player {
    pub(super) async fn join(address: &Address, join: Join, number: u32) -> anyhow::Result<Self> {
        let received = Arc::default();
        let mut connection =
            dial_through(address, |socket| metered(socket, Arc::clone(&received))).await?;
        connection.send(&ToServer::Join(join));
        connection.next().await?;
        let dice = Dice::new(number.into());
        Ok(Self {
            connection,
            received,
            dice,
            heading: Dir::N,
            round: None,
            said_ready: false,
            clock: Clock::default(),
            epoch: Instant::now(),
            next_turn: None,
        })
    }

    pub(super) async fn play(mut self, mut window: watch::Receiver<Option<Window>>) -> LoadTally {
        let mut tally = LoadTally::default();
        let played = async {
            let Window { opens, closes } = tokio::select! {
                Ok(window) = window.wait_for(Option::is_some) => window.expect("waited for"),
                error = self.keep_playing(|_, _, _| ()) => return error,
            };
            let received = self.received.clone();
            let mut before = None;
            let measure = |round, tick, ack: Option<Ack>| {
                tally.turns += u64::from(ack.is_some());
                tally.late_turns += u64::from(ack.is_some_and(Ack::was_late));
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
        tally.delay_ms = self.clock.delay_ms();
        // Not at once: a crowd leaving would make the last measured rounds of the others late.
        let _ =
            tokio::time::timeout(Duration::from_millis(500), self.keep_playing(|_, _, _| ())).await;
        self.connection.send(&ToServer::Leave);
        self.connection.flush().await;
        tally
    }

    fn now(&self) -> Ms {
        self.epoch.elapsed().as_millis() as Ms
    }

    fn turn(&mut self) {
        let now = self.now();
        self.next_turn = None;
        self.heading = self.heading.turned(1 + self.dice.below(3) as usize);
        let round = self.clock.round_at(now).saturating_add(1);
        let press = self.clock.stamp(Command::Go(self.heading), round, now);
        self.connection.send(&ToServer::Command(press));
    }

    /// Keeps the clock and turns, until the room has changed.
    async fn next_scene(&mut self) -> Result<(), LinkError> {
        loop {
            let turn = OptionFuture::from(self.next_turn.map(sleep_until));
            let heard = tokio::select! {
                biased;
                heard = self.connection.next() => heard?,
                Some(()) = turn => {
                    self.turn();
                    continue;
                }
            };
            let now = self.now();
            match (&heard, self.connection.scene()) {
                (Incoming::Scene, Some(scene)) => {
                    self.clock.hear(scene, self.connection.ack(), now)
                }
                (Incoming::Pong, _) => self.clock.pong(now),
                _ => {}
            }
            if let Some(ping) = self.clock.ping(now) {
                self.connection.send(&ping);
            }
            if heard == Incoming::Scene {
                return Ok(());
            }
        }
    }

    /// Tells `heard` each round, the tick and the ack; `None` for a round while no race is on. Only
    /// ends with an error.
    async fn keep_playing(
        &mut self,
        mut heard: impl FnMut(Option<u32>, Duration, Option<Ack>),
    ) -> Option<LinkError> {
        loop {
            if let Err(error) = self.next_scene().await {
                return Some(error);
            }
            let scene = self.connection.scene()?;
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
            heard(round, tick, self.connection.ack());
            if round.is_some() && (before.is_none() || self.dice.one_in(5)) {
                let moment = Instant::now() + tick * self.dice.below(100) / 100;
                self.next_turn.get_or_insert(moment);
            }
        }
    }
}
