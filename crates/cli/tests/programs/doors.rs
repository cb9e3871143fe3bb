//! The SSH and web doors.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use crate::harness::{Home, Served};

const DOORS: &str = "--board lane.txt --tick-ms 30 --ssh-port 0 --web-port 0 --data class";

fn ssh(server: &Served, user: &str, options: &str) -> String {
    let way = server.ways_in[1].replace("play@", &format!("{user}@"));
    way.replace("ssh ", &format!("ssh -F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known {options}"))
}

#[test]
fn pages_are_served_and_websockets_from_other_origins_are_refused() {
    let home = Home::new();
    let server = home.serve(DOORS);
    let host = server.ways_in[2].replace("http://", "");
    let status_as = |host_header: &str, path: &str, origin: &str| {
        let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        let mut socket = TcpStream::connect(&host).unwrap();
        let mut line = [0; 12];
        write!(
            socket,
            "GET {path} HTTP/1.1\r\nHost: {host_header}\r\nOrigin: http://{origin}\r\n{upgrade}\r\n\r\n"
        )
        .unwrap();
        socket.read_exact(&mut line).unwrap();
        String::from_utf8_lossy(&line[9..]).into_owned()
    };
    let status = |path, origin: &str| status_as(&host, path, origin);
    assert_eq!([status("/", &host), status("/../class/results.sqlite", &host)], ["200", "404"]);
    for path in ["/ws/play", "/ws/projector"] {
        assert_eq!([status(path, &host), status(path, "elsewhere.example")], ["101", "403"]);
        let by_name = |name| status_as(name, path, name);
        assert_eq!([by_name("localhost:7080"), by_name("elsewhere.example:7080")], ["101", "403"]);
    }
}

#[test]
#[ignore = "needs OpenSSH, Node and Chromium"]
fn a_native_client_openssh_and_chromium_finish_one_race() {
    let home = Home::new();
    let server = home.serve(DOORS);
    let mut native = home.terminal(&format!("escape-client {} --name native", server.address));
    let mut visitor = home.terminal(&ssh(&server, "ada", ""));
    visitor.sees("native").sees("P ada");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/web/browser.mjs");
    let mut browser = home.terminal(&format!("node {script} {}", server.ways_in[2]));
    browser.sees("ready");
    native.press("\r");
    visitor.press("\r").sees("Get ready").press("\x1b[C").resize(110, 30).sees("Standings");
    native.sees("Get ready").press("d").sees("Results");
    visitor.sees("Results").sees("<img src=x>");
    browser.sees("finished: 4");
    let end = server.event(|event| event["event"] == "end");
    assert_eq!(
        end["players"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|player| player["finished"].is_u64())
            .count(),
        3
    );
    assert_eq!(visitor.press("yy").sees("Thanks for playing").exits(), 0);
}

#[test]
#[ignore = "needs OpenSSH"]
fn ssh_offers_the_game_alone_keeps_its_key_and_gives_a_seat_back_for_its_code() {
    let home = Home::new();
    let server = home.serve(DOORS);
    for (options, command) in [("", " id"), ("-tt ", " id"), ("-T ", "")] {
        let ran = home.run(&(ssh(&server, "ada", options) + command));
        assert!(
            ran.code == 1 && ran.out.contains("needs a terminal") && !ran.out.contains("uid"),
            "{}{}",
            ran.out,
            ran.err
        );
    }
    let forward = format!("-W {} ", server.address);
    assert_eq!(home.run(&(ssh(&server, "ada", "-s ") + " sftp")).code, 255);
    assert_eq!(home.run(&ssh(&server, "ada", &forward)).code, 255);

    let mut first = home.terminal(&ssh(&server, "ada", ""));
    let screen = first.sees("rejoin: ").screen();
    assert!(!first.press("o\t").sees("Teletype").screen().contains("Import"));
    let code = &screen.split_once("rejoin: ").unwrap().1[..7];
    let mut second = home.terminal(&ssh(&server, "ada", ""));
    second
        .sees("is in this class already")
        .press("AAA-AAA\r")
        .sees("has no seat")
        .press(&format!("{code}\r"))
        .sees("1 in");
    assert_eq!(first.sees("taken over").exits(), 1);
    second.press("\x03").sees(code).exits();
    home.terminal(&ssh(&server, code, "")).sees("P ada\n").sees("1 in");

    let key = home.path().join("class/ssh_host_ed25519_key");
    let made = std::fs::read(&key).unwrap();
    drop((server, home.serve(DOORS)));
    assert_eq!(
        (std::fs::read(&key).unwrap(), key.metadata().unwrap().permissions().mode() & 0o777),
        (made, 0o600)
    );
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_ssh_line_that_is_shown_asks_for_any_name_or_a_rejoin_code() {
    let home = Home::new();
    let server = home.serve(DOORS);
    let asked = || {
        let mut visitor = home.terminal(&ssh(&server, "play", ""));
        visitor.sees("What is your name?");
        visitor
    };
    let mut first = asked();
    let screen = first.press("D'Arcy Zoë\r").sees("P D'Arcy Zoë").sees("rejoin: ").screen();
    let code = &screen.split_once("rejoin: ").unwrap().1[..7];
    asked().press(&format!("{code}\r")).sees("P D'Arcy Zoë").sees("1 in");
    assert_eq!(asked().press("\x1b").sees("Thanks for playing").exits(), 0);
}

#[test]
fn host_shows_all_three_ways_in() {
    let home = Home::new();
    let mut host = home.terminal("escape host --bind 127.0.0.1 --port 0");
    host.sees("escape-client 127.0.0.1:")
        .sees("ssh -p ")
        .sees("or:  http://127.0.0.1:")
        .sees("Projector:");
    assert_eq!(host.press("mquit\r").sees("Stop the server").press("\x1b[B\r").exits(), 0);
}

#[test]
fn host_shows_the_warnings_that_a_server_would_log() {
    let home = Home::new();
    let mut host = home.terminal("escape host --bind 127.0.0.1 --port 0");
    let screen = host.sees("Projector:").screen();
    let pages = screen.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();

    let request = "GET /ws/play HTTP/1.1\r\nHost: lab\r\nOrigin: https://play.example\r\n\r\n";
    let mut socket = TcpStream::connect(pages).unwrap();
    socket.write_all(request.as_bytes()).unwrap();
    host.sees("A page could not connect.").sees("--public-url").sees("docs/nginx.conf");
}

#[test]
fn hand_in_obeys_the_teacher_and_keeps_each_version() {
    let home = Home::new();
    let mut server = home.serve("--data class");
    let address = server.address.clone();
    let hand_in = |rest: &str| home.run(&format!("escape hand-in {address} --name Ada {rest}"));
    let refusal = |rest: &str| {
        let ran = hand_in(rest);
        assert_eq!((ran.code, ran.out.as_str()), (1, ""), "{}", ran.err);
        ran.err
    };
    assert!(refusal("lane.txt").contains("workshop is closed"));

    server.op(r#"{"op":"workshop"}"#);
    home.write("broken.rhai", "\nlet a = ;");
    home.write("large.txt", &"#".repeat(70_000));
    assert!(refusal("broken.rhai").contains("line 2"));
    assert!(refusal("large.txt").contains("64 KiB"));
    assert!(hand_in("lane.txt").out.contains("version 1 of the board by Ada"));
    for (version, source) in [(1, r#""E""#), (2, r#""W""#)] {
        home.write("pilot.rhai", source);
        assert!(hand_in("pilot.rhai").out.contains(&format!("version {version} of the pilot")));
    }

    let mut student = home.terminal(&format!("escape-client {address}"));
    student.sees("Lobby");
    let listed = server.op(r#"{"op":"status"}"#)["workshop"]["hand_ins"].take();
    let board = listed.as_array().unwrap().iter().find(|it| it["kind"] == "board").unwrap();
    server.op(&serde_json::json!({ "op": "try", "board": board["path"] }).to_string());
    assert!(!student.sees("a student's board").screen().contains("Ada_"));

    server.op(r#"{"op":"code"}"#);
    let status = server.op(r#"{"op":"status"}"#);
    let newcomer = |name: &str, rest: &str| {
        home.run(&format!("escape hand-in {address} lane.txt --name {name}{rest}"))
    };
    let with_code = format!(" --code {}", status["code"].as_str().unwrap());
    assert!(newcomer("Ben", "").err.contains("join code"));
    assert_eq!(newcomer("Ben", &with_code).code, 0);
    server.op(r#"{"op":"lock"}"#);
    assert!(newcomer("Cy", &with_code).err.contains("locked"));
    assert_eq!(hand_in("lane.txt").code, 0, "she is in the lesson already");

    let hand_ins = status["workshop"]["hand_ins"].as_array().unwrap();
    let pilot = hand_ins.iter().find(|hand_in| hand_in["kind"] == "pilot").unwrap();
    assert_eq!(std::fs::read_to_string(pilot["path"].as_str().unwrap()).unwrap(), r#""W""#);
    server.op(r#"{"op":"reset"}"#);
    let workshop = &server.op(r#"{"op":"status"}"#)["workshop"];
    assert_eq!(*workshop, serde_json::json!({"open": false, "pilots": null, "hand_ins": []}));
}
