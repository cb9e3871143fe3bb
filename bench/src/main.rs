//! The benchmarks of `docs/performance.md`. `bench/run.sh` builds and runs them.

mod bare_game;
mod boards;
mod compare;
mod cores;
mod doors;
mod floor;
mod fog;
mod fun;
mod joins;
mod lateness;
mod load;
mod marks;
mod neighbours;
mod overload;
mod process;
mod rally;
mod renet;
mod rules;
mod scale;
mod soak;
mod spread;
mod turns;
mod workshop;

use clap::Parser;

use self::spread::Runs;

#[derive(Parser)]
enum Benchmark {
    /// Our server, the floor, renet and Colyseus, under the same input
    Compare(compare::Compare),
    /// How late rounds come from a busy server, and from the floor
    Lateness(lateness::Lateness),
    /// What a server does with half the CPU that it needs, and afterwards
    Overload,
    /// Slips and marking for ten times the students
    Scale(Runs),
    /// How good a game a script is for a class, by simulation [default: the cup]
    Fun(fun::Fun),
    /// What the starter, each idea of the assignment and a rehearsed list of moves are marked
    Marks(marks::Marks),
    /// Instructions per figure per round, under callgrind
    Rules,
    /// The time to work out what 64 players see in fog
    Fog,
    /// What a costly room does to a quiet one beside it
    Neighbours,
    /// How capacity grows from one core to two
    Cores,
    /// How often a key turns a figure where it is drawn, on three links; needs Chromium and OpenSSH
    Turns(turns::Turns),
    /// What 30 visitors cost through each way in; needs OpenSSH
    Doors(doors::Doors),
    /// How long 30 students take to get in at once with their codes
    Joins,
    /// How long 30 students wait when they all press Run
    Workshop,
    /// Memory and descriptors while players come and go
    Soak {
        #[arg(long, default_value_t = 20)]
        minutes: u64,
    },
    #[command(hide = true)]
    Floor {
        port: u16,
        seconds: Option<u64>,
        #[arg(long)]
        gathering: bool,
    },
    #[command(hide = true)]
    BareGame { port: u16 },
    #[command(hide = true)]
    RenetServer { port: u16, rooms: u32 },
    #[command(hide = true)]
    RenetLoad { port: u16, rooms: u32, seconds: u64 },
    #[command(hide = true)]
    Spin,
    #[command(hide = true)]
    Rounds { hunters: u32, cells: u32, mode: escape_game::GameMode },
}

fn main() -> anyhow::Result<()> {
    escape_arena::host_pilots();
    rlimit::increase_nofile_limit(20_000)?;
    let benchmark = Benchmark::parse();
    let runtime = match benchmark {
        Benchmark::Floor { gathering: true, .. } | Benchmark::BareGame { .. } => {
            escape_server::runtime()
        }
        _ => tokio::runtime::Builder::new_current_thread().enable_all().build(),
    }?;
    runtime.block_on(run(benchmark))
}

async fn run(benchmark: Benchmark) -> anyhow::Result<()> {
    match benchmark {
        Benchmark::Compare(compare) => compare.run(),
        Benchmark::Lateness(lateness) => lateness.run(),
        Benchmark::Overload => overload::run().await,
        Benchmark::Scale(runs) => scale::run(runs),
        Benchmark::Fun(fun) => fun.run(),
        Benchmark::Marks(marks) => tokio::task::spawn_blocking(move || marks.run()).await?,
        Benchmark::Rules => rules::run(),
        Benchmark::Fog => fog::run(),
        Benchmark::Neighbours => neighbours::run(),
        Benchmark::Cores => cores::run(),
        Benchmark::Turns(turns) => turns.run().await,
        Benchmark::Doors(doors) => doors::run(doors),
        Benchmark::Joins => joins::run().await,
        Benchmark::Workshop => workshop::run(),
        Benchmark::Soak { minutes } => soak::run(minutes),
        Benchmark::Floor { port, seconds, .. } => floor::serve(port, seconds).await,
        Benchmark::BareGame { port } => bare_game::serve(port).await,
        Benchmark::RenetServer { port, rooms } => renet::serve(port, rooms).await,
        Benchmark::RenetLoad { port, rooms, seconds } => renet::play(port, rooms, seconds).await,
        Benchmark::Spin => loop {
            std::hint::spin_loop();
        },
        Benchmark::Rounds { hunters, cells, mode } => rules::play(hunters, cells, mode),
    }
}
