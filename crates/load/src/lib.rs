//! A load test: real connections that say ready, turn one round in five, and time what they hear.

mod player;
mod tally;

use std::time::Duration;

use escape_protocol::{Address, Join, LinkQuality, Name, Text};
use futures_util::future::LocalBoxFuture;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use self::player::{Player, Window};
pub use self::tally::LoadTally;

/// Lets every room's countdown pass before anything is measured.
const WARM_UP: Duration = Duration::from_secs(4);
const JOINING_AT_ONCE: usize = 64;

pub struct Crowd {
    pub address: Address,
    /// Those of another crowd on the same server. This one's are numbered on from them.
    pub rooms_before: u32,
    pub rooms: u32,
    /// In each room.
    pub players: u32,
    /// How long to measure, once all are in and racing.
    pub seconds: u64,
    pub code: Option<Text>,
}

#[derive(Serialize)]
pub struct Report {
    pub rooms: u32,
    pub players: u32,
    pub seconds: u64,
    /// Summed over the players, as the next three are.
    pub rounds: u64,
    pub bytes: u64,
    pub missed_rounds: u64,
    pub disconnected: u64,
    pub bytes_per_player_round: f64,
    pub lateness_p50_ms: f64,
    pub lateness_p99_ms: f64,
    pub lateness_max_ms: f64,
    /// The middle player's delay, and everyone's turns.
    pub link: LinkQuality,
}

impl Crowd {
    /// Boxed, so that it is compiled here and not in its unoptimised caller. A slow crowd would
    /// measure its own lateness.
    pub fn play<'a>(
        &'a self,
        on_measuring: &'a dyn Fn(),
    ) -> LocalBoxFuture<'a, anyhow::Result<Report>> {
        Box::pin(self.measure(on_measuring))
    }

    async fn measure(&self, on_measuring: &dyn Fn()) -> anyhow::Result<Report> {
        let count = self.rooms * self.players;
        let (window, watching) = watch::channel(None);
        let _ = rlimit::increase_nofile_limit(u64::from(count) + 64);
        let join = |nth: u32| {
            let number = self.rooms_before * self.players + nth;
            let room = Name::fitted(&format!("load-{}", number / self.players + 1));
            let join = Join {
                room,
                code: self.code.clone(),
                ..Join::new(Name::fitted(&format!("load{number}")))
            };
            Player::join(&self.address, join, number)
        };
        let mut joining = stream::iter(0..count).map(join).buffer_unordered(JOINING_AT_ONCE);
        let mut playing = JoinSet::new();
        while let Some(player) = joining.try_next().await? {
            playing.spawn(player.play(watching.clone()));
        }
        sleep(WARM_UP).await;
        on_measuring();
        let opens = Instant::now();
        window.send(Some(Window { opens, closes: opens + Duration::from_secs(self.seconds) }))?;

        let tallies = playing.join_all().await;
        let sum = |of: fn(&LoadTally) -> u64| tallies.iter().map(of).sum::<u64>();
        let rounds = sum(|tally| tally.rounds);
        let bytes = sum(|tally| tally.bytes);
        let mut delays: Vec<_> = tallies.iter().filter_map(|tally| tally.delay_ms).collect();
        delays.sort_unstable();
        let [turns, late_turns] = [sum(|tally| tally.turns), sum(|tally| tally.late_turns)]
            .map(|count| count.try_into().unwrap_or(u32::MAX));
        let milliseconds = LoadTally::lateness_of(&tallies);
        Ok(Report {
            rooms: self.rooms,
            players: count,
            seconds: self.seconds,
            rounds,
            bytes,
            missed_rounds: sum(LoadTally::missed),
            disconnected: sum(|tally| tally.disconnected.into()),
            bytes_per_player_round: bytes as f64 / rounds.max(1) as f64,
            lateness_p50_ms: milliseconds(0.5),
            lateness_p99_ms: milliseconds(0.99),
            lateness_max_ms: milliseconds(1.0),
            link: LinkQuality::new(delays.get(delays.len() / 2).copied(), turns, late_turns),
        })
    }
}
