//! How late rounds come from a busy server, and from the floor.
//!
//! A crowd that keeps a server busy nearly fills its own core, and most of the lateness that it hears
//! is its own. So a few rooms of it do the timing, and the rest give way to them.

use std::time::{Duration, Instant};

use anyhow::ensure;
use escape_load::Report;
use escape_protocol::Address;

use crate::floor;
use crate::load::{Crowd, Heard, LONG_RALLY, Load, ROOM};
use crate::process::{Cores, Process, free_port};
use crate::spread::{Runs, Spread, in_turn};

const TIMED_ROOMS: u32 = 30;
const SECONDS: u64 = 12;
/// For the timed rooms to join, and to count down.
const SECONDS_TO_JOIN: u64 = 8;

#[derive(clap::Args)]
pub(crate) struct Lateness {
    /// Rooms of 30. Give enough to fill 60% of the core
    #[arg(long, default_value_t = 330, value_parser = clap::value_parser!(u32).range(i64::from(TIMED_ROOMS) + 1..))]
    rooms: u32,
    #[command(flatten)]
    runs: Runs,
}

#[derive(Debug)]
enum Server {
    Floor,
    Escape,
}

struct Figures {
    busy: f64,
    p99_ms: f64,
    /// By anyone, timed or not.
    missed: f64,
}

impl Lateness {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        Cores::Load.move_here()?;
        let field = [Server::Floor, Server::Escape];
        let all = in_turn(&field, self.runs.runs, |who| self.measure(who))?;
        println!(
            "| {} players | Share of the core | p99 late ms | Times the floor's | Missed |\n\
             |---|---|---|---|---|",
            self.rooms * ROOM
        );
        for (who, runs) in field.iter().zip(&all) {
            let p99 = |run: &Figures| run.p99_ms;
            println!(
                "| {who:?} | {:.0}% | {:.1} | {:.1} | {} |",
                100.0 * Spread::of(runs.iter().map(|run| run.busy)).median(),
                Spread::of(runs.iter().map(p99)),
                Spread::of_ratios(runs, &all[0], p99),
                runs.iter().map(|run| run.missed).sum::<f64>(),
            );
        }
        Ok(())
    }

    fn measure(&self, who: &Server) -> anyhow::Result<Figures> {
        let (folder, port) = (tempfile::tempdir()?, free_port()?);
        let seconds = SECONDS + SECONDS_TO_JOIN;
        let server = match who {
            Server::Floor => floor::start(port, seconds),
            Server::Escape => Process::escape(folder.path(), port, LONG_RALLY),
        }?;
        let rooms = self.rooms - TIMED_ROOMS;
        let rest =
            Load::start(Cores::Load, port, Crowd { rooms, players_per_room: ROOM, seconds })?;
        let rest_leave = Instant::now() + Duration::from_secs(seconds);
        rest.give_way()?;

        let (begin, begun) = std::sync::mpsc::channel();
        let timing = std::thread::spawn(move || time_rooms(port, rooms, &|| _ = begin.send(())));
        // It is never sent if they could not join, and their error then says why.
        _ = begun.recv();
        let busy = server.busy_share(Duration::from_secs(SECONDS))?;
        ensure!(Instant::now() < rest_leave, "the crowd left too soon; give fewer --rooms");
        let timed = Heard::from(timing.join().expect("timing does not panic")?);
        let rest = rest.finish()?;
        for (heard, rooms, seconds) in [(&timed, TIMED_ROOMS, SECONDS), (&rest, rooms, seconds)] {
            let is_all = heard.is_all_of((rooms * ROOM).into(), Duration::from_secs(seconds));
            ensure!(is_all, "{who:?} did not play to everyone");
        }
        Ok(Figures {
            busy,
            p99_ms: timed.lateness_p99_ms,
            missed: timed.missed_rounds + rest.missed_rounds,
        })
    }
}

#[tokio::main(flavor = "current_thread")]
async fn time_rooms(
    port: u16,
    rooms_before: u32,
    on_measuring: &dyn Fn(),
) -> anyhow::Result<Report> {
    let crowd = escape_load::Crowd {
        address: Address { host: "127.0.0.1".into(), port },
        rooms_before,
        rooms: TIMED_ROOMS,
        players: ROOM,
        seconds: SECONDS,
        code: None,
    };
    crowd.play(on_measuring).await
}
