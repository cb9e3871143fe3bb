//! Several servers under the same input, side by side.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use escape_protocol::ROUND_LENGTH;
use tempfile::TempDir;

use crate::floor;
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
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "gathering,cipher,bare-game,escape,renet,colyseus"
    )]
    servers: Vec<Contestant>,
    /// Run each beside the floor, so that a change in the core's speed affects both alike
    #[arg(long)]
    together: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Contestant {
    #[value(skip)]
    Floor,
    Escape,
    /// The floor on our runtime, which lets input gather
    Gathering,
    /// The floor, encrypting each frame as it goes
    Cipher,
    /// The floor with our runtime, the cipher, the rules, the deltas and the timing of keys
    BareGame,
    Renet,
    Colyseus,
}

/// For one player in one round.
struct Figures {
    /// The whole server's share of its core.
    busy: f64,
    cpu_micros: f64,
    memory_kib: f64,
    heard: Heard,
}

/// A server whose players have all joined.
struct Trial {
    who: Contestant,
    server: Process,
    idle_kib: f64,
    load: Load,
    players: f64,
    began: Instant,
    /// How long they play for.
    length: Duration,
    _folder: TempDir,
}

impl Compare {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        if self.together { self.side_by_side() } else { self.one_at_a_time() }
    }

    /// Only CPU, since two servers on one core make each other late.
    fn side_by_side(&self) -> anyhow::Result<()> {
        let all = in_turn(&self.servers, self.runs.runs, |&who| self.beside_the_floor(who))?;
        println!("| {} players each | CPU, times the floor's |\n|---|---|", self.rooms * ROOM);
        for (who, ratios) in self.servers.iter().zip(all) {
            println!("| {who:?} | {:.2} |", Spread::of(ratios));
        }
        Ok(())
    }

    fn beside_the_floor(&self, who: Contestant) -> anyhow::Result<f64> {
        // The floor plays on while the other's players join.
        let seconds_to_join = 8 + u64::from(self.rooms) / 20;
        let floor = self.start(Contestant::Floor, self.seconds + seconds_to_join)?;
        let other = self.start(who, self.seconds)?;
        let time = self.time_to_watch();
        let floor = std::thread::spawn(move || floor.watch(time));
        let other = other.watch(time);
        let (floor, other) = (floor.join().expect("watching does not panic")?, other?);
        ensure!(floor.busy + other.busy < 0.9, "the two fill the core; give fewer --rooms");
        Ok(other.cpu_micros / floor.cpu_micros)
    }

    fn time_to_watch(&self) -> Duration {
        Duration::from_secs(self.seconds) - Duration::from_millis(200)
    }

    fn one_at_a_time(&self) -> anyhow::Result<()> {
        let field = [&[Contestant::Floor], &self.servers[..]].concat();
        let measure = |&who: &_| self.start(who, self.seconds)?.watch(self.time_to_watch());
        let all = in_turn(&field, self.runs.runs, measure)?;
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

    fn start(&self, who: Contestant, seconds: u64) -> anyhow::Result<Trial> {
        let rooms = self.rooms;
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
            Contestant::Floor => floor::start(port, seconds),
            Contestant::Gathering => {
                serve("escape-bench", format!("floor {port} {seconds} --gathering"))
            }
            Contestant::Cipher => serve("escape-bench", format!("floor {port}")),
            Contestant::BareGame => serve("escape-bench", format!("bare-game {port}")),
            Contestant::Renet => serve("escape-bench", format!("renet-server {port} {rooms}")),
            Contestant::Colyseus => serve("node", format!("server.mjs {port}")),
        }?;
        let idle_kib = server.idle_kib()?;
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
            Contestant::Escape
            | Contestant::Floor
            | Contestant::Gathering
            | Contestant::Cipher
            | Contestant::BareGame => {
                Load::start(Cores::Load, port, Crowd { rooms, players_per_room: ROOM, seconds })
            }
        };
        let load = load.with_context(|| format!("cannot measure {who:?}"))?;
        let (players, began) = (f64::from(rooms * ROOM), Instant::now());
        let length = Duration::from_secs(seconds);
        Ok(Trial { who, server, idle_kib, load, players, began, length, _folder: folder })
    }
}

impl Trial {
    fn watch(self, time: Duration) -> anyhow::Result<Figures> {
        let Self { who, players, length, .. } = self;
        let busy = self.server.busy_share(time)?;
        ensure!(
            self.began.elapsed() < length,
            "the players of {who:?} left too soon; give fewer --rooms"
        );
        let memory_kib = (self.server.resident_kib()? - self.idle_kib) / players;

        let heard = self.load.finish()?;
        ensure!(heard.is_all_of(players, length), "{who:?} did not play to everyone");
        // A round that was skipped must not make the rest look cheap.
        let played = players * heard.rounds / (heard.rounds + heard.missed_rounds);
        let cpu_micros = busy * ROUND_LENGTH.as_micros() as f64 / played;
        Ok(Figures { busy, cpu_micros, memory_kib, heard })
    }
}
