//! One whole lesson with thirty students.

use std::collections::BTreeSet;
use std::time::Duration;

use escape_protocol::{
    Address, Command, Dir, Incoming, Join, KeyPress, LinkError, Name, Phase, ToServer, dial,
};
use serde_json::Value;
use tokio::sync::watch;

use crate::harness::Home;

/// Sets off later the higher its number, and rejoins by token whenever `line` changes.
async fn student(number: u32, mut line: watch::Receiver<Option<Address>>) -> LinkError {
    let mut join =
        Join::new(Name::fitted(&if number == 1 { "=1+1".into() } else { format!("s{number}") }));
    loop {
        let address = line.wait_for(Option::is_some).await.unwrap().clone().unwrap();
        let mut connection = dial(&address).await.unwrap();
        connection.send(&ToServer::Join(join.clone()));
        loop {
            let news = tokio::select! {
                news = connection.next() => news,
                Ok(()) = line.changed() => break,
            };
            match (news, connection.scene()) {
                (Ok(Incoming::Seat(seat)), _) => join.token = Some(seat.token),
                (Ok(_), Some(room)) if room.phase == Phase::Race && room.round >= 2 * number => {
                    let press = KeyPress::new(Command::Go(Dir::E), room.round + 1);
                    connection.send(&ToServer::Command(press));
                }
                (Err(LinkError::Lost), _) if line.changed().await.is_ok() => break,
                (Err(reason), _) => return reason,
                _ => {}
            }
        }
    }
}

fn players(status: &Value) -> impl Iterator<Item = &Value> {
    status["rooms"].as_array().unwrap().iter().flat_map(|room| room["players"].as_array().unwrap())
}

fn player<'a>(status: &'a Value, name: &str) -> &'a Value {
    players(status).find(|player| player["name"] == name).unwrap_or(&Value::Null)
}

#[test]
fn a_lesson_with_a_freeze_a_drop_a_kick_and_a_tournament_across_a_crash() {
    let home = Home::new();
    let flags = "--board lane.txt --tick-ms 10 --data class";
    let mut server = home.serve(flags);
    let lines: Vec<_> = (0..30).map(|_| watch::Sender::new(server.address.parse().ok())).collect();
    let students: Vec<_> =
        (0..).zip(&lines).map(|(number, line)| student(number, line.subscribe())).collect();
    let (ended, reasons) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let students = students.into_iter().map(|student| async { ended.send(student.await) });
        escape_client::block_on(async {
            futures_util::future::join_all(students).await;
            Ok(())
        })
    });
    server.status(|status| players(status).count() == 30);

    server.op(r#"{"op":"start"}"#);
    server.event(|event| event["round"] == 5);
    server.op(r#"{"op":"freeze","message":"Listen"}"#);
    let frozen_in = server.status(|_| true)["rooms"][0]["round"].clone();
    lines[0].send_replace(None);
    server.status(|status| player(status, "s0")["trouble"] == "disconnected");
    lines[0].send_replace(server.address.parse().ok());
    let status = server.status(|status| player(status, "s0")["trouble"].is_null());
    assert_eq!((&status["rooms"][0]["round"], players(&status).count()), (&frozen_in, 30));
    server.op(r#"{"op":"resume"}"#);
    let status = server.status(|status| status["rooms"][0]["phase"] == "results");
    assert!(players(&status).all(|player| player["total"].as_i64() > Some(0)));

    server.op(r#"{"op":"kick","name":"s29"}"#);
    assert!(
        reasons.recv_timeout(Duration::from_secs(9)).unwrap().to_string().contains("removed you")
    );
    assert!(
        server.op(r#"{"op":"tournament","minutes":1}"#)["message"]
            .as_str()
            .unwrap()
            .starts_with("29 entrants, 2 qualifiers")
    );
    let heats_show_results = |status: &Value| {
        let rooms = status["rooms"].as_array().unwrap().iter();
        rooms.filter(|room| room["name"] != "main" && room["phase"] == "results").count() == 4
    };
    let before = server.status(heats_show_results)["tournament"].clone();
    drop(server);

    let mut server = home.serve(flags);
    assert_eq!(server.status(|_| true)["tournament"], before);
    for line in lines.iter() {
        _ = line.send_replace(server.address.parse().ok());
    }
    server.status(|status| {
        status["tournament"]["heats"][7]["state"] == "finished" && heats_show_results(status)
    });
    server.op(r#"{"op":"start"}"#);
    let status = server.status(|status| status["tournament"]["over"] == true);
    assert_eq!(status["tournament"]["podium"][0], serde_json::json!([1, "s0"]));
    server.status(|status| {
        status["rooms"][0]["name"] == "final" && status["rooms"][0]["phase"] == "results"
    });
    drop(server);

    let csv = home.run("escape results --data class --csv").out;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let column = |name| reader.headers().unwrap().iter().position(|header| header == name).unwrap();
    let [class, race, name, score] = ["class", "race", "name", "score"].map(column);
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let distinct = |column: usize| rows.iter().map(|row| &row[column]).collect::<BTreeSet<_>>();
    assert_eq!(
        (distinct(class).len(), distinct(race).len(), distinct(name).len()),
        (1, 1 + 4 + 4 + 1, 30)
    );
    assert!(
        distinct(name).contains("'=1+1")
            && rows.iter().all(|row| row[score].parse::<i64>().unwrap() > 0)
    );

    home.write("final.jsonl", &home.run("escape results --data class --trace 10").out);
    assert_eq!(home.run("escape verify final.jsonl").code, 0);
    assert!(home.run("escape results --data class --races").out.contains("in room final"));
    assert_eq!(home.run("escape lesson erase 1 --data class --yes").code, 0);
    assert!(
        !std::fs::read(home.path().join("class/results.sqlite"))
            .unwrap()
            .windows(4)
            .any(|bytes| bytes == b"=1+1")
    );
}

#[test]
#[ignore = "needs python3 and bubblewrap"]
fn a_program_races_a_pilot_in_a_live_tournament() {
    let home = Home::new();
    std::fs::create_dir(home.path().join("bots")).unwrap();
    home.write("bots/west.rhai", r#""W""#);
    home.write(
        "bots/east.py",
        r#"import json, sys
for view in map(json.loads, sys.stdin):
    if "round" in view:
        print(json.dumps({"round": view["round"], "move": "E"}), flush=True)
"#,
    );
    let mut server = home.serve("--board lane.txt --max-rounds 100 --tick-ms 100");
    assert_eq!(server.op(r#"{"op":"tournament","minutes":1,"pilots":"bots"}"#)["event"], "ok");
    let finish = server.event(|event| event["event"] == "finish" || event["event"] == "end");
    assert_eq!(finish["event"], "finish", "only the program runs towards the X");
}
