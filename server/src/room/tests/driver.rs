//! Rooms beside each other in a server.

use std::sync::mpsc;

use escape_game::GameMode;
use escape_protocol::{Connection, DisconnectReason, Join, LinkError, Name};
use escape_setup::MatchOptions;
use tokio::sync::oneshot;

use super::{Duration, SECOND};
use crate::room::LiveRoom;
use crate::{Config, Server};

fn endless_server(uses_threads: bool) -> Server {
    let options = MatchOptions { mode: Some(GameMode::Endless), ..Default::default() };
    let mut config = Config::new(options);
    config.tick = Duration::from_millis(10);
    config.uses_threads = uses_threads;
    Server::start(config).unwrap()
}

/// Under the room's own name.
async fn join(server: &Server, room: &str) -> Connection {
    let name = Name::fitted(room);
    let mut connection = server.join(Join { room: name.clone(), ..Join::new(name) }).await.unwrap();
    connection.next().await.unwrap();
    connection
}

async fn play_three_rounds(connection: &mut Connection) {
    let last = connection.scene().map_or(0, |scene| scene.round) + 3;
    while connection.scene().is_none_or(|scene| scene.round < last) {
        connection.next().await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_room_that_panics_takes_no_other_with_it() {
    for uses_threads in [false, true] {
        let server = endless_server(uses_threads);
        let mut doomed = join(&server, "a").await;
        let mut other = join(&server, "b").await;
        let room = Name::fitted("a");
        assert_eq!(server.class.ask::<()>(&room, |_, _| panic!("a fault")).await, None);
        while doomed.next().await != Err(LinkError::Goodbye(DisconnectReason::RoomFailed)) {}

        let mut again = join(&server, "a").await;
        for (connection, name) in [(&mut other, "b"), (&mut again, "a")] {
            play_three_rounds(connection).await;
            assert_eq!(&*connection.scene().unwrap().players[0].name, name);
        }
    }
}

/// In real time, since a paused clock stands still while any thread is at work.
#[tokio::test]
async fn a_room_plays_on_while_another_is_stuck_in_its_turn() {
    let server = endless_server(true);
    let _stuck = join(&server, "a").await;
    let mut other = join(&server, "b").await;
    let (begin, begun) = oneshot::channel();
    let (release, released) = mpsc::channel();
    let room = Name::fitted("a");
    let long_turn = server.class.ask(&room, move |_, _| {
        begin.send(()).unwrap();
        released.recv_timeout(60 * SECOND)
    });
    let meanwhile = async {
        begun.await.unwrap();
        play_three_rounds(&mut other).await;
        release.send(())
    };
    assert_eq!(tokio::join!(long_turn, meanwhile), (Some(Ok(())), Ok(())));
}

#[tokio::test]
async fn an_answer_comes_after_the_class_has_heard_what_the_question_did() {
    let server = endless_server(true);
    let _student = join(&server, "a").await;
    let room = Name::fitted("a");
    let (release, released) = mpsc::channel();
    let unseat = async {
        let question = |live: &mut LiveRoom, now| live.release(live.students()[0], now);
        let _occupant = server.class.ask(&room, question).await;
        let listed = server.class.list_rooms()[0].players;
        release.send(()).unwrap();
        listed
    };
    let rest_of_the_turn = server.class.ask(&room, move |_, _| released.recv_timeout(60 * SECOND));
    assert_eq!(tokio::join!(unseat, rest_of_the_turn).0, 0);
}

#[tokio::test(start_paused = true)]
async fn a_server_that_falls_behind_says_so_and_opens_no_students_room_until_it_has_caught_up() {
    let server = endless_server(false);
    let mut racer = join(&server, "a").await;
    play_three_rounds(&mut racer).await;
    for _ in 0..40 {
        tokio::time::advance(SECOND / 10).await;
        racer.next().await.unwrap();
    }
    let report = server.class.report().await;
    assert!(report.overloaded && report.warning.unwrap().contains("running slow"));
    let stranger = Join { room: Name::fitted("b"), ..Join::new(Name::fitted("b")) };
    let refusal = server.join(stranger).await.unwrap().next().await;
    assert_eq!(refusal, Err(LinkError::Goodbye(DisconnectReason::ServerFull)));
    let _welcome = [join(&server, "a").await, join(&server, "main").await];

    let _ = tokio::time::timeout(7 * SECOND, async { while racer.next().await.is_ok() {} }).await;
    assert!(!server.class.report().await.overloaded);
    play_three_rounds(&mut join(&server, "b").await).await;
}
