//! `escape load`.

mod player;

use std::time::Duration;

use clap::value_parser;
use escape_protocol::{Address, Join, LinkQuality, Name, Text, counted};
use escape_steering::LoadTally;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use self::player::{Player, Window};
use crate::output::{note, say, say_json, say_link};

/// Lets every room's countdown pass before anything is measured.
const WARM_UP: Duration = Duration::from_secs(4);
const JOINING_AT_ONCE: usize = 64;

/// Rehearses a class: real connections that say ready and turn one round in five
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  escape load 192.168.1.20:7000 --rooms 1 --players 30 --seconds 20"
)]
pub(crate) struct Load {
    #[arg(value_name = "HOST:PORT", value_parser = Address::from_typed)]
    address: Address,
    /// How many rooms to fill
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    rooms: u32,
    /// In each room
    #[arg(long, value_name = "N", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u32).range(1..=128))]
    players: u32,
    /// How long to measure, once all are in and racing
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// The join code, if the server has one
    #[arg(long)]
    code: Option<String>,
    /// One JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    rooms: u32,
    players: u32,
    seconds: u64,
    /// Summed over the players, as the next three are.
    rounds: u64,
    bytes: u64,
    missed_rounds: u64,
    disconnected: u64,
    bytes_per_player_round: f64,
    lateness_p50_ms: f64,
    lateness_p99_ms: f64,
    lateness_max_ms: f64,
    /// The middle player's delay, and everyone's turns.
    link: LinkQuality,
}

impl Load {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let count = self.rooms * self.players;
        let (window, watching) = watch::channel(None);
        let _ = rlimit::increase_nofile_limit(u64::from(count) + 64);
        let join = |number: u32| {
            let room = Name::fitted(&format!("load-{}", number / self.players + 1));
            let join = Join {
                room,
                code: self.code.as_ref().map(Text::from),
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
        note(format!("measuring {} for {} s", counted(count, "player"), self.seconds));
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
        self.report(&Report {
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

    fn report(&self, report: &Report) -> anyhow::Result<()> {
        let Report { players, rooms, rounds, missed_rounds, disconnected, .. } = report;
        if self.json {
            say_json(report)?;
        } else {
            say(format!(
                "{} in {} heard {}; {missed_rounds} missed",
                counted(players, "player"),
                counted(rooms, "room"),
                counted(rounds, "round")
            ))?;
            say(format!("{:.1} bytes per player per round", report.bytes_per_player_round))?;
            let Report {
                lateness_p50_ms: median, lateness_p99_ms: p99, lateness_max_ms: most, ..
            } = report;
            say(format!("lateness: median {median:.1} ms, p99 {p99:.1} ms, worst {most:.1} ms"))?;
            if *rounds > 0 && *disconnected == 0 {
                say_link(report.link)?;
            }
        }
        anyhow::ensure!(
            *disconnected == 0,
            "{} lost their connection",
            counted(disconnected, "player")
        );
        anyhow::ensure!(
            *rounds > 0,
            "no round was played; are races held, or is the class frozen?"
        );
        Ok(())
    }
}
