//! How much the server can play on one core and on two, when it is asked for more than either.

use escape_game::Board;

use crate::load::{Crowd, Load};
use crate::process::{Cores, Process, free_port};

const SECONDS: u64 = 8;

struct Work {
    name: &'static str,
    flags: &'static str,
    players_per_room: u32,
}

const WORK: [Work; 2] = [
    Work {
        name: "One player and 63 house bots",
        flags: "--bots 63 --bot-strength champion",
        players_per_room: 1,
    },
    Work { name: "30 players", flags: "--practice", players_per_room: 30 },
];

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Rooms of | Rounds a second on one core | On two | Growth |\n|---|---|---|---|");
    for work in &WORK {
        let on_one = rounds_a_second(work, Cores::Server)?;
        let on_two = rounds_a_second(work, Cores::Both)?;
        println!("| {} | {on_one:.0} | {on_two:.0} | {:.2} |", work.name, on_two / on_one);
    }
    Ok(())
}

/// Summed over the rooms.
fn rounds_a_second(work: &Work, cores: Cores) -> anyhow::Result<f64> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let flags = format!("--port {port} --tick-ms 4 --mode endless {}", work.flags);
    let _server = Process::escape_on(cores, folder.path(), &Board::reference(), &flags)?;
    let crowd = Crowd { rooms: 40, players_per_room: work.players_per_room, seconds: SECONDS };
    let heard = Load::start(Cores::Load, port, crowd)?.finish()?;
    Ok(heard.rounds / f64::from(work.players_per_room) / SECONDS as f64)
}
