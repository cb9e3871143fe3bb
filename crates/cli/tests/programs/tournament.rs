//! Tournaments of pilots. Those are processes, so they cannot race on a paused clock.

use escape_arena::STARTER_PILOT;
use serde_json::Value;

use crate::harness::{Home, Served};

/// A server whose tournament has begun, and its answer.
fn tournament_of(home: &Home, pilots: &[(&str, &str)]) -> (Served, String) {
    std::fs::create_dir(home.path().join("pilots")).unwrap();
    for (name, source) in pilots {
        home.write(&format!("pilots/{name}.rhai"), source);
    }
    let mut server = home.serve("--board lane.txt --mode race --tick-ms 20 --max-rounds 120");
    let answer = server.op(r#"{"op":"tournament","minutes":1,"pilots":"pilots"}"#);
    (server, answer["message"].to_string())
}

/// Cuts the intermissions short until `is_reached` holds for the tournament.
fn hurry(server: &mut Served, is_reached: impl Fn(&Value) -> bool) -> Value {
    let is_resting = |status: &Value| {
        let rooms = status["rooms"].as_array().unwrap();
        rooms.iter().any(|room| room["phase"] == "results")
    };
    loop {
        let mut status =
            server.status(|status| is_reached(&status["tournament"]) || is_resting(status));
        if is_reached(&status["tournament"]) {
            return status["tournament"].take();
        }
        server.op(r#"{"op":"start"}"#);
    }
}

fn names(list: &Value, at: usize) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|line| line[at].as_str().unwrap()).collect()
}

#[test]
fn a_folder_of_pilots_gets_a_podium_despite_broken_ones_and_a_kicked_one() {
    let home = Home::new();
    let slow = format!("if view.round < 80 {{ return; }}\n{STARTER_PILOT}");
    let pilots = [
        ("quick", STARTER_PILOT),
        ("slow", &slow),
        ("kicked", STARTER_PILOT),
        ("crashes", "oops()"),
        ("typo", "let = ;"),
    ];
    let (mut server, answer) = tournament_of(&home, &pilots);
    assert!(answer.contains("4 entrants") && answer.contains("Left out typo.rhai: line 1"));

    hurry(&mut server, |tournament| tournament["heats"][0]["state"] == "finished");
    assert_eq!(server.op(r#"{"op":"kick","name":"kicked"}"#)["event"], "ok");
    let tournament = hurry(&mut server, |tournament| tournament["over"] == true);
    let last = tournament["heats"].as_array().unwrap().last().unwrap();
    assert_eq!(names(&last["players"], 0), ["quick", "slow", "crashes"]);
    assert_eq!(names(&tournament["podium"], 1), ["quick", "slow"]);
    assert_eq!(tournament["qualifying"]["lines"].as_array().unwrap().len(), 4);

    server.op(r#"{"op":"cancel"}"#);
    server.status(|status| status["tournament"].is_null() && status["rooms"][0].is_null());
}
