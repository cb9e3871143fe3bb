//! A crowd of players from another process, and what they heard.

use std::io::{BufRead, BufReader, read_to_string};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use escape_load::Report;
use escape_protocol::ROUND_LENGTH;

use crate::process::{Cores, Process, on_cores};

/// The players in the reference room.
pub(crate) const ROOM: u32 = 30;
/// Flags for the default game, with no end.
pub(crate) const LONG_RALLY: &str = "--mode rally --max-rounds 100000 --practice";

/// Summed over the players, where it is a count.
#[derive(serde::Deserialize, serde::Serialize)]
pub(crate) struct Heard {
    pub(crate) rounds: f64,
    pub(crate) missed_rounds: f64,
    #[serde(default)]
    pub(crate) disconnected: f64,
    pub(crate) bytes_per_player_round: f64,
    pub(crate) lateness_p99_ms: f64,
}

impl Heard {
    /// Whether that many players were played to for that long, bar the rounds at either end.
    pub(crate) fn is_all_of(&self, players: f64, time: Duration) -> bool {
        let expected = players * time.div_duration_f64(ROUND_LENGTH);
        self.rounds + self.missed_rounds > 0.9 * expected && self.disconnected == 0.0
    }
}

impl From<Report> for Heard {
    fn from(report: Report) -> Self {
        Self {
            rounds: report.rounds as f64,
            missed_rounds: report.missed_rounds as f64,
            disconnected: report.disconnected as f64,
            bytes_per_player_round: report.bytes_per_player_round,
            lateness_p99_ms: report.lateness_p99_ms,
        }
    }
}

/// How many play, and for how long they measure.
#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    pub(crate) rooms: u32,
    pub(crate) players_per_room: u32,
    pub(crate) seconds: u64,
}

pub(crate) struct Load(Process);

impl Load {
    /// Runs `escape load`, and returns once it has begun to measure.
    pub(crate) fn start(cores: Cores, port: u16, crowd: Crowd) -> anyhow::Result<Self> {
        let Crowd { rooms, players_per_room, seconds } = crowd;
        let arguments = format!(
            "load 127.0.0.1:{port} --rooms {rooms} --players {players_per_room} \
             --seconds {seconds} --json"
        );
        Self::of(on_cores(cores, "escape")?.args(arguments.split(' ')))
    }

    /// For any program that reports as `escape load` does.
    pub(crate) fn of(command: &mut Command) -> anyhow::Result<Self> {
        let mut process = Process(command.stderr(Stdio::piped()).spawn()?);
        let notes = process.0.stderr.as_mut().context("no stderr")?;
        let first = BufReader::new(notes).lines().next().context("the load ended early")??;
        ensure!(first.starts_with("measuring"), "the load failed: {first}");
        Ok(Self(process))
    }

    /// From now on it runs only when nothing else wants its core.
    pub(crate) fn give_way(&self) -> anyhow::Result<()> {
        let id = self.0.0.id().to_string();
        ensure!(Command::new("chrt").args(["-aip", "0", &id]).status()?.success(), "chrt failed");
        Ok(())
    }

    pub(crate) fn finish(mut self) -> anyhow::Result<Heard> {
        let report = read_to_string(self.0.0.stdout.take().context("no stdout")?)?;
        Ok(serde_json::from_str(&report)?)
    }
}
