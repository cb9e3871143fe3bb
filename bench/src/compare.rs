//! Several servers under the same input, side by side.

use std::time::Duration;

use anyhow::Context;
use escape_protocol::ROUND_LENGTH;

use crate::load::{Crowd, Heard, LONG_RALLY, Load, ROOM};
use crate::process::{Cores, Process, free_port, on_cores};
use crate::spread::{Runs, Spread, in_turn};

const COLYSEUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus");

#[derive(clap::Args)]
pub(crate) struct Compare {
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    #[command(flatten)]
    runs: Runs,
    /// Rooms of 30
    #[arg(long, default_value_t = 100)]
    rooms: u32,
    /// Those to hold against the floor
    #[arg(long, value_delimiter = ',', default_value = "escape,cipher,renet,colyseus")]
    servers: Vec<Contestant>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Contestant {
    #[value(skip)]
    Floor,
    Escape,
    /// The floor, encrypting each frame as it goes
    Cipher,
    Renet,
    Colyseus,
}

/// For one player in one round.
struct Figures {
    cpu_micros: f64,
    memory_kib: f64,
    heard: Heard,
}

impl Compare {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let field = [&[Contestant::Floor], &self.servers[..]].concat();
        let all = in_turn(&field, self.runs.runs, |&who| self.measure(who))?;
        println!(
            "| {} players | Bytes | CPU µs | Times the floor's | Memory KiB | p99 late ms | \
             Times the floor's | Missed |\n|---|---|---|---|---|---|---|---|",
            self.rooms * ROOM
        );
        for (who, runs) in field.iter().zip(&all) {
            let median = |figure: fn(&Figures) -> f64| Spread::of(runs.iter().map(figure)).median();
            // The floor's would be mostly its prepared frames.
            let memory = match who {
                Contestant::Floor => String::new(),
                _ => format!("{:.1}", median(|run| run.memory_kib)),
            };
            println!(
                "| {who:?} | {:.1} | {:.1} | {:.2} | {memory} | {:.1} | {:.1} | {} |",
                median(|run| run.heard.bytes_per_player_round),
                median(|run| run.cpu_micros),
                Spread::of_ratios(runs, &all[0], |run| run.cpu_micros),
                median(|run| run.heard.lateness_p99_ms),
                Spread::of_ratios(runs, &all[0], |run| run.heard.lateness_p99_ms),
                runs.iter().map(|run| run.heard.missed_rounds).sum::<f64>(),
            );
        }
        Ok(())
    }

    fn measure(&self, who: Contestant) -> anyhow::Result<Figures> {
        let &Self { rooms, seconds, .. } = self;
        let folder = tempfile::tempdir()?;
        let port = free_port()?;
        let command = |cores, program, arguments: String| {
            let mut command = on_cores(cores, program)?;
            command.args(arguments.split(' ')).current_dir(COLYSEUS);
            anyhow::Ok(command)
        };
        let serve =
            |program, arguments| Process::serving(&mut command(Cores::Server, program, arguments)?);
        let server = match who {
            Contestant::Escape => Process::escape(folder.path(), port, LONG_RALLY),
            Contestant::Floor => serve("escape-bench", format!("floor {port} {seconds}")),
            Contestant::Cipher => serve("escape-bench", format!("floor {port}")),
            Contestant::Renet => serve("escape-bench", format!("renet-server {port} {rooms}")),
            Contestant::Colyseus => serve("node", format!("server.mjs {port}")),
        }?;
        let idle = server.idle_kib()?;
        let play = |program, name| {
            Load::of(&mut command(
                Cores::Load,
                program,
                format!("{name} {port} {rooms} {seconds}"),
            )?)
        };
        let load = match who {
            Contestant::Colyseus => play("node", "load.mjs"),
            Contestant::Renet => play("escape-bench", "renet-load"),
            Contestant::Escape | Contestant::Floor | Contestant::Cipher => {
                Load::start(Cores::Load, port, Crowd { rooms, players_per_room: ROOM, seconds })
            }
        };
        let load = load.with_context(|| format!("cannot measure {who:?}"))?;
        let players = f64::from(rooms * ROOM);
        let busy = server.busy_share(Duration::from_secs(seconds) - Duration::from_millis(200))?;
        let memory_kib = (server.resident_kib()? - idle) / players;

        let heard = load.finish()?;
        let expected = players * seconds as f64 / ROUND_LENGTH.as_secs_f64();
        anyhow::ensure!(
            heard.rounds + heard.missed_rounds > 0.9 * expected && heard.disconnected == 0.0,
            "{who:?} did not play to everyone"
        );
        // A round that was skipped must not make the rest look cheap.
        let played = players * heard.rounds / (heard.rounds + heard.missed_rounds);
        let cpu_micros = busy * ROUND_LENGTH.as_micros() as f64 / played;
        Ok(Figures { cpu_micros, memory_kib, heard })
    }
}
