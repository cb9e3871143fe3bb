//! A class that outlives its server's process.

use rustix::process::Signal;

use crate::harness::{Home, signal};

fn port_of(address: &str) -> &str {
    address.rsplit(':').next().unwrap()
}

#[test]
fn after_sigterm_a_running_client_gets_its_class_back_and_the_next_period_does_not() {
    let home = Home::new();
    let mut server = home.serve("--board lane.txt --tick-ms 5");
    let again = format!("--board lane.txt --port {}", port_of(&server.address));
    let join = format!("escape-client {} --name Ada", server.address);
    let mut ada = home.terminal(&join);
    ada.sees("start now").press("\r").sees("Get ready").press("d").sees("Ada wins the race!");
    server.op(r#"{"op":"hold"}"#);
    server.op(r#"{"op":"lock"}"#);
    signal(server.process.0.id(), Signal::TERM);
    assert!(server.process.0.wait().unwrap().success());
    ada.sees("Reconnecting");

    let mut server = home.serve(&again);
    let class = server.status(|status| status["rooms"][0]["players"][0]["total"] == 494);
    assert_eq!(class["locked"], true);
    signal(server.process.0.id(), Signal::TERM);
    assert!(server.process.0.wait().unwrap().success());
    signal(ada.pid(), Signal::KILL);

    let mut server = home.serve(&again);
    let mut next_period = home.terminal(&join);
    next_period.sees("start now");
    let class = server.status(|_| true);
    assert_eq!(class["locked"], false);
    assert_eq!(class["rooms"][0]["players"][0]["total"], 0);
}

#[test]
fn escape_host_asks_whether_to_carry_on() {
    let home = Home::new();
    let mut server = home.serve("--board lane.txt");
    let port = port_of(&server.address).to_owned();
    let mut ada = home.terminal(&format!("escape-client {} --name Ada", server.address));
    ada.sees("Lobby");
    server.op(r#"{"op":"freeze","message":"Lids down"}"#);
    drop(server);
    ada.sees("Reconnecting");

    let ports = format!("--bind 127.0.0.1 --port {port} --ssh-port 0 --web-port 0");
    let mut host = home.terminal(&format!("escape host --board lane.txt {ports}"));
    host.sees("A class of 1 student stopped").press("\r").sees("FROZEN").sees("Ada");
    ada.sees("Lids down");

    assert_eq!(host.press("\x03").sees("within an hour to carry on").exits(), 0);
    let mut undecided = home.terminal(&format!("escape host --board lane.txt {ports}"));
    assert_eq!(undecided.sees("A class of 1 student stopped").press("\x03").exits(), 0);
    let mut host = home.terminal(&format!("escape host --board lane.txt {ports}"));
    host.sees("A class of 1 student stopped").press("\r").sees("FROZEN").sees("Ada            w");

    host.press("mquit\r").sees("Stop the server").press("\x1b[B\r").exits();
    assert!(!host.screen().contains("carry on"), "{}", host.screen());
    assert_eq!(ada.sees("the class is over").exits(), 0);
    assert!(!ada.screen().contains("error"), "{}", ada.screen());
}

#[test]
fn a_bot_comes_back_to_its_seat_after_a_stop_and_after_a_lost_connection() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    let mut server = home.serve("--board lane.txt --tick-ms 20");
    let again = format!("--board lane.txt --port {}", port_of(&server.address));
    let mut bot = home.terminal(&format!("escape bot join {} --pilot east.rhai", server.address));
    bot.sees("place 1");
    server.op(r#"{"op":"hold"}"#);
    let seat = |status: &serde_json::Value| {
        let players = status["rooms"][0]["players"].as_array().cloned().unwrap_or_default();
        let is_back = players.len() == 1 && players[0]["link"]["delay_ms"].is_u64();
        is_back.then(|| ["name", "student", "total"].map(|field| players[0][field].clone()))
    };
    let before = seat(&server.status(|status| seat(status).is_some()));

    for (ending, words) in [(Signal::TERM, "was shut down"), (Signal::KILL, "was lost")] {
        signal(server.process.0.id(), ending);
        server.process.0.wait().unwrap();
        bot.sees(words);
        server = home.serve(&again);
        assert_eq!(seat(&server.status(|status| seat(status).is_some())), before);
    }
}
