//! Bad connections, on virtual time. In each case a good player loses no round and a newcomer
//! still gets in.

mod common;

use std::time::Duration;

use common::{config, disconnection, knock, named, pipe, status, until};
use escape_game::GameMode;
use escape_protocol::control::Trouble;
use escape_protocol::{
    Command, Connection, Dir, DisconnectReason, Incoming, KeyPress, LinkError, ToServer, encode,
};
use escape_server::{Limits, Server};
use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep};

const HELLO: &[u8] = b"ESCAPE 003\r\n";

async fn survives(limit: impl FnOnce(&mut Limits), fault: impl AsyncFnOnce(&Server)) {
    let mut config = config(|flags| flags.mode = Some(GameMode::Endless));
    limit(&mut config.limits);
    let server = Server::start(config).unwrap();
    let (mut good, _) = knock(&server, named("good", "main")).await.unwrap();
    until(&mut good, |room| room.round == 1).await;
    let began = Instant::now();
    let watch = async {
        for round in 2.. {
            assert_eq!(until(&mut good, |room| room.round >= round).await.round, round);
            assert_eq!(began.elapsed(), Duration::from_millis(150) * (round - 1));
        }
    };
    let trouble = async {
        fault(&server).await;
        let (mut newcomer, _) = knock(&server, named("new", "main")).await.unwrap();
        let joined_in = until(&mut newcomer, |_| true).await.round;
        until(&mut newcomer, |room| room.round > joined_in + 2).await;
    };
    tokio::select! { () = watch => {}, () = trouble => {} }
}

/// Seconds until the server closes a connection that sends `bytes`, one every `pause`.
async fn lifetime(server: &Server, bytes: &[u8], pause: Duration) -> u64 {
    let (mut reader, mut writer) = tokio::io::split(pipe(server));
    let began = Instant::now();
    let send = async {
        for byte in bytes {
            let _ = writer.write_all(&[*byte]).await;
            sleep(pause).await;
        }
        std::future::pending::<()>().await;
    };
    let mut heard = Vec::new();
    tokio::select! { () = send => {}, _ = reader.read_to_end(&mut heard) => {} }
    began.elapsed().as_secs()
}

#[tokio::test(start_paused = true)]
async fn silence_junk_http_drips_and_huge_claims_are_closed() {
    let join = [HELLO, &encode(&ToServer::Join(named("slow", "main")))].concat();
    survives(
        |_| (),
        async |server| {
            let at_once = Duration::ZERO;
            let drip = Duration::from_secs(1);
            assert_eq!(lifetime(server, b"", at_once).await, 10);
            assert_eq!(lifetime(server, &join, drip).await, 10);
            assert_eq!(lifetime(server, b"GET / HTTP/1.1\r\n\r\n", at_once).await, 0);
            assert_eq!(lifetime(server, b"ESCAPE 000\r\n", at_once).await, 0);
            assert_eq!(lifetime(server, &[HELLO, b"\x03\xfa\xfa\xfa"].concat(), at_once).await, 0);
            assert!(
                lifetime(server, &[&join[..], b"\xff\xff\xff\x7f"].concat(), at_once).await <= 1
            );
            // One that joins and then vanishes without a word.
            assert!((30..32).contains(&lifetime(server, &join, at_once).await));
        },
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn the_teacher_is_told_for_a_while_who_tried_another_releases_client() {
    let server = Server::start(config(|_| ())).unwrap();
    lifetime(&server, b"GET / HTTP/1.1\r\n\r\n", Duration::ZERO).await;
    assert_eq!(status(&server).await.wrong_clients, []);
    for greeting in [b"ESCAPE 001\r\n", b"ESCAPE 002\r\n"] {
        lifetime(&server, greeting, Duration::ZERO).await;
        assert_eq!(status(&server).await.wrong_clients, ["192.0.2.1".into()]);
        sleep(Duration::from_secs(301)).await;
        assert_eq!(status(&server).await.wrong_clients, []);
    }
}

#[tokio::test(start_paused = true)]
async fn a_crowd_of_silent_connections_makes_way_for_a_player() {
    survives(
        |limits| limits.newcomers = 8,
        async |server| {
            let lifetimes = join_all((0..50).map(|_| lifetime(server, b"", Duration::ZERO)));
            let player = async {
                sleep(Duration::from_secs(1)).await;
                knock(server, named("keen", "main")).await.unwrap()
            };
            let (lifetimes, _) = tokio::join!(lifetimes, player);
            assert_eq!(lifetimes.iter().filter(|&&seconds| seconds > 1).count(), 7);
        },
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_commands_ends_the_connection() {
    survives(
        |_| (),
        async |server| {
            let (mut flooder, _) = knock(server, named("flood", "main")).await.unwrap();
            for n in 0..3000 {
                flooder.send(&ToServer::Command(KeyPress::new(Command::Go(Dir::ALL[n % 4]), 0)));
            }
            assert_eq!(
                disconnection(&mut flooder).await,
                LinkError::Goodbye(DisconnectReason::Misbehaved)
            );
        },
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn rooms_without_end_are_refused_and_deserted_ones_make_way() {
    survives(
        |limits| limits.rooms = 4,
        async |server| {
            for number in 0..20 {
                drop(knock(server, named("maker", &format!("left{number}"))).await.unwrap());
                sleep(Duration::from_millis(200)).await;
            }
            let mut kept = Vec::new();
            for room in ["a", "b", "c", "d"] {
                kept.push(knock(server, named("keeper", room)).await);
            }
            assert_eq!(
                kept.iter().map(|kept| kept.as_ref().err()).collect::<Vec<_>>(),
                [None, None, None, Some(&DisconnectReason::ServerFull)]
            );
            assert_eq!(status(server).await.rooms.len(), 4);
        },
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn full_rooms_and_servers_say_so() {
    survives(
        |limits| (limits.players_per_room, limits.connections) = (2, 3),
        async |server| {
            let (mut second, _) = knock(server, named("second", "main")).await.unwrap();
            assert_eq!(
                knock(server, named("third", "main")).await.err(),
                Some(DisconnectReason::RoomFull)
            );
            sleep(Duration::from_secs(2)).await;
            let elsewhere = knock(server, named("third", "other")).await.unwrap();
            assert_eq!(
                knock(server, named("fourth", "other")).await.err(),
                Some(DisconnectReason::ServerFull)
            );
            second.send(&ToServer::Leave);
            second.flush().await;
            drop((second, elsewhere));
            sleep(Duration::from_secs(2)).await;
        },
    )
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_skips_rounds_and_catches_up_in_full() {
    survives(
        |_| (),
        async |server| {
            let (mut stalled, _): (Connection, _) =
                knock(server, named("stalled", "main")).await.unwrap();
            until(&mut stalled, |room| room.round > 3).await;
            sleep(Duration::from_secs(20)).await;
            let room = status(server).await.rooms.remove(0);
            assert_eq!(room.players[1].trouble, Some(Trouble::Lagging));

            let mut updates = 0;
            while stalled.scene().unwrap().round < room.round {
                updates += u32::from(stalled.next().await.unwrap() == Incoming::Scene);
            }
            assert!(
                room.round > 130 && updates < 40,
                "{updates} updates for {} rounds",
                room.round
            );
            let (mut fresh, _) = knock(server, named("fresh", "main")).await.unwrap();
            let same_round = |other: &escape_protocol::Scene| other.round == room.round + 5;
            assert_eq!(until(&mut stalled, same_round).await, until(&mut fresh, same_round).await);
        },
    )
    .await;
}
