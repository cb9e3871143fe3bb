//! Whoever comes to the wrong port is told the right one.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::harness::{Home, Served, TIMEOUT};

const DOORS: &str = "--board lane.txt --ssh-port 0 --web-port 0";

fn ssh_address(server: &Served) -> String {
    format!("127.0.0.1:{}", server.ways_in[1].split(' ').nth(2).unwrap())
}

/// The whole answer, with its headers.
pub(crate) fn get(address: &str, host: &str, path: &str) -> Vec<u8> {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket.write_all(format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes()).unwrap();
    let mut answer = Vec::new();
    socket.read_to_end(&mut answer).unwrap();
    answer
}

fn get_text(address: &str, host: &str, path: &str) -> String {
    String::from_utf8(get(address, host, path)).unwrap()
}

#[test]
fn every_command_that_dials_is_told_the_games_address() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    let server = home.serve(DOORS);
    let page = &server.ways_in[2];
    let wrong = [
        page.clone(),
        format!("{page}/?room=blue"),
        page.replace("http://", ""),
        page.replace("http://", "https://"),
        server.ways_in[3].clone(),
        ssh_address(&server),
    ];
    let commands = [
        "escape-client {}",
        "escape doctor {}",
        "escape bot join {} --pilot east.rhai",
        "escape load {} --players 2",
        "escape hand-in {} lane.txt",
    ];
    for line in commands.iter().flat_map(|line| wrong.iter().map(|it| line.replace("{}", it))) {
        let ran = home.run(&line);
        let advice = format!("Use {} instead.", server.address);
        assert!(ran.code == 1 && ran.err.contains(&advice), "{line}: {}", ran.err);
    }
    assert_eq!(home.run(&format!("escape doctor http://{}/", server.address)).code, 0);
}

#[test]
fn a_browser_is_sent_on_by_the_name_that_brought_it_or_told_that_there_are_no_pages() {
    let home = Home::new();
    let server = home.serve(DOORS);
    let page = server.ways_in[2].replace("127.0.0.1", "lab-3");
    for address in [server.address.clone(), ssh_address(&server)] {
        let answer = get_text(&address, "lab-3:7000", "/?room=blue");
        assert!(answer.starts_with("HTTP/1.1 307"), "{answer}");
        assert!(answer.contains(&format!("Location: {page}/?room=blue\r\n")), "{answer}");
    }

    let plain = home.serve("--board lane.txt");
    let answer = get_text(&plain.address, &plain.address, "/");
    assert!(answer.starts_with("HTTP/1.1 404") && answer.contains(&plain.ways_in[0]), "{answer}");
}

#[test]
fn a_client_that_waits_to_be_greeted_still_is() {
    let home = Home::new();
    let server = home.serve(DOORS);
    for (address, greeting) in
        [(server.address.clone(), "ESCAPE "), (ssh_address(&server), "SSH-2.0-")]
    {
        let mut socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut heard = vec![0; greeting.len()];
        socket.read_exact(&mut heard).unwrap();
        assert_eq!(heard, greeting.as_bytes());
    }
}

#[test]
fn the_teachers_pick_changes_every_way_in_but_a_public_url() {
    let home = Home::new();
    let mut command = home.command(&format!("escape-server --bind 127.0.0.1 --port 0 {DOORS}"));
    command.arg("--control").env("ESCAPE_PUBLIC_URL", "https://Play.Example/");
    let mut server = Served::start(command);
    assert_eq!(server.op(r#"{"op":"address","host":"lab:80"}"#)["event"], "error");
    assert_eq!(server.op(r#"{"op":"address","host":"lab-3"}"#)["event"], "ok");
    let expected: Vec<_> =
        server.ways_in.iter().map(|it| it.replace("127.0.0.1", "lab-3")).collect();
    assert_eq!(server.op(r#"{"op":"status"}"#)["ways_in"], serde_json::json!(expected));
    assert_eq!(expected[2], "https://play.example");
    assert!(expected[3].starts_with("https://play.example/"));
}

#[test]
fn a_public_url_is_checked_and_goes_on_the_slips() {
    let home = Home::new();
    let refusal =
        |flags: &str| home.run(&format!("escape-server --bind 127.0.0.1 --port 0 {flags}"));
    assert!(refusal("--public-url https://a.example").err.contains("needs --web-port"));
    assert!(refusal("--public-url https://a.example/escape").err.contains("under a path"));
    for host in ["https://a.example", "lab:7000", "a%b"] {
        assert!(refusal(&format!("--public-host {host}")).err.contains("with no port"), "{host}");
    }
    assert_eq!(refusal("--trusted-proxy nginx").code, 2);

    let mut unset = home.command("escape-server --bind 127.0.0.1 --port 0 --control");
    unset.env("ESCAPE_PUBLIC_URL", "").env("ESCAPE_TRUSTED_PROXY", "");
    assert_eq!(Served::start(unset).ways_in.len(), 1);

    home.write("class.txt", "Ada Quill\n");
    assert_eq!(home.run("escape roster import period3 class.txt").code, 0);
    let slips = home.run("escape roster codes period3 --slips --public-url https://a.example").out;
    assert!(slips.contains("to join at <b>https://a.example</b>, and"), "{slips}");
}
