//! `escape load`.

use clap::value_parser;
use escape_load::{Crowd, Report};
use escape_protocol::{Address, Text, counted};

use crate::output::{note, say, say_json, say_link};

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

impl Load {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let Self { rooms, players, seconds, .. } = self;
        let code = self.code.as_ref().map(Text::from);
        let crowd =
            Crowd { address: self.address.clone(), rooms_before: 0, rooms, players, seconds, code };
        let announce =
            || note(format!("measuring {} for {seconds} s", counted(rooms * players, "player")));
        self.report(&crowd.play(&announce).await?)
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
