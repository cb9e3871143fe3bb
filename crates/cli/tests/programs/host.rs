//! `escape host` on a teacher's laptop: its page's door, its browser, and keeping awake.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;

use crate::harness::{Home, TIMEOUT, Terminal, program};

const HOST: &str = "escape host --bind 127.0.0.1 --port 0 --data class";
const STATUS: &str = r#"{"ask":"status"}"#;

/// The teacher's page, as its key file gives it.
struct Door {
    address: String,
    key: String,
    file: PathBuf,
}

impl Door {
    fn of(home: &Home) -> Self {
        let files = home.path().join("class").read_dir().unwrap().map(|it| it.unwrap().path());
        let is_it =
            |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with("teacher-");
        let file = files.into_iter().find(is_it).unwrap();
        let json: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let url = json["url"].as_str().unwrap().strip_prefix("http://").unwrap();
        let (address, key) = url.split_once("/#key=").unwrap();
        Self { address: address.into(), key: key.into(), file }
    }

    /// The headers with which the page itself asks.
    fn headers(&self) -> String {
        let Self { address, key, .. } = self;
        format!("Host: {address}\r\nOrigin: http://{address}\r\nAuthorization: Bearer {key}\r\n")
    }

    fn ask(&self, body: &str) -> String {
        request(&self.address, "POST /api", &self.headers(), body)
    }
}

fn request(address: &str, line: &str, headers: &str, body: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    let head = format!("{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
    socket.write_all((head + body).as_bytes()).unwrap();
    let mut answer = Vec::new();
    let _ = socket.read_to_end(&mut answer);
    String::from_utf8(answer).unwrap()
}

fn eventually(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < TIMEOUT);
        std::thread::yield_now();
    }
}

/// With `script` in place of the program called `name`, and `variable` set.
fn host_with(home: &Home, name: &str, script: &str, variable: &str) -> Terminal {
    home.write(name, &format!("#!/bin/sh\n{script}\n"));
    let runnable = PermissionsExt::from_mode(0o700);
    std::fs::set_permissions(home.path().join(name), runnable).unwrap();
    let path = format!("PATH={}:/usr/bin:/bin", home.path().display());
    let host = HOST.replacen("escape", program("escape").to_str().unwrap(), 1);
    home.terminal(&format!("env -u SSH_CONNECTION {path} {variable} {host}"))
}

#[test]
fn the_page_answers_only_its_own_address_and_key_and_no_proxy() {
    let home = Home::new();
    let mut host = home.terminal(HOST);
    let screen = host.sees("Projector:").screen();
    let door = Door::of(&home);
    assert!(door.address.starts_with("127.0.0.1:") && !screen.contains(&door.key));
    assert_eq!(door.file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(door.ask(STATUS).contains(r#""is_begun":false"#));

    let own = door.headers();
    for (headers, status) in [
        (own.replace(&door.key, "GUESS"), 401),
        (own.replace("Authorization", "Cookie"), 401),
        (own.replace("127.0.0.1", "rebound.example"), 403),
        (own.replace("Origin: http://127.0.0.1:", "Origin: http://127.0.0.1:1"), 403),
        (own.replace(&format!("http://{}", door.address), "null"), 403),
        (format!("{own}X-Forwarded-For: 192.0.2.1\r\n"), 403),
        (format!("{own}Via: 1.1 proxy\r\n"), 403),
    ] {
        let answer = request(&door.address, "POST /api", &headers, STATUS);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{headers}{answer}");
    }
    for body in ["", "[]", r#"{"ask":"change","op":{"op":"undo"},"is_sure":true}"#] {
        assert!(door.ask(body).starts_with("HTTP/1.1 422"), "{body}");
    }

    let pages = screen.split_whitespace().find_map(|word| word.strip_prefix("http://")).unwrap();
    for line in ["POST /api", "GET /teacher/main.js", "GET /teacher/index.html"] {
        let answer = request(pages, line, &own.replace(&door.address, pages), "");
        assert!(answer.starts_with("HTTP/1.1 40"), "{line}: {answer}");
    }

    door.ask(r#"{"ask":"control","op":{"op":"quit"},"is_sure":true}"#);
    assert_eq!(host.exits(), 0);
    assert!(!door.file.exists());
}

#[test]
fn the_browser_is_given_a_private_file_and_never_the_key_and_the_console_opens_it_again() {
    let home = Home::new();
    let script = r#"echo "$@" $(stat -c %a "$1") $(cat "$1") >> opened"#;
    let mut host = host_with(&home, "browser", script, "BROWSER=browser");
    let opened = || std::fs::read_to_string(home.path().join("opened")).unwrap_or_default();
    host.sees("press m and then Enter").press("m").sees("Open the teacher's page").press("\r");
    eventually(|| opened().lines().count() == 2);
    let key = Door::of(&home).key;
    let opened = opened();
    let (argument, rest) = opened.split_once(' ').unwrap();
    assert!(
        !argument.contains(&key) && rest.starts_with("600 ") && rest.contains(&key),
        "{opened}"
    );

    host.press("mlink\r").sees(&key).press("\r").sees("m menu");
    assert_eq!(host.press("mquit\r").sees("Stop the server?").press("\x1b[B\r").exits(), 0);
    assert!(!PathBuf::from(argument).exists());
}

#[test]
fn with_no_display_it_says_so_and_shows_the_console() {
    let home = Home::new();
    let unset = "BROWSER= DISPLAY= WAYLAND_DISPLAY= WSL_DISTRO_NAME=";
    let mut host = host_with(&home, "xdg-open", "touch opened", unset);
    host.sees("no browser could be opened here").press("h").sees("HOLD");
    assert!(!home.path().join("opened").exists());
}

#[test]
fn the_computer_is_kept_awake_while_a_lesson_is_on_and_the_teacher_is_told_if_it_is_not() {
    let home = Home::new();
    let script = r#"test -e broken || { echo $$ "$@" > new; mv new inhibitor; exec cat; }"#;
    let mut host = host_with(&home, "systemd-inhibit", script, "LANG=C");
    host.sees("Projector:");
    let (door, inhibitor) = (Door::of(&home), home.path().join("inhibitor"));
    let control =
        |op| door.ask(&format!(r#"{{"ask":"control","op":{{"op":"{op}"}},"is_sure":true}}"#));
    assert!(!inhibitor.exists());

    control("begin");
    eventually(|| inhibitor.exists());
    let said = std::fs::read_to_string(&inhibitor).unwrap();
    assert!(
        said.contains("--what=idle:sleep") && !door.ask(STATUS).contains("kept awake"),
        "{said}"
    );
    control("reset");
    let process = PathBuf::from("/proc").join(said.split(' ').next().unwrap());
    eventually(|| !process.exists());

    home.write("broken", "");
    control("begin");
    eventually(|| door.ask(STATUS).contains("could not be kept awake"));
}

#[test]
fn a_port_that_was_asked_for_is_never_changed() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let ran = Home::new().run(&format!("escape host --bind 127.0.0.1 --port {port}"));
    assert!(
        ran.code == 1 && ran.err.contains(&format!("port {port} is already in use")),
        "{}",
        ran.err
    );
}
