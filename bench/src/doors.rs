//! What thirty visitors cost the server through each way in, in a rally on the reference board.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use escape_game::Dice;
use escape_protocol::{self as wire, Dir, Join, KeyPress, Name, ROUND_LENGTH, ToServer};
use serde_json::json;

use crate::process::{Cores, Process, free_port, ssh_arguments};
use crate::spread::{Runs, Spread, at_once, in_turn};

const VISITORS: u64 = 30;
const WARM_UP: Duration = Duration::from_secs(6);
/// Nobody is ready until all have had time to join.
const JOINING: Duration = Duration::from_secs(2);
const ROUNDS: u32 = 60;
/// What encryption adds to a round: a length and a tag.
const RECORD_BYTES: usize = 17;

/// What the visitors of one run share.
struct Visit {
    port: u16,
    bytes: AtomicU64,
    rounds: AtomicU64,
    over: AtomicBool,
}

impl Visit {
    /// Counts what was heard, and in one round of five gives a way to turn.
    fn heard(&self, bytes: usize, is_round: bool, dice: &mut Dice) -> Option<usize> {
        self.bytes.fetch_add(bytes as u64, Relaxed);
        self.rounds.fetch_add(is_round.into(), Relaxed);
        (is_round && dice.one_in(5)).then(|| dice.below(4) as usize)
    }
}

/// One line of the table.
struct Way {
    name: &'static str,
    /// The flag that opens its port, unless that is the game's own.
    port_flag: Option<&'static str>,
    visitor: fn(&Visit, u64) -> anyhow::Result<()>,
}

const RALLY: &str = "--mode rally --seed 1";

const WAYS: [Way; 3] = [
    Way { name: "client", port_flag: None, visitor: by_client },
    Way { name: "web", port_flag: Some("--web-port"), visitor: by_web },
    Way { name: "ssh", port_flag: Some("--ssh-port"), visitor: by_ssh },
];

/// What the rounds that were measured cost the server.
struct Cost {
    busy_share: f64,
    bytes: u64,
    resident_kib: f64,
}

#[derive(clap::Args)]
pub(crate) struct Doors {
    #[command(flatten)]
    runs: Runs,
    /// Run the three servers at once, so that a change in the core's speed affects all alike
    #[arg(long)]
    together: bool,
}

pub(crate) fn run(Doors { runs: Runs { runs }, together }: Doors) -> anyhow::Result<()> {
    Cores::Load.move_here()?;
    let all = if together { at_once(&WAYS, runs, measure) } else { in_turn(&WAYS, runs, measure) }?;
    println!(
        "| Way in | Bytes | CPU µs | Times the client's | Memory KiB |\n|---|---|---|---|---|"
    );
    let visitor_rounds = (VISITORS * u64::from(ROUNDS)) as f64;
    for (way, costs) in WAYS.iter().zip(&all) {
        let median = |figure: fn(&Cost) -> f64| Spread::of(costs.iter().map(figure)).median();
        println!(
            "| {} | {:.0} | {:.0} | {:.1} | {:.0} |",
            way.name,
            median(|cost| cost.bytes as f64) / visitor_rounds,
            median(|cost| cost.busy_share) * ROUND_LENGTH.as_micros() as f64 / VISITORS as f64,
            Spread::of_ratios(costs, &all[0], |cost| cost.busy_share),
            median(|cost| cost.resident_kib) / VISITORS as f64,
        );
    }
    Ok(())
}

fn measure(way: &Way) -> anyhow::Result<Cost> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let server = match way.port_flag {
        Some(flag) => Process::escape(folder.path(), 0, &format!("{RALLY} {flag} {port}"))?,
        None => Process::escape(folder.path(), port, RALLY)?,
    };
    let idle_kib = server.idle_kib()?;
    let visit = &Visit { port, bytes: 0.into(), rounds: 0.into(), over: false.into() };

    let cost = scope(|scope| {
        let visitors: Vec<_> =
            (0..VISITORS).map(|nth| scope.spawn(move || (way.visitor)(visit, nth))).collect();
        sleep(WARM_UP);
        let cost = cost_of_rounds(&server, visit);
        visit.over.store(true, Relaxed);
        visitors.into_iter().try_for_each(|it| it.join().ok().context("a visitor panicked")?)?;
        cost
    })?;
    Ok(Cost { resident_kib: cost.resident_kib - idle_kib, ..cost })
}

fn cost_of_rounds(server: &Process, visit: &Visit) -> anyhow::Result<Cost> {
    visit.bytes.store(0, Relaxed);
    visit.rounds.store(0, Relaxed);
    let busy_share = server.busy_share(ROUND_LENGTH * ROUNDS)?;
    let expected = VISITORS * u64::from(ROUNDS);
    ensure!(10 * visit.rounds.load(Relaxed) > 9 * expected, "the visitors were not all racing");
    Ok(Cost { busy_share, bytes: visit.bytes.load(Relaxed), resident_kib: server.resident_kib()? })
}

#[tokio::main(flavor = "current_thread")]
async fn by_client(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let address = wire::Address { host: "127.0.0.1".into(), port: visit.port };
    let mut connection = wire::dial(&address).await?;
    let mut dice = Dice::new(nth);
    connection.send(&ToServer::Join(Join::new(Name::fitted(&format!("v{nth}")))));
    connection.flush().await;
    tokio::time::sleep(JOINING).await;
    connection.send(&ToServer::Ready);
    let mut last = wire::Scene::default();
    while !visit.over.load(Relaxed) {
        connection.next().await?;
        let Some(now) = connection.scene().cloned() else { continue };
        let bytes = wire::Delta::between(&last, &now)
            .map_or(0, |delta| wire::encode(&wire::ToClient::Delta(delta)).len() + RECORD_BYTES);
        if let Some(way) = visit.heard(bytes, now.round > last.round, &mut dice) {
            let press = KeyPress::new(wire::Command::Go(Dir::ALL[way]), now.round + 1);
            connection.send(&ToServer::Command(press));
        }
        last = now;
    }
    Ok(())
}

fn by_web(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let (mut socket, _) = tungstenite::connect(format!("ws://127.0.0.1:{}/ws/play", visit.port))?;
    socket.send(format!(r#"{{"name":"v{nth}"}}"#).into())?;
    sleep(JOINING);
    socket.send("ready".into())?;
    let mut dice = Dice::new(nth);
    let mut round = 0;
    while !visit.over.load(Relaxed) {
        let message = socket.read()?;
        let changes: serde_json::Value =
            serde_json::from_str(message.to_text()?).unwrap_or_default();
        let is_round = changes.is_string() || changes.is_array();
        if is_round {
            round = changes[1]["round"].as_u64().unwrap_or(round + 1);
        }
        if let Some(way) = visit.heard(message.len(), is_round, &mut dice) {
            let key =
                json!({"type": "key", "command": Dir::ALL[way], "round": round + 1, "serial": 0});
            socket.send(key.to_string().into())?;
        }
    }
    Ok(())
}

/// OpenSSH with an 80 × 24 terminal. The bytes are those of the screen, before encryption.
fn by_ssh(visit: &Visit, nth: u64) -> anyhow::Result<()> {
    let arguments = ssh_arguments(visit.port, &format!("v{nth}"));
    let mut ssh = Command::new("ssh");
    ssh.args(arguments.split(' ')).env("TERM", "xterm-256color");
    let mut ssh = Process(ssh.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let mut keyboard = ssh.0.stdin.take().context("no stdin")?;
    let mut screen = ssh.0.stdout.take().context("no stdout")?;
    let mut dice = Dice::new(nth);
    let mut frame = vec![0; 1 << 16];
    sleep(JOINING);
    keyboard.write_all(b"\r")?;
    let mut next_round = Instant::now();
    while !visit.over.load(Relaxed) {
        let bytes = screen.read(&mut frame)?;
        ensure!(bytes > 0, "ssh ended early");
        // A round may be drawn in several frames.
        let is_round = Instant::now() >= next_round;
        next_round += ROUND_LENGTH * u32::from(is_round);
        if let Some(way) = visit.heard(bytes, is_round, &mut dice) {
            keyboard.write_all(&b"wdsa"[way..=way])?;
        }
    }
    Ok(())
}
