//! What a costly room does to a quiet one beside it, with the server on one core.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::Context;
use escape_protocol::{Address, Incoming, Join, Name, ROUND_LENGTH, ToServer, dial};

use crate::boards;
use crate::load::{Crowd, Load};
use crate::process::{Cores, Process, free_port};

const ROUNDS: u32 = 41;
/// For a countdown, and for a crowd to come in.
const WARM_UP: Duration = Duration::from_secs(6);

struct Case {
    name: &'static str,
    /// Of an open board.
    side: usize,
    flags: &'static str,
    players: u32,
    in_browsers: bool,
}

const SWARM: &str = "--stars 9000 --killers 1000";
const SWARM_IN_FOG: &str = "--stars 9000 --killers 1000 --fog 50";

const CASES: [Case; 4] = [
    Case { name: "64 on 128 × 128", side: 128, flags: "", players: 64, in_browsers: false },
    Case { name: "The same in fog", side: 128, flags: "--fog 50", players: 64, in_browsers: false },
    Case { name: "Every limit", side: 512, flags: SWARM_IN_FOG, players: 128, in_browsers: false },
    Case { name: "In browsers", side: 512, flags: SWARM, players: 128, in_browsers: true },
];

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Costly room | CPU ms a beat | Quiet room's rounds | Its longest wait ms |");
    println!("|---|---|---|---|");
    CASES.iter().try_for_each(measure)
}

fn measure(case: &Case) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let port_flags = if case.in_browsers { "--port 0 --web-port" } else { "--port" };
    let flags = format!("{port_flags} {port} --mode endless --max-players 128 {}", case.flags);
    let server =
        Process::escape_on(Cores::Server, folder.path(), &boards::open(case.side)?, &flags)?;

    let over = &AtomicBool::new(false);
    let (began, busy, arrivals) = scope(|scope| {
        let listen = if case.in_browsers { listen_in_browser } else { listen_in_client };
        let quiet = scope.spawn(move || listen(port, "quiet", over));
        let crowd = Crowd { rooms: 1, players_per_room: case.players, seconds: 20 };
        let load = (!case.in_browsers).then(|| Load::start(Cores::Load, port, crowd));
        for _ in (0..case.players).filter(|_| case.in_browsers) {
            scope.spawn(move || listen(port, "costly", over));
        }
        sleep(WARM_UP);

        let began = Instant::now();
        let busy = server.busy_share(ROUND_LENGTH * ROUNDS);
        over.store(true, Relaxed);
        load.transpose()?;
        anyhow::Ok((began, busy?, quiet.join().ok().context("the quiet player panicked")??))
    })?;

    let measured = began..began + ROUND_LENGTH * ROUNDS;
    let heard = arrivals.iter().filter(|at| measured.contains(*at)).count();
    let waits = arrivals.windows(2).filter(|pair| pair[1] > began).map(|pair| pair[1] - pair[0]);
    println!(
        "| {} | {:.1} | {heard} of {ROUNDS} | {} |",
        case.name,
        busy * ROUND_LENGTH.as_secs_f64() * 1000.0,
        waits.max().context("the quiet room was never played")?.as_millis(),
    );
    Ok(())
}

/// When each round came.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn listen_in_client(
    port: u16,
    room: &str,
    over: &AtomicBool,
) -> anyhow::Result<Vec<Instant>> {
    let mut connection = dial(&Address { host: "127.0.0.1".into(), port }).await?;
    let join = Join { room: Name::fitted(room), ..Join::new(Name::fitted(room)) };
    connection.send(&ToServer::Join(join));
    let mut arrivals = Vec::new();
    while !over.load(Relaxed) {
        if connection.next().await? == Incoming::Scene {
            arrivals.push(Instant::now());
        }
    }
    Ok(arrivals)
}

/// A page is sent one message a round.
fn listen_in_browser(port: u16, room: &str, over: &AtomicBool) -> anyhow::Result<Vec<Instant>> {
    let (mut socket, _) = tungstenite::connect(format!("ws://127.0.0.1:{port}/ws/play"))?;
    socket.send(format!(r#"{{"name":"{room}","room":"{room}"}}"#).into())?;
    let mut arrivals = Vec::new();
    while !over.load(Relaxed) {
        let message = socket.read()?;
        if message.is_text() && !message.to_text()?.contains("pulse") {
            arrivals.push(Instant::now());
        }
    }
    Ok(arrivals)
}
