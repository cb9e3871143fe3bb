//! A server that has half the CPU that its rooms need, and then all of it again.
//!
//! Busy programs take the rest of its core. More players would do the same, but on two cores the
//! load would fall behind first.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{
    Address, Connection, DisconnectReason, Join, LinkError, Name, Role, ToServer, dial,
};
use futures_util::future::try_join_all;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

use crate::load::{Crowd, LONG_RALLY, Load, ROOM};
use crate::process::{Cores, Process, free_port, on_cores};
use crate::spread::Spread;

const ROOMS: u32 = 200;
const GAUGING: Duration = Duration::from_secs(2);
/// For the server to notice a change.
const SETTLING: Duration = Duration::from_secs(7);
const MEASURING: Duration = Duration::from_secs(6);
/// Outlasts all the stages.
const LOAD_SECONDS: u64 = 42;

struct Trial {
    server: Arc<Process>,
    address: Address,
    idle_kib: f64,
    /// Each room's latest, as a watcher has heard.
    rounds: Vec<Cell<u32>>,
}

pub(crate) async fn run() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let port = free_port()?;
    let server = Arc::new(Process::escape(folder.path(), port, LONG_RALLY)?);
    let idle_kib = server.idle_kib()?;
    let crowd = Crowd { rooms: ROOMS, players_per_room: ROOM, seconds: LOAD_SECONDS };
    let load = Load::start(Cores::Load, port, crowd)?;
    let need = server.busy_share(GAUGING)?;
    let address = Address { host: "127.0.0.1".into(), port };
    let trial = Trial { server, address, idle_kib, rounds: vec![Cell::new(0); ROOMS as usize] };
    tokio::select! {
        watched = try_join_all((0..ROOMS).map(|room| trial.watch(room))) => drop(watched?),
        done = trial.stages(need) => done?,
    }
    println!("\n{} of {} players were dropped.", load.finish()?.disconnected, ROOMS * ROOM);
    Ok(())
}

impl Trial {
    async fn stages(&self, need: f64) -> anyhow::Result<()> {
        println!(
            "| Stage | Share of the core | Rounds a second in each room | Memory KiB | A new room |\n\
             |---|---|---|---|---|"
        );
        sleep(GAUGING).await;
        self.report("Alone").await?;

        let shares = (2.0 / need).round();
        let spin = |_| Ok(Process(on_cores(Cores::Server, "escape-bench")?.arg("spin").spawn()?));
        let rivals = (1..shares as u32).map(spin).collect::<anyhow::Result<Vec<_>>>()?;
        sleep(SETTLING).await;
        self.report("Beside busy programs").await?;

        drop(rivals);
        sleep(SETTLING).await;
        self.report("Alone again").await
    }

    async fn report(&self, stage: &str) -> anyhow::Result<()> {
        let before = self.rounds.clone();
        let began = Instant::now();
        let server = self.server.clone();
        let busy = 100.0 * spawn_blocking(move || server.busy_share(MEASURING)).await??;
        let rate = |(now, before): (&Cell<u32>, Cell<u32>)| {
            f64::from(now.get() - before.get()) / began.elapsed().as_secs_f64()
        };
        let rates = Spread::of(self.rounds.iter().zip(before).map(rate));
        let memory = (self.server.resident_kib()? - self.idle_kib) / f64::from(ROOMS * ROOM);
        let new_room = match self.look_into("new").await?.next().await {
            Err(LinkError::Goodbye(DisconnectReason::ServerFull)) => "is refused",
            heard => heard.map(|_| "opens")?,
        };
        println!("| {stage} | {busy:.0}% | {rates:.1} | {memory:.1} | {new_room} |");
        Ok(())
    }

    async fn look_into(&self, room: &str) -> anyhow::Result<Connection> {
        let mut connection = dial(&self.address).await?;
        let room = Name::fitted(room);
        let join = Join { room: room.clone(), role: Role::Watcher, ..Join::new(room) };
        connection.send(&ToServer::Join(join));
        Ok(connection)
    }

    async fn watch(&self, room: u32) -> anyhow::Result<()> {
        // One at a time, as the server lets only so many stand at its door.
        sleep(GAUGING * room / (2 * ROOMS)).await;
        let mut connection = self.look_into(&format!("load-{}", room + 1)).await?;
        loop {
            connection.next().await?;
            self.rounds[room as usize].set(connection.scene().map_or(0, |scene| scene.round));
        }
    }
}
