//! How long a class takes to prove its codes at once, and what that does to a race under way.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::ensure;
use escape_protocol::{Address, Connection, Incoming, Join, Name, Phase, ToServer, dial};
use futures_util::future::try_join_all;

use crate::process::{Process, beside_us, free_port};

const CLASS: usize = 30;
const ROUNDS: u32 = 30;

pub(crate) async fn run() -> anyhow::Result<()> {
    println!("| On the roster | All {CLASS} are in after ms | Longest wait for a round ms |");
    println!("|---|---|---|");
    for students in [CLASS + 1, 300, 2000] {
        let folder = tempfile::tempdir()?;
        let codes = roster(folder.path(), students)?;
        let port = free_port()?;
        let _server = Process::escape(folder.path(), port, "--roster all --mode endless")?;
        let address = Address { host: "127.0.0.1".into(), port };

        let mut racer = seated(&address, &codes[CLASS], "racing").await?;
        racer.send(&ToServer::Ready);
        while racer.scene().is_none_or(|scene| scene.phase != Phase::Race) {
            racer.next().await?;
        }
        // On a thread of its own, so that the class's sums do not delay the racer's clock.
        let class = std::thread::spawn(move || join_all(&address, &codes[..CLASS]));
        let longest = longest_wait(&mut racer).await?;
        let took = class.join().expect("it only waits")?;
        println!("| {students} | {} | {} |", took.as_millis(), longest.as_millis());
    }
    Ok(())
}

/// Gives the codes.
fn roster(folder: &Path, students: usize) -> anyhow::Result<Vec<String>> {
    let names: String = (0..students).map(|nth| format!("Student{nth} Test\n")).collect();
    std::fs::write(folder.join("names.txt"), names)?;
    let escape = |words: &str| {
        let mut command = Command::new(beside_us("escape")?);
        let output = command.args(words.split(' ')).current_dir(folder).output()?;
        ensure!(output.status.success(), "escape {words} failed");
        Ok(String::from_utf8(output.stdout)?)
    };
    escape("roster import all names.txt --data .")?;
    let slips = escape("roster codes all --csv --data .")?;
    Ok(slips.lines().skip(1).filter_map(|row| Some(row.split(',').nth(2)?.into())).collect())
}

async fn seated(address: &Address, code: &str, room: &str) -> anyhow::Result<Connection> {
    let mut connection = dial(address).await?;
    let join = Join::new(Name::fitted("student"));
    connection.send(&ToServer::Join(Join {
        code: Some(code.into()),
        room: Name::fitted(room),
        ..join
    }));
    while !matches!(connection.next().await?, Incoming::Seat(_)) {}
    Ok(connection)
}

#[tokio::main(flavor = "current_thread")]
async fn join_all(address: &Address, codes: &[String]) -> anyhow::Result<Duration> {
    let began = Instant::now();
    try_join_all(codes.iter().map(|code| seated(address, code, "main"))).await?;
    Ok(began.elapsed())
}

async fn longest_wait(racer: &mut Connection) -> anyhow::Result<Duration> {
    let round = |racer: &Connection| racer.scene().map(|scene| scene.round);
    let mut longest = Duration::ZERO;
    for _ in 0..ROUNDS {
        let (last, since) = (round(racer), Instant::now());
        while round(racer) == last {
            racer.next().await?;
        }
        longest = longest.max(since.elapsed());
    }
    Ok(longest)
}
