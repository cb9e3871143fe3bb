//! The teacher's operations, and getting in and staying in.

mod common;

use std::time::Duration;

use common::{config, disconnection, knock, named, op, pipe, status, until};
use escape_protocol::control::HeatState;
use escape_protocol::{
    Command, Connection, Dir, DisconnectReason, Join, KeyPress, LinkError, Phase, Scene, ToServer,
};
use escape_server::Server;
use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

fn server() -> Server {
    Server::start(config(|flags| flags.max_rounds = Some(200))).unwrap()
}

#[tokio::test(start_paused = true)]
async fn only_the_token_takes_a_seat_back_even_from_a_live_connection_or_a_locked_class() {
    let server = server();
    let (mut old, seat) = knock(&server, named("ada", "blue")).await.unwrap();
    let (_, namesake) = knock(&server, named("ada", "blue")).await.unwrap();
    assert_ne!(namesake.id, seat.id);
    op(&server, r#"{"op":"lock"}"#).await.unwrap();
    assert_eq!(knock(&server, named("bob", "blue")).await.err(), Some(DisconnectReason::Locked));
    let (mut new, again) =
        knock(&server, Join { token: Some(seat.token), ..named("x", "main") }).await.unwrap();
    assert_eq!((again, &*until(&mut new, |_| true).await.info.room), (seat, "blue"));
    assert_eq!(disconnection(&mut old).await, LinkError::Goodbye(DisconnectReason::Replaced));
}

#[tokio::test(start_paused = true)]
async fn a_room_goes_with_its_last_player_or_five_minutes_after_they_drop() {
    let server = server();
    let (mut leaver, _) = knock(&server, named("ada", "left")).await.unwrap();
    drop(knock(&server, named("bob", "held")).await.unwrap());
    leaver.send(&ToServer::Leave);
    leaver.flush().await;
    sleep(Duration::from_secs(299)).await;
    assert_eq!(
        status(&server).await.rooms.iter().map(|room| &*room.name).collect::<Vec<_>>(),
        ["held"]
    );
    sleep(Duration::from_secs(2)).await;
    assert_eq!(status(&server).await.rooms, []);
}

#[tokio::test(start_paused = true)]
async fn a_join_code_lets_a_whole_class_in_at_once_and_slows_a_guesser() {
    let server = server();
    op(&server, r#"{"op":"code"}"#).await.unwrap();
    let code = status(&server).await.code.unwrap().to_lowercase();
    let with = |code: &str| knock(&server, Join { code: Some(code.into()), ..named("s", "main") });
    assert_eq!(knock(&server, named("s", "main")).await.err(), Some(DisconnectReason::CodeNeeded));
    let began = Instant::now();
    assert!(join_all((0..30).map(|_| with(&code))).await.iter().all(Result::is_ok));
    assert_eq!(began.elapsed(), Duration::ZERO);

    let guesses = join_all((0..200).map(|_| with("WRONG"))).await;
    assert_eq!(
        guesses
            .iter()
            .filter(|guess| guess.as_ref().err() == Some(&DisconnectReason::WrongCode))
            .count(),
        128
    );
    assert_eq!(began.elapsed(), Duration::from_secs(4));
    sleep(Duration::from_secs(1)).await;
    let (_, among_guesses) = tokio::join!(join_all((0..100).map(|_| with("WRONG"))), with(&code));
    assert!(among_guesses.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_player_is_renamed_moved_assisted_kicked_and_readmitted() {
    let server = server();
    let (mut ada, seat) = knock(&server, named("rude", "main")).await.unwrap();
    op(&server, r#"{"op":"rename","name":"RUDE","to":"ada"}"#).await.unwrap();
    op(&server, r#"{"op":"move","name":"ada","room":"blue"}"#).await.unwrap();
    assert_eq!(&*until(&mut ada, |room| &*room.info.room == "blue").await.players[0].name, "ada");
    op(&server, r#"{"op":"assist","name":"ada","lives":2}"#).await.unwrap();

    op(&server, r#"{"op":"aliases"}"#).await.unwrap();
    ada.send(&ToServer::Ready);
    assert_eq!(
        &*until(&mut ada, |room| room.phase == Phase::Race).await.players[0].name,
        "Brave Bison"
    );
    assert_eq!(status(&server).await.rooms[0].players[0].chosen_name.as_deref(), Some("ada"));

    op(&server, r#"{"op":"kick","name":"Brave Bison"}"#).await.unwrap();
    assert_eq!(disconnection(&mut ada).await, LinkError::Goodbye(DisconnectReason::Kicked));
    let back = Join { token: Some(seat.token), ..named("other", "main") };
    for join in [back.clone(), named("ada", "main")] {
        assert_eq!(knock(&server, join).await.err(), Some(DisconnectReason::Kicked));
    }
    op(&server, r#"{"op":"readmit","name":"ada"}"#).await.unwrap();
    let (mut ada, again) = knock(&server, back).await.unwrap();
    assert_eq!((again.id, status(&server).await.rooms[0].players[0].extra_lives), (seat.id, 2));

    op(&server, r#"{"op":"reset"}"#).await.unwrap();
    assert_eq!(disconnection(&mut ada).await, LinkError::Goodbye(DisconnectReason::ClassOver));
    assert_eq!(status(&server).await.rooms, []);
}

#[tokio::test(start_paused = true)]
async fn a_bad_operation_changes_nothing_and_start_gives_every_room_one_seed() {
    let server = server();
    let before = status(&server).await;
    for bad in [
        r#"{"op":"match","mode":"golf"}"#,
        r#"{"op":"match","mode":"timed","board":"missing.txt"}"#,
        r#"{"op":"match","teams":1}"#,
        r#"{"op":"kick","name":"nobody"}"#,
        r#"{"op":"tournament","minutes":10}"#,
        r#"{"op":"void","heat":1}"#,
    ] {
        assert!(op(&server, bad).await.is_err(), "{bad}");
    }
    assert_eq!(status(&server).await, before);

    op(&server, r#"{"op":"match","board":"maze","mode":"timed","duration":30}"#).await.unwrap();
    let (mut one, _) = knock(&server, named("a", "one")).await.unwrap();
    one.send(&ToServer::Ready);
    assert_eq!(until(&mut one, |room| matches!(room.phase, Phase::Results(_))).await.round, 200);
    let (mut two, _) = knock(&server, named("b", "two")).await.unwrap();
    assert_eq!(op(&server, r#"{"op":"start"}"#).await.unwrap(), "Started 2 rooms.");
    let ten = |room: &escape_protocol::Scene| room.round == 10;
    let (one, two) = tokio::join!(until(&mut one, ten), until(&mut two, ten));
    assert_eq!((one.board, one.hunters), (two.board, two.hunters));
}

#[tokio::test(start_paused = true)]
async fn fog_withholds_far_figures_from_players_and_all_hunters_from_watchers_until_the_end() {
    let server = Server::start(config(|flags| {
        (flags.fog, flags.blaster, flags.bots, flags.max_rounds) =
            (Some(9), true, Some(3), Some(200))
    }))
    .unwrap();
    let (mut ada, seat) = knock(&server, named("ada", "main")).await.unwrap();
    let mut watcher = server
        .join(Join { role: escape_protocol::Role::Watcher, ..named("w", "main") })
        .await
        .unwrap();
    ada.send(&ToServer::Ready);
    let mut hunters_seen = 0;
    let mut rivals_hidden = 0;
    for round in 1..200 {
        let now = |room: &escape_protocol::Scene| room.round == round;
        let (view, watched) = tokio::join!(until(&mut ada, now), until(&mut watcher, now));
        assert!(
            watched.hunters.iter().all(|hunter| hunter.figure.is_none())
                && watched.things.is_empty()
        );
        let me = view.player(seat.id).unwrap().figure.unwrap().at;
        let figures = view
            .players
            .iter()
            .map(|player| player.figure)
            .chain(view.hunters.iter().map(|hunter| hunter.figure));
        let mut cells = figures
            .flatten()
            .map(|figure| figure.at)
            .chain(view.things.iter().map(|thing| thing.at));
        assert!(cells.all(|at| at.row.abs_diff(me.row) + at.col.abs_diff(me.col) <= 9));
        hunters_seen += view.hunters.iter().filter(|hunter| hunter.figure.is_some()).count();
        rivals_hidden += view.players.iter().filter(|player| player.figure.is_none()).count();
        let command = match round {
            1 => Command::Go(Dir::N),
            7 => Command::Go(Dir::E),
            _ => Command::Fire,
        };
        ada.send(&ToServer::Command(KeyPress::new(command, round + 1)));
    }
    let over = |room: &escape_protocol::Scene| matches!(room.phase, Phase::Results(_));
    let (view, watched) = tokio::join!(until(&mut ada, over), until(&mut watcher, over));
    assert!(
        hunters_seen > 0
            && rivals_hidden > 0
            && watched.hunters.iter().any(|hunter| hunter.figure.is_some())
    );
    assert!(view == watched && view.player(seat.id).unwrap().shots > 9);
}

#[tokio::test(start_paused = true)]
async fn play_goes_on_and_the_teacher_is_told_when_results_cannot_be_stored() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut config = config(|flags| flags.max_rounds = Some(5));
    config.data = Some(not_a_folder.path().join("data"));
    let server = Server::start(config).unwrap();
    let (mut ada, _) = knock(&server, named("ada", "main")).await.unwrap();
    ada.send(&ToServer::Ready);
    until(&mut ada, |room| matches!(room.phase, Phase::Results(_))).await;
    assert!(status(&server).await.warning.unwrap().contains("not stored; play goes on"));
}

#[tokio::test(start_paused = true)]
async fn a_tournament_waits_for_a_frozen_or_absent_class_and_a_refused_one_changes_nothing() {
    let server = server();
    let mut players = Vec::new();
    for name in ["ada", "bob"] {
        players.push(server.join(named(name, "main")).await.unwrap());
        until(players.last_mut().unwrap(), |_| true).await;
    }
    let finished = async || {
        let heats = status(&server).await.tournament.unwrap().heats;
        heats.iter().filter(|heat| heat.state == HeatState::Finished).count()
    };
    op(&server, r#"{"op":"tournament","minutes":3}"#).await.unwrap();
    sleep(Duration::from_secs(35)).await;
    op(&server, r#"{"op":"freeze"}"#).await.unwrap();
    sleep(Duration::from_secs(100)).await;
    assert_eq!((finished().await, &*status(&server).await.rooms[0].phase), (1, "results"));
    drop(players);
    op(&server, r#"{"op":"resume"}"#).await.unwrap();
    sleep(Duration::from_secs(1000)).await;
    assert_eq!(finished().await, 1);

    for heat in 2..=4 {
        op(&server, &format!(r#"{{"op":"void","heat":{heat}}}"#)).await.unwrap();
    }
    sleep(Duration::from_secs(10)).await;
    assert!(op(&server, r#"{"op":"tournament","minutes":0}"#).await.is_err());
    assert!(status(&server).await.tournament.unwrap().over);
}

#[tokio::test(start_paused = true)]
async fn a_kick_does_not_shut_out_others_under_the_same_login() {
    let server = server();
    let _in = [
        knock(&server, named("guest", "main")).await,
        knock(&server, named("guest", "main")).await,
    ];
    op(&server, r#"{"op":"kick","name":"guest"}"#).await.unwrap();
    assert!(knock(&server, named("guest", "main")).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_name_keeps_its_joiner_and_a_room_is_the_same_with_or_without_one() {
    let server = server();
    let spelled = "علی\u{200c}رضا";
    let plain = "علیرضا";
    let names = |room: Scene| -> Vec<_> {
        room.players.iter().map(|player| player.name.to_string()).collect()
    };
    let (mut before, _) = knock(&server, named("ada", spelled)).await.unwrap();
    let mut own = Connection::open(pipe(&server)).await.unwrap();
    own.send(&ToServer::Join(named(spelled, spelled)));
    assert_eq!(names(until(&mut own, |room| room.players.len() == 2).await), ["ada", spelled]);

    let (mut after, _) = knock(&server, named(plain, plain)).await.unwrap();
    for other in [&mut before, &mut after] {
        let room = until(other, |room| room.players.len() == 3).await;
        assert_eq!(names(room), ["ada", spelled, &format!("{plain}2")]);
    }
    assert_eq!(&*status(&server).await.rooms[0].players[1].name, spelled);
    op(&server, &format!(r#"{{"op":"kick","name":"{plain}"}}"#)).await.unwrap();
    assert_eq!(disconnection(&mut own).await, LinkError::Goodbye(DisconnectReason::Kicked));
}

#[tokio::test(start_paused = true)]
async fn a_room_is_the_same_in_any_letter_case() {
    let server = server();
    let mut seated = Vec::new();
    for (name, room) in [("a", "Main"), ("b", "Été"), ("c", "éTÉ"), ("d", "Blue"), ("e", "MAIN")]
    {
        seated.push(knock(&server, named(name, room)).await.unwrap());
    }
    op(&server, r#"{"op":"move","name":"e","room":"blue"}"#).await.unwrap();
    let rooms = status(&server).await.rooms;
    let rooms: Vec<_> = rooms.iter().map(|room| (&*room.name, room.players.len())).collect();
    assert_eq!(rooms, [("Blue", 2), ("main", 1), ("Été", 2)]);
}
