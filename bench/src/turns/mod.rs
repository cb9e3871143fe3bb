//! How often a key turns a figure on the cell where it is drawn, by each way in and on each link.

mod laps;
mod screens;
#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use anyhow::Context;
use escape_emulator::Link;
use futures_util::future::try_join_all;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinSet, spawn_blocking};

use self::laps::{BOARD_FLAGS, Score};
use self::screens::Way;
use crate::process::{Process, beside_us, free_port};

#[derive(clap::Args)]
pub(crate) struct Turns {
    /// In each case
    #[arg(long, default_value_t = 80, value_parser = clap::value_parser!(u32).range(1..=2000))]
    turns: u32,
    #[arg(long, value_enum, value_delimiter = ',', default_value = "terminal,page,ssh")]
    ways: Vec<Way>,
    /// Of the links' jitter and loss, and of the moments of the keys
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

impl Turns {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let mut columns = Vec::new();
        for &way in &self.ways {
            let cases = Link::ALL.map(|link| self.measure(way, link));
            columns.push(if way == Way::Page {
                // Each browser needs a core to draw every frame.
                let mut scores = Vec::new();
                for case in cases {
                    scores.push(case.await?);
                }
                scores
            } else {
                try_join_all(cases).await?
            });
        }

        let names: Vec<_> = self.ways.iter().map(|way| way.name()).collect();
        println!("| Link | {} |\n|---|{}", names.join(" | "), "---|".repeat(names.len()));
        for (row, link) in Link::ALL.iter().enumerate() {
            let scores: Vec<_> = columns.iter().map(|column| column[row].to_string()).collect();
            println!("| {} | {} |", link.name, scores.join(" | "));
        }
        Ok(())
    }

    async fn measure(&self, way: Way, link: Link) -> anyhow::Result<Score> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("board.txt"), laps::board())?;
        let port = free_port()?;
        let flags =
            format!("--bind 127.0.0.1 --data . --control {BOARD_FLAGS} {}", way.flags(port));
        let mut server = std::process::Command::new(beside_us("escape-server")?);
        server.args(flags.split(' ')).current_dir(folder.path());
        server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn()?);
        let mut lines = BufReader::new(server.0.stdout.take().context("no stdout")?).lines();
        // It listens by the time that it answers.
        writeln!(server.0.stdin.as_ref().context("no stdin")?, r#"{{"op":"status"}}"#)?;
        lines.next().context("the server did not start")??;
        let events = spawn_blocking(move || lines.map_while(Result::ok).collect::<Vec<_>>());

        let relay = TcpListener::bind("127.0.0.1:0").await?;
        let relay_port = relay.local_addr()?.port();
        let seed = u64::from(self.seed) << 16;
        let attempts = tokio::select! {
            attempts = way.run_laps(relay_port, self.turns, seed, folder.path()) => attempts?,
            error = carry_all(relay, port, link, seed) => return error,
        };
        drop(server);
        Ok(Score::of(&attempts, events.await?.iter().map(String::as_str)))
    }
}

/// Only ends with an error.
async fn carry_all<T>(relay: TcpListener, port: u16, link: Link, seed: u64) -> anyhow::Result<T> {
    let mut connections = JoinSet::new();
    loop {
        let (near, _) = relay.accept().await?;
        let far = TcpStream::connect(("127.0.0.1", port)).await?;
        near.set_nodelay(true)?;
        far.set_nodelay(true)?;
        connections.spawn(link.relay(near, far, seed + connections.len() as u64));
    }
}
