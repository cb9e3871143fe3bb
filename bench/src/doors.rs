//! What thirty visitors cost the server through each way in, on the reference board.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::Duration;

use anyhow::{Context, ensure};
use escape_game::Dice;
use escape_protocol::{self as wire, Dir, Join, Name, ToServer};

use crate::process::{Process, free_port};

const VISITORS: u64 = 30;
const WARM_UP: Duration = Duration::from_secs(8);
const ROUNDS: u32 = 100;
const ROUND: Duration = Duration::from_millis(150);

/// What the visitors of one run share.
struct Visit {
    port: u16,
    bytes: AtomicU64,
    over: AtomicBool,
}

impl Visit {
    /// Counts a round that was heard, and one time in five gives a way to turn.
    fn heard(&self, bytes: usize, dice: &mut Dice) -> Option<usize> {
        self.bytes.fetch_add(bytes as u64, Relaxed);
        dice.one_in(5).then(|| dice.below(4) as usize)
    }
}

type Visitor = fn(&Visit, u64) -> anyhow::Result<()>;

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Way in | Bytes | CPU µs | Share of a core | Memory KiB |\n|---|---|---|---|---|");
    let doors: [(&str, Visitor); 3] = [("client", by_client), ("web", by_web), ("ssh", by_ssh)];
    doors.into_iter().try_for_each(|(door, visitor)| measure(door, visitor))
}

fn measure(door: &str, visitor: Visitor) -> anyhow::Result<()> {
    let (folder, port) = (tempfile::tempdir()?, free_port()?);
    let (main_port, flag) = match door {
        "client" => (port, String::new()),
        _ => (0, format!(" --{door}-port {port}")),
    };
    let server =
        Process::escape(folder.path(), main_port, &format!("--mode endless --practice{flag}"))?;
    let (idle, visit) =
        (server.resident_kib()?, &Visit { port, bytes: 0.into(), over: false.into() });
    let sample = || anyhow::Ok((server.cpu_nanoseconds()?, visit.bytes.load(Relaxed)));

    let (before, after, memory) = scope(|scope| {
        let visitors: Vec<_> =
            (0..VISITORS).map(|nth| scope.spawn(move || visitor(visit, nth))).collect();
        sleep(WARM_UP);
        let before = sample();
        sleep(ROUND * ROUNDS);
        let (after, memory) = (sample(), server.resident_kib());
        visit.over.store(true, Relaxed);
        visitors.into_iter().try_for_each(|it| it.join().ok().context("a visitor panicked")?)?;
        anyhow::Ok((before?, after?, memory?))
    })?;
    let (cpu, each) = ((after.0 - before.0) as f64, (VISITORS * u64::from(ROUNDS)) as f64);
    println!(
        "| {door} | {:.0} | {:.0} | {:.1}% | {:.0} |",
        (after.1 - before.1) as f64 / each,
        cpu / 1000.0 / each,
        100.0 * cpu / (ROUND * ROUNDS).as_nanos() as f64,
        (memory - idle) / VISITORS as f64,
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn by_client(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let address = wire::Address { host: "127.0.0.1".into(), port: visit.port };
    let (mut connection, mut dice) = (wire::dial(&address).await?, Dice::new(nth));
    connection.send(&ToServer::Join(Join::new(Name::fitted(&format!("v{nth}")))));
    let mut last = wire::Snapshot::default();
    while !visit.over.load(Relaxed) {
        connection.next().await?;
        let Some(now) = connection.snapshot().cloned() else { continue };
        let bytes = wire::encode(&wire::ToClient::Delta(wire::diff(&last, &now))).len();
        if let Some(way) = visit.heard(bytes, &mut dice) {
            connection.send(&ToServer::Command(wire::Command::Go(Dir::ALL[way])));
        }
        last = now;
    }
    Ok(())
}

fn by_web(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let (mut socket, _) = tungstenite::connect(format!("ws://127.0.0.1:{}/ws/play", visit.port))?;
    socket.send(format!(r#"{{"name":"v{nth}"}}"#).into())?;
    let mut dice = Dice::new(nth);
    while !visit.over.load(Relaxed) {
        if let Some(way) = visit.heard(socket.read()?.len(), &mut dice) {
            socket.send(["N", "E", "S", "W"][way].into())?;
        }
    }
    Ok(())
}

/// OpenSSH with an 80 × 24 terminal. The bytes are those of the screen, before encryption.
fn by_ssh(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let arguments = format!(
        "-tt -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
         -o LogLevel=ERROR -p {} v{nth}@127.0.0.1",
        visit.port
    );
    let mut ssh = Command::new("ssh");
    ssh.args(arguments.split(' ')).env("TERM", "xterm-256color");
    let mut ssh = Process(ssh.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let (mut keyboard, mut screen) =
        ssh.0.stdin.take().zip(ssh.0.stdout.take()).context("no pipes")?;
    let (mut dice, mut frame) = (Dice::new(nth), vec![0; 1 << 16]);
    while !visit.over.load(Relaxed) {
        let bytes = screen.read(&mut frame)?;
        ensure!(bytes > 0, "ssh ended early");
        if let Some(way) = visit.heard(bytes, &mut dice) {
            keyboard.write_all(&b"wdsa"[way..=way])?;
        }
    }
    Ok(())
}
