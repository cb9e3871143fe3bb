//! Students who are in the workshop, with no page or terminal between them and the class.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::control::{Reply, Unseated};
use escape_protocol::{
    Connection, DisconnectReason, HandIn, Incoming, Join, Name, ToServer, WorkKind,
};
use escape_setup::MatchOptions;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::shared::{CarriedOver, LastClass};
use super::workshop_visits::WorkshopVisit;
use super::{Arrival, Class, Login, Peer};
use crate::room::{Host, Initiator, Ticket};
use crate::{Config, Server};

fn config() -> Config {
    let mut config = Config::new(MatchOptions { seed: Some(1), ..Default::default() });
    config.workshop = true;
    config
}

async fn seat(server: &Server, name: &str) -> Connection {
    let mut connection = server.join(Join::new(Name::fitted(name))).await.unwrap();
    connection.next().await.unwrap();
    connection
}

async fn open_workshop(class: &Arc<Class>, name: &str) -> (Login, WorkshopVisit) {
    let join = Join::new(Name::fitted(name));
    let arrival = Arrival { join, peer: Peer::OURSELVES, is_reconnecting: false };
    let login = class.log_in(&arrival).await.unwrap();
    class.enter_workshop(login.student).unwrap();
    (login, class.workshop_visits.begin(login.student))
}

async fn is_done(server: &Server, op: Value) -> bool {
    matches!(server.control(serde_json::from_value(op).unwrap()).await, Reply::Ok { .. })
}

#[tokio::test(start_paused = true)]
async fn a_student_without_a_seat_is_renamed_and_kicked_and_a_namesake_is_left_alone() {
    let server = Server::start(config()).unwrap();
    let class = &server.class;
    let _seated = seat(&server, "Ada").await;
    let (first, _visit) = open_workshop(class, "Ada").await;
    let (second, _visit) = open_workshop(class, "Ada").await;
    for op in [
        json!({ "op": "rename", "name": "Ada", "student": first.student, "to": "Bo" }),
        json!({ "op": "rename", "name": "bo", "to": "Cy" }),
        json!({ "op": "kick", "name": "Ada", "student": second.student }),
    ] {
        assert!(is_done(&server, op.clone()).await, "{op}");
    }
    let report = class.report().await;
    let unseated: Vec<_> = report.unseated.iter().map(|it| (&*it.name, it.state)).collect();
    assert_eq!(unseated, [("Ada2", Unseated::Kicked), ("Cy", Unseated::InWorkshop)]);
    assert_eq!(&*report.rooms[0].players[0].name, "Ada");
    assert_eq!(class.honour(&Ticket::Login(second.token)), Err(DisconnectReason::Kicked));

    let _namesake = open_workshop(class, "Cy").await;
    assert!(!is_done(&server, json!({ "op": "kick", "name": "Cy" })).await);
}

#[tokio::test(start_paused = true)]
async fn a_student_who_is_readmitted_to_the_workshop_is_given_no_seat() {
    let server = Server::start(config()).unwrap();
    let class = &server.class;
    let _seated = seat(&server, "Ada").await;
    let (login, _visit) = open_workshop(class, "Bo").await;
    for op in ["kick", "readmit"] {
        for name in ["Ada", "Bo"] {
            assert!(is_done(&server, json!({ "op": op, "name": name })).await, "{op} {name}");
        }
    }
    let report = class.report().await;
    let seated: Vec<_> = report.rooms[0].players.iter().map(|it| &*it.name).collect();
    assert_eq!(seated, ["Ada"]);
    assert_eq!(class.honour(&Ticket::Login(login.token)), Ok(()));
}

#[tokio::test(start_paused = true)]
async fn the_headcount_has_nobody_twice_and_nobody_who_has_closed_the_workshop() {
    let server = Server::start(config()).unwrap();
    let class = &server.class;
    let headcount = || class.grounds(&Name::fitted("main"), Initiator::Students).headcount;
    let _seated = [seat(&server, "ada").await, seat(&server, "bo").await];
    let _also = [open_workshop(class, "Ada Q").await, open_workshop(class, "bo").await];
    assert_eq!(headcount(), 2);
    let others = [open_workshop(class, "cy").await, open_workshop(class, "di").await];
    assert_eq!(headcount(), 4);
    drop(others);
    assert_eq!(headcount(), 2);
}

/// In real time, since the work is checked on a thread.
#[tokio::test]
async fn an_open_workshop_hands_in_to_the_lesson_that_took_the_place_of_the_last() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(Config { data: Some(data.path().into()), ..config() }).unwrap();
    let class = &server.class;
    let (login, _visit) = open_workshop(class, "ada").await;
    let author = class.enter_workshop(login.student).unwrap();

    let inherited = CarriedOver { last_id: 0, races: [].into(), settings: Default::default() };
    *class.last_class.lock() =
        LastClass::Awaited { inherited: inherited.into(), patience_ends: Instant::now() };
    class.make_way_for(&Join::new(Name::fitted("stranger"))).await;
    assert_ne!(class.read(|state| state.key()), author.class);

    let board = b"3 x 7 0\n#######\n#Y   X#\n#######\n".into();
    class.hand_in(&author, WorkKind::Board, board, true).await.unwrap();
    assert_eq!(class.report().await.workshop.hand_ins.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_terminals_hand_in_may_wait_longer_than_a_join_but_not_for_ever() {
    let server = Server::start(config()).unwrap();
    for (wait, is_answered, seconds) in [(22, true, 22), (60, false, 30)] {
        let (ours, theirs) = tokio::io::duplex(1024);
        server.attach(theirs, [192, 0, 2, 1].into());
        let mut connection = Connection::open(ours).await.unwrap();
        let join = Join::new(Name::fitted("ada"));
        connection
            .send(&ToServer::HandIn(HandIn { join, kind: WorkKind::Board, length: 0 }.into()));
        let began = Instant::now();
        // Nobody passes the door while this is held.
        let door = server.class.giving_up.lock().await;
        let hold_up = async {
            sleep(Duration::from_secs(wait)).await;
            drop(door);
        };
        let answer = async {
            loop {
                match connection.next().await {
                    Ok(Incoming::Pong) => {}
                    last => {
                        break (
                            matches!(last, Ok(Incoming::Receipt(_))),
                            began.elapsed().as_secs(),
                        );
                    }
                }
            }
        };
        assert_eq!(tokio::join!(hold_up, answer).1, (is_answered, seconds));
    }
}

#[tokio::test]
async fn the_warning_of_a_failed_hand_in_goes_when_the_next_is_stored() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(Config { data: Some(data.path().into()), ..config() }).unwrap();
    let class = &server.class;
    let (login, _visit) = open_workshop(class, "ada").await;
    let author = class.enter_workshop(login.student).unwrap();
    let board = b"3 x 7 0\n#######\n#Y   X#\n#######\n";
    let hand_in = || class.hand_in(&author, WorkKind::Board, board.into(), true);
    let rename_table = |from, to| {
        let statement = format!("ALTER TABLE {from} RENAME TO {to}");
        class.archive.look(move |db| db.execute(&statement, []))
    };
    class.stored().await;
    rename_table("hand_ins", "hidden").await.unwrap();
    hand_in().await.unwrap_err();
    assert!(class.archive.warning().unwrap().contains("work was not stored"));
    rename_table("hidden", "hand_ins").await.unwrap();
    hand_in().await.unwrap();
    assert_eq!(class.archive.warning(), None);
}
