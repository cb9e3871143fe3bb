//! The server hands out the clients that lie beside it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::directions::get;
use crate::harness::{Home, Served, program};

const WINDOWS: &str = "/clients/windows-x86_64/escape-client.exe";

/// A folder as an archive unpacks it.
struct Archive(TempDir);

impl Archive {
    fn of(programs: &[&str]) -> Self {
        // On the programs' own disk, so that they can be linked.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for name in programs {
            std::fs::hard_link(program(name), folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn add(&self, path: &str, bytes: &[u8]) {
        let file = self.0.path().join(path.trim_start_matches('/'));
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }

    /// Also gives the pages' `HOST:PORT`.
    fn serve(&self, home: &Home) -> (Served, String) {
        let mut command = Command::new(self.0.path().join("escape-server"));
        let flags =
            "--bind 127.0.0.1 --port 0 --web-port 0 --control --board lane.txt --data class";
        command.args(flags.split(' ')).current_dir(home.path());
        let server = Served::start(command);
        let pages = server.ways_in[1].replace("http://", "");
        (server, pages)
    }
}

fn status_and_body(answer: &[u8]) -> (&str, &[u8]) {
    let end = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
    (str::from_utf8(&answer[9..12]).unwrap(), &answer[end + 4..])
}

fn offers(pages: &str) -> Vec<Value> {
    serde_json::from_slice(status_and_body(&get(pages, pages, "/clients")).1).unwrap()
}

#[test]
fn only_the_clients_are_served() {
    let home = Home::new();
    let archive = Archive::of(&["escape-server"]);
    assert_eq!(offers(&archive.serve(&home).1), [Value::Null; 0]);

    archive.add(WINDOWS, b"MZ");
    let others =
        ["/clients/notes.txt", "/clients/windows-x86_64/a.exe", "/clients/b/escape-client"];
    for path in others.iter() {
        archive.add(path, b"not for students");
    }
    let (_server, pages) = archive.serve(&home);
    assert_eq!(offers(&pages).len(), 1);
    assert_eq!(status_and_body(&get(&pages, &pages, WINDOWS)), ("200", &b"MZ"[..]));
    let beyond = ["/escape-server", "/clients/../escape-server", "/clients/%2e%2e/escape-server"];
    for path in others.iter().chain(&beyond).chain(&["/clients/windows-x86_64/"]) {
        assert_eq!(status_and_body(&get(&pages, &pages, path)).0, "404", "{path}");
    }

    std::fs::remove_dir_all(archive.0.path().join("clients")).unwrap();
    assert_eq!(status_and_body(&get(&pages, &pages, WINDOWS)).0, "404");
}

#[test]
fn thirty_fetch_at_once_and_outlast_a_newcomers_time_while_a_race_is_run() {
    let home = Home::new();
    let archive = Archive::of(&["escape-server"]);
    // More than a socket's buffers hold, so that every download has to wait for its reader.
    let client: Vec<u8> = (0..3_000_000_u32).flat_map(u32::to_le_bytes).collect();
    archive.add(WINDOWS, &client);
    let (server, pages) = archive.serve(&home);
    let begin = |_| {
        let mut socket = TcpStream::connect(&pages).unwrap();
        write!(socket, "GET {WINDOWS} HTTP/1.1\r\nHost: {pages}\r\n\r\n").unwrap();
        socket.peek(&mut [0]).unwrap();
        socket
    };
    let downloads: Vec<_> = (0..30).map(begin).collect();
    let mut silent = TcpStream::connect(&pages).unwrap();

    let mut ada = home.terminal(&format!("escape-client {} --name Ada", server.address));
    ada.sees("start now").press("\r").sees("Get ready").press("d").sees("Ada wins the race!");
    assert_eq!(silent.read(&mut [0]).unwrap(), 0, "a newcomer's time is up");
    for mut download in downloads {
        let mut answer = Vec::new();
        download.read_to_end(&mut answer).unwrap();
        assert!(status_and_body(&answer) == ("200", &client[..]));
    }
}

#[test]
#[ignore = "needs curl"]
fn the_line_on_the_page_fetches_the_servers_own_client_and_joins() {
    let home = Home::new();
    let archive = Archive::of(&["escape-server", "escape-client"]);
    let (_server, pages) = archive.serve(&home);
    let offer = &offers(&pages)[0];
    for line in ["line", "line_once_saved"] {
        home.write("pasted.sh", offer[line].as_str().unwrap());
        home.terminal("sh pasted.sh").sees("Lobby").press("yy").exits();
        assert_eq!(home.run("chmod a-x escape-client").code, 0, "as a browser would save it");
    }
}
