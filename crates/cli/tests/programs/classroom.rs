//! A server, clients and the console.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use escape_protocol::{Join, Name, ToServer, encode};
use rustix::process::Signal;

use crate::harness::{Home, signal};

#[test]
fn two_clients_race_to_the_results_and_hear_of_the_shutdown() {
    let home = Home::new();
    let mut server = home.serve("--board lane.txt --tick-ms 20");
    let mut ada = home.terminal(&format!("escape-client {} --name Ada", server.address));
    ada.sees("Press Enter to start now");
    let mut guest = home.terminal(&format!("escape-client {}", server.address));
    guest.sees("Ada").press("\r").sees("Starting in");
    ada.sees("ready").press("\r").sees("Get ready").press("D");
    guest.sees("Get ready").resize(110, 30).sees("Standings");
    ada.sees("You escaped! Score 494");
    guest.press("\x1b[C").sees("Ada wins the race!").sees("2. P guest");
    ada.sees("494    100");
    assert_eq!(server.event(|event| event["event"] == "end")["players"][0]["finished"], 6);

    signal(ada.pid(), Signal::TERM);
    assert_eq!(ada.exits(), 0);
    signal(server.process.0.id(), Signal::TERM);
    assert_eq!(
        guest.sees("The server was shut down").sees("Reconnecting").press("\x03").exits(),
        0
    );
    assert!(server.process.0.wait().unwrap().success());
}

#[test]
fn a_restarted_client_gets_its_seat_back_and_one_login_can_be_two_players() {
    let home = Home::new();
    let mut server = home.serve("--board lane.txt --tick-ms 5");
    let join = format!("escape-client {}", server.address);
    let mut first = home.terminal(&join);
    first.sees("start now").press("\r").sees("Get ready").press("d").sees("guest wins the race!");
    let mut second = home.terminal(&join);
    second.sees("P guest2");
    signal(first.pid(), Signal::KILL);
    second.sees("away");
    home.terminal(&join).sees("In this race you came 1st of 1 with 100 points").press("yy").exits();
    server.status(|status| status["rooms"][0]["players"].as_array().unwrap().len() == 1);

    let port = server.address.rsplit(':').next().unwrap().to_owned();
    drop(server);
    second.sees("Reconnecting");
    let _restarted = home.serve(&format!("--port {port}"));
    assert_eq!(second.sees("Lobby").press("\x03").exits(), 0);
}

#[test]
fn each_failure_to_connect_has_its_own_words() {
    let home = Home::new();
    let server = home.serve("--max-players 1");
    let mut only = home.terminal(&format!("escape-client {}", server.address));
    only.sees("Lobby");
    let answering = |words: &'static str| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        std::thread::spawn(move || {
            let answer = |mut socket: std::net::TcpStream| {
                std::io::Write::write_all(&mut socket, words.as_bytes()).map(|()| socket)
            };
            for socket in listener.incoming().take(4).flatten() {
                std::mem::forget(answer(socket));
            }
        });
        address
    };
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (address, words) in [
        (closed, "refused the connection"),
        (answering("HTTP/1.1 400 Bad Request\r\n"), "not an Escape server"),
        (answering("ESCAPE 007\r\n"), "another release of Escape!, with protocol version 7"),
    ] {
        for ran in ["escape-client", "escape doctor"]
            .map(|program| home.run(&format!("{program} {address}")))
        {
            assert!(ran.code == 1 && ran.err.contains(words), "{}", ran.err);
        }
    }
    assert!(home.run(&format!("escape-client {}", server.address)).err.contains("room is full"));
    assert!(
        home.run(&format!("escape doctor {}", server.address))
            .out
            .contains("good enough to race on: delay")
    );
    assert_eq!(home.run("escape-client localhost --name fifteen-letters").code, 2);
    let taken = home.run(&format!(
        "escape-server --bind 127.0.0.1 --port {}",
        server.address.rsplit(':').next().unwrap()
    ));
    assert!(taken.code == 1 && taken.err.contains("AirPlay"), "{}", taken.err);
}

#[test]
fn the_console_needs_the_key_and_runs_the_class() {
    let home = Home::new();
    let server = home.serve("--board lane.txt --data class");
    let port = server.address.rsplit(':').next().unwrap();
    let key = home.path().join(format!("class/console-{port}.key"));
    assert_eq!(key.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    std::fs::create_dir(home.path().join("forged")).unwrap();
    home.write(
        &format!("forged/console-{port}.key"),
        &std::fs::read_to_string(key).unwrap().replace(r#""key":""#, r#""key":"A"#),
    );
    assert!(home.run("escape console --data forged").err.contains("not this server's console key"));

    let mut console = home.terminal("escape console --data class");
    let code = console
        .sees("Nobody has joined")
        .press("h")
        .sees("HOLD")
        .press("mjoin\r")
        .sees("HOLD  code ")
        .sees("The join code is")
        .screen();
    let code = code.lines().next().unwrap().rsplit(' ').next().unwrap().to_lowercase();
    let mut ada = home.terminal(&format!("escape-client {} --name rude", server.address));
    ada.sees("needs its join code").press(&format!("{code}\r")).sees("Wait here");
    console
        .sees("rude")
        .press("mjoin\r")
        .sees("No join code")
        .press("\t\rrename\r")
        .sees("A new name")
        .press("Ada\r")
        .sees("rude is now Ada")
        .sees("Ada: 0 points");
    let screen = console.sees("Link: delay").screen().replace(port, "PORT");
    let delay = screen.lines().find(|line| line.contains("Link: delay")).unwrap();
    insta::assert_snapshot!("console", screen.replace(delay, ""));
    console.press("f").sees("Freeze every").press("Lids down\r").sees("FROZEN");
    ada.sees("Lids down");
    console.press("\x1b[200~x\x1b[201~").sees("nothing was done");
    console
        .press("f")
        .sees("Play resumes")
        .press("s")
        .sees("[main] countdown")
        .press("w")
        .sees("Watching")
        .sees("X#");
    console
        .press("\x1b")
        .sees("m menu")
        .press("\rremove\r")
        .sees("Remove Ada?")
        .press("\x1b[B\r")
        .sees("removed");
    assert_eq!(ada.sees("removed you").exits(), 1);
    assert_eq!(console.press("mquit\r").exits(), 0);
}

#[test]
fn a_pilot_joins_a_live_room_as_a_bot_and_finishes() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    let mut server = home.serve("--board lane.txt --tick-ms 20 --trace live.jsonl");
    home.terminal(&format!("escape bot join {} --pilot east.rhai", server.address))
        .sees("place 1, score 494");
    let status = server.status(|status| status["rooms"][0]["phase"] == "results");
    assert_eq!(
        (&status["rooms"][0]["players"][0]["kind"], &status["rooms"][0]["players"][0]["total"]),
        (&"bot".into(), &494.into())
    );
    assert_eq!(server.op("{oops")["event"], "error");
    assert_eq!(server.op(r#"{"op":"quit"}"#)["event"], "ok");
    assert!(server.process.0.wait().unwrap().success());
    assert_eq!(home.run("escape verify live.jsonl").out, "ok: 1 whole game, 6 rounds\n");
}

#[test]
fn unread_logs_and_events_and_a_shortage_of_descriptors_stop_no_round() {
    let home = Home::new();
    let server = crate::harness::program("escape-server").display().to_string();
    let line = format!(
        "ulimit+-n+128;exec+{server}+--bind+127.0.0.1+--port+0+--control+--mode+endless+--tick-ms+20"
    );
    let server = crate::harness::Served::start(home.command(&format!("sh -c {line}")));
    let mut first = home.terminal(&format!("escape-client {}", server.address));
    first.sees("Get ready");
    let _silent: Vec<_> =
        (0..200).map(|_| std::net::TcpStream::connect(&server.address).unwrap()).collect();
    // Enough lines to fill the log's pipe.
    let join = ToServer::Join(Join::new(Name::fitted("passer-by")));
    let greeting = escape_protocol::greeting();
    let visit = [greeting.as_bytes(), &encode(&join), &encode(&ToServer::Leave)].concat();
    for _ in 0..1500 {
        let mut socket = std::net::TcpStream::connect(&server.address).unwrap();
        std::io::Write::write_all(&mut socket, &visit).unwrap();
        socket.shutdown(std::net::Shutdown::Write).unwrap();
        let _ = std::io::copy(&mut socket, &mut std::io::sink());
    }
    let load = home.run(&format!("escape load {} --players 30 --seconds 1 --json", server.address));
    assert!(load.code == 0 && load.json()[0]["rounds"].as_u64() > Some(300), "{}", load.err);
    assert!(load.json()[0]["link"]["turns"].as_u64() > Some(30), "{}", load.out);
    assert!(!first.screen().contains("Reconnecting"));
}

/// No input makes the programs panic, so this test runs itself in a terminal and panics there.
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if std::env::var_os("IN_A_TERMINAL").is_some() {
        let _ = escape_client::block_on(async {
            let _terminal = escape_client::open_terminal()?;
            panic!("on purpose")
        });
    }
    let this = std::env::current_exe().unwrap().display().to_string().replace(' ', "+");
    let home = Home::new();
    let mut terminal = home.terminal(&format!(
        "env IN_A_TERMINAL=1 RUST_BACKTRACE=0 {this} --nocapture a_panic_restores_the_terminal"
    ));
    assert_eq!(terminal.exits(), 101);
    terminal.sees("on purpose");
}

#[test]
fn the_bare_server_keeps_the_address_and_the_result_in_sight_and_no_rude_name() {
    let home = Home::new();
    let mut server = home.terminal(
        "escape-server --bind 127.0.0.1 --port 0 --data class --board lane.txt --tick-ms 20",
    );
    let screen = server.sees("0 in.").screen();
    let address = screen.split_whitespace().find(|word| word.starts_with("127.0.0.1:")).unwrap();
    let mut rude =
        home.terminal(&format!("escape-client {address} --name sh1thead --room sh1thead"));
    rude.sees("ask your teacher to allow it")
        .sees("start now")
        .press("\r")
        .sees("Get ready")
        .press("d");
    let screens =
        server.sees("Last race: Race 1: lane. 1st ").sees("The filter replaced 1 name").screen()
            + rude.sees("wins the race!").screen().as_str();
    assert!(screens.contains(address) && !screens.contains("thead"), "{screens}");
}
