//! What clients see is what the server played, over real TCP and over a simulated bad network.

mod common;

use std::collections::BTreeMap;
use std::io::BufReader;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use common::{config, named, op, until};
use escape_game::{Dice, GameMode};
use escape_protocol::{
    Address, Command, Connection, Dir, Incoming, Join, KeyPress, Phase, Role, Scene, ToServer, dial,
};
use escape_scene::spectate;
use escape_server::Server;
use futures_util::future::join_all;
use tokio::net::TcpListener;

#[tokio::test]
async fn thirty_clients_over_tcp_see_every_round_as_the_server_played_it() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let mut config =
        config(|flags| (flags.board, flags.max_rounds) = (Some("gauntlet".into()), Some(150)));
    config.tick = Duration::from_millis(5);
    config.trace = Some(trace.reopen().unwrap());
    let server = Server::start(config).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = Address::from(listener.local_addr().unwrap());
    server.serve(listener);

    let play = async |number| {
        let mut connection = dial(&address).await.unwrap();
        let mut dice = Dice::new(number);
        connection.send(&ToServer::Join(named("student", "main")));
        until(&mut connection, |room| room.players.len() == 30).await;
        connection.send(&ToServer::Ready);
        let mut seen = BTreeMap::new();
        while !matches!(connection.scene().unwrap().phase, Phase::Results(_)) {
            connection.next().await.unwrap();
            seen.insert(connection.scene().unwrap().round, connection.scene().unwrap().clone());
            press(&mut connection, dice.pick(&[Dir::N, Dir::E, Dir::E, Dir::S]));
        }
        (seen, connection)
    };
    let views = join_all((0..30).map(play)).await;
    server.stop().await.unwrap();

    let recording =
        escape_arena::trace::read_game(BufReader::new(trace.reopen().unwrap()), 1).unwrap();
    let essence = |room: &Scene| {
        let players = room
            .players
            .iter()
            .map(|p| (p.name.clone(), p.status, p.figure, p.score, p.finishes, p.caught));
        (players.collect::<Vec<_>>(), room.hunters.clone(), room.board.clone())
    };
    let game = recording.replay(|game| {
        let played = essence(&spectate(game, "", Duration::ZERO));
        for (seen, _) in views.iter() {
            assert_eq!(essence(&seen[&game.round().0]), played);
        }
    });
    assert_eq!((game.round().0, game.players().len()), (150, 30));
    assert!(game.players().iter().any(|player| player.tally.caught > 0));
}

/// Plays on for ever, rejoining by token as the real client does.
async fn simulated_client(name: String, view: Arc<Mutex<(Option<Scene>, u32)>>) -> turmoil::Result {
    let mut join = named(&name, "main");
    let mut dice = Dice::new(name.len() as u64);
    loop {
        let opening = async {
            Connection::open(turmoil::net::TcpStream::connect("server:7000").await.ok()?).await.ok()
        };
        let Ok(Some(mut connection)) = tokio::time::timeout(Duration::from_secs(5), opening).await
        else {
            tokio::time::sleep(Duration::from_secs(1)).await;
            continue;
        };
        connection.send(&ToServer::Join(join.clone()));
        view.lock().unwrap().1 += 1;
        while let Ok(news) = connection.next().await {
            if let Incoming::Seat(seat) = news {
                join.token = Some(seat.token);
            }
            view.lock().unwrap().0 = connection.scene().cloned();
            if dice.one_in(5) {
                press(&mut connection, dice.pick(&Dir::ALL));
            }
        }
    }
}

#[test]
fn after_delay_partition_and_reconnection_every_view_equals_the_servers() {
    for seed in 0..4 {
        let mut sim = turmoil::Builder::new()
            .rng_seed(seed)
            .tick_duration(Duration::from_millis(10))
            .simulation_duration(Duration::from_secs(200))
            .max_message_latency(Duration::from_millis(300))
            .tcp_capacity(4096)
            .build();
        let truth = Arc::new(Mutex::new(None));
        let told = truth.clone();
        sim.client("server", async move {
            let server = Server::start(config(|flags| {
                (flags.mode, flags.bots) = (Some(GameMode::Endless), Some(2))
            }))?;
            let listener = turmoil::net::TcpListener::bind("0.0.0.0:7000").await?;
            let accept = async {
                while let Ok((socket, from)) = listener.accept().await {
                    server.attach(socket, from.ip());
                }
            };
            let lesson = async {
                tokio::time::sleep(Duration::from_secs(100)).await;
                op(&server, r#"{"op":"freeze"}"#).await.unwrap();
                tokio::time::sleep(Duration::from_secs(10)).await;
                let mut local =
                    server.join(Join { role: Role::Watcher, ..named("w", "main") }).await.unwrap();
                *told.lock().unwrap() = Some(until(&mut local, |_| true).await);
            };
            tokio::select! { () = accept => {}, () = lesson => {} }
            Ok(())
        });
        let names = ["a", "bb", "ccc", "dddd"];
        let views = names.map(|name| {
            let view = Arc::<Mutex<(Option<Scene>, u32)>>::default();
            let shared = view.clone();
            sim.host(name, move || simulated_client(name.into(), shared.clone()));
            view
        });

        let mut dice = Dice::new(seed);
        let run_for = |sim: &mut turmoil::Sim, seconds: u32| {
            for _ in 0..100 * seconds {
                _ = sim.step().unwrap();
            }
        };
        run_for(&mut sim, 5);
        for (nth, name) in names.into_iter().enumerate() {
            if nth % 2 == 0 {
                sim.partition(name, "server")
            } else {
                sim.hold(name, "server")
            }
            run_for(&mut sim, 2 + dice.below(14));
            if nth % 2 == 0 { sim.repair(name, "server") } else { sim.release(name, "server") }
        }
        sim.run().unwrap();

        let truth = truth.lock().unwrap().clone().unwrap();
        assert!(truth.round > 600 && truth.players.len() == 6, "seed {seed}");
        assert!(
            views.iter().any(|view| view.lock().unwrap().1 > 1),
            "seed {seed}: nobody reconnected"
        );
        for view in views.iter() {
            assert_eq!(view.lock().unwrap().0.as_ref(), Some(&truth), "seed {seed}");
        }
    }
}

fn press(connection: &mut Connection, dir: Dir) {
    let round = connection.scene().map_or(0, |scene| scene.round) + 1;
    connection.send(&ToServer::Command(KeyPress::new(Command::Go(dir), round)));
}
