//! A link with delay, jitter and loss, as TCP shows it to a program.

use std::time::Duration;

use escape_game::Dice;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// TCP's shortest wait before it sends a packet again.
const RESEND_MS: u32 = 200;
const CHUNKS_IN_FLIGHT: usize = 1024;

/// What each direction of a link does to what is sent.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub name: &'static str,
    pub delay_ms: u32,
    /// Up to this much more, evenly spread.
    pub jitter_ms: u32,
    pub loss_percent: u32,
}

impl Link {
    pub const QUIET: Self = Self { name: "quiet", delay_ms: 2, jitter_ms: 3, loss_percent: 0 };
    pub const CROWDED: Self =
        Self { name: "crowded", delay_ms: 15, jitter_ms: 20, loss_percent: 1 };
    pub const FAR: Self = Self { name: "far", delay_ms: 100, jitter_ms: 10, loss_percent: 5 };
    pub const ALL: [Self; 3] = [Self::QUIET, Self::CROWDED, Self::FAR];

    /// Its two directions.
    pub fn ways(self, seed: u64) -> [OneWay; 2] {
        [0, 1].map(|way| OneWay {
            link: self,
            dice: Dice::new(seed << 1 | way),
            last: Duration::ZERO,
        })
    }

    /// Carries bytes between two pipes, until both have closed.
    pub async fn relay(
        self,
        near: impl AsyncRead + AsyncWrite,
        far: impl AsyncRead + AsyncWrite,
        seed: u64,
    ) {
        let [there, back] = self.ways(seed);
        let (from_near, to_near) = tokio::io::split(near);
        let (from_far, to_far) = tokio::io::split(far);
        tokio::join!(there.carry(from_near, to_far), back.carry(from_far, to_near));
    }
}

/// One direction of a [`Link`].
pub struct OneWay {
    link: Link,
    dice: Dice,
    /// When the latest chunk arrives.
    last: Duration,
}

impl OneWay {
    /// When a chunk arrives. One that is lost waits to be sent again, as does all behind it.
    pub fn arrival(&mut self, sent: Duration) -> Duration {
        let Link { delay_ms, jitter_ms, loss_percent, .. } = self.link;
        let is_lost = self.dice.below(100) < loss_percent;
        let ms = delay_ms + if is_lost { RESEND_MS + 2 * delay_ms } else { 0 };
        let micros = 1000 * ms + self.dice.below(1000 * jitter_ms + 1);
        self.last = self.last.max(sent + Duration::from_micros(micros.into()));
        self.last
    }

    async fn carry(mut self, mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) {
        let epoch = Instant::now();
        let (sender, mut in_flight) = mpsc::channel(CHUNKS_IN_FLIGHT);
        let read = async move {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = from.read(&mut buffer).await {
                let chunk = (epoch + self.arrival(epoch.elapsed()), buffer[..length].to_vec());
                if sender.send(chunk).await.is_err() {
                    break;
                }
            }
        };
        let write = async move {
            while let Some((due, bytes)) = in_flight.recv().await {
                sleep_until(due).await;
                to.write_all(&bytes).await?;
            }
            to.shutdown().await
        };
        let _ = tokio::join!(read, write);
    }
}
