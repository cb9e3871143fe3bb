//! The Windows programs, under Wine. Its console garbles the drawing, so these go by results.
//! `.ci/run windows` builds the programs, starts Wine and runs these.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Instant;
use std::{env, fs};

use rustix::process::Signal;
use serde_json::Value;
use socket2::SockRef;

use crate::harness::{Home, Owned, Served, TIMEOUT, Terminal, signal};

/// A home with the Windows programs in it, and a bot in a folder with a space in its name.
fn windows_home() -> Home {
    let given = |name| PathBuf::from(env::var_os(name).expect("run `.ci/run windows`"));
    let home = Home::new();
    for program in ["escape.exe", "escape-client.exe", "escape-server.exe"] {
        symlink(given("ESCAPE_WINDOWS").join(program), home.path().join(program)).unwrap();
    }
    fs::create_dir(home.path().join("my bot")).unwrap();
    fs::copy(given("ESCAPE_CLINGING_BOT"), home.path().join("my bot/bot.exe")).unwrap();
    home
}

/// With no terminal on any of its streams, it has no console to ask about sizes or colours.
fn serve(home: &Home, flags: &str) -> Served {
    let usual = "--bind 127.0.0.1 --control --data class --board lane.txt --tick-ms 30";
    Served::start(home.command(&format!("wine ./escape-server.exe {usual} {flags}")))
}

fn ada_in(status: &Value) -> &Value {
    &status["rooms"][0]["players"][0]
}

/// Gives her terminal and her score.
fn ada_races(home: &Home, server: &mut Served) -> (Terminal, i64) {
    let join = format!("wine ./escape-client.exe {} --name Ada --data ada", server.address);
    let mut ada = home.terminal(&join);
    server.status(|status| ada_in(status)["name"] == "Ada");
    server.op(r#"{"op":"start"}"#);
    let end = loop {
        let event = server.event(|_| true);
        if event["event"] == "end" {
            break event;
        }
        ada.press("d");
    };
    assert!(end["players"][0]["finished"].is_u64(), "{end}");
    (ada, end["players"][0]["score"].as_i64().unwrap())
}

#[test]
#[ignore = "needs Wine"]
fn a_race_is_won_and_stored() {
    let home = windows_home();
    let mut server = serve(&home, "--port 0");
    let (_ada, score) = ada_races(&home, &mut server);
    server.op(r#"{"op":"quit"}"#);
    assert!(server.process.0.wait().unwrap().success());

    let results = home.run("wine ./escape.exe results --data class --csv");
    let is_hers = |row: &str| row.contains("Ada") && row.contains(&format!(",{score}"));
    assert!(results.out.lines().any(is_hers), "{score} in {}{}", results.out, results.err);
}

/// Wine lets go of a port a moment after its process has gone.
fn wait_until_free(address: &str) {
    let began = Instant::now();
    while let Err(error) = TcpListener::bind(address) {
        assert!(began.elapsed() < TIMEOUT, "{error}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_restart_resumes_the_class_after_ctrl_c_and_after_a_kill() {
    let home = windows_home();
    let mut server = serve(&home, "--port 0");
    let same_port = format!("--port {}", server.address.rsplit(':').next().unwrap());
    let (_ada, score) = ada_races(&home, &mut server);
    server.op(r#"{"op":"hold"}"#);
    let is_back = |status: &Value| {
        ada_in(status)["total"] == score && ada_in(status)["trouble"] != "disconnected"
    };
    server.status(is_back);

    // Wine turns SIGINT into the console's Ctrl-C event.
    for (ending, is_orderly) in [(Signal::INT, true), (Signal::KILL, false)] {
        signal(server.process.0.id(), ending);
        assert_eq!(server.process.0.wait().unwrap().success(), is_orderly);
        wait_until_free(&server.address);
        server = serve(&home, &same_port);
        server.status(is_back);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_pilot_is_held_to_its_limits() {
    let home = windows_home();
    let play = |source| {
        home.write("p.rhai", source);
        let ran = home.run("wine ./escape.exe run --board lane.txt --json --pilot p.rhai");
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.json().remove(0)["players"][0].take()
    };
    assert_eq!(play(r#""E""#)["finished"], 6);
    // Left alone, it would stop at 256 MiB and play on.
    let hoarder = r#"let k = "k"; for i in 0..20 { k += k; }
                     if memory.is_empty() { for i in 0..256 { memory[k + i] = 1; } } "E""#;
    for (source, limit) in [
        (hoarder, "memory limit"),
        ("let a = []; a.pad(999999, 0); loop { a.contains(1); }", "1s in one round"),
        ("loop {}", "in one round"),
    ] {
        let error = play(source)["error"].to_string();
        assert!(error.contains(limit), "{source}: {error}");
    }
}

/// Where the clinging bot and its grandchild show that they are alive.
struct Lifelines(TcpListener);

impl Lifelines {
    fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    /// As `escape bot new` would print it.
    fn bot_flags(&self) -> String {
        format!("--no-timeouts --bot 'my+bot/bot'+{}", self.0.local_addr().unwrap())
    }

    fn both(&self) -> [TcpStream; 2] {
        // This bounds `accept` too, and the connections inherit it.
        SockRef::from(&self.0).set_read_timeout(Some(TIMEOUT)).unwrap();
        [(); 2].map(|()| self.0.accept().unwrap().0)
    }
}

#[track_caller]
fn assert_ends(mut lifeline: TcpStream) {
    let read = lifeline.read(&mut [0]).map_err(|error| error.kind());
    assert!(matches!(read, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{read:?}");
}

#[test]
#[ignore = "needs Wine"]
fn a_bot_and_all_that_it_started_end_with_its_match() {
    let home = windows_home();
    let lifelines = Lifelines::new();
    let mut server = serve(&home, "--port 0");
    server.op(r#"{"op":"hold"}"#);
    let join = format!("bot join {} --name Ada {}", server.address, lifelines.bot_flags());
    let mut command = home.command(&format!("wine ./escape.exe {join}"));
    let mut escape = Owned(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    server.status(|status| ada_in(status)["name"] == "Ada");
    server.op(r#"{"op":"start"}"#);
    let both = lifelines.both();
    let end = server.event(|event| event["event"] == "end");
    assert!(end["players"][0]["finished"].is_u64(), "{end}");

    for process in both {
        assert_ends(process);
    }
    assert!(escape.0.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "needs Wine"]
fn a_bot_and_all_that_it_started_end_when_escape_is_killed() {
    let home = windows_home();
    let lifelines = Lifelines::new();
    // The bot goes east for ever, away from this X.
    home.write("west.txt", "3 x 10 0\n##########\n#X      Y#\n##########\n");
    let flags = "--board west.txt --max-rounds 100000";
    let run = format!("wine ./escape.exe run {flags} {}", lifelines.bot_flags());
    let mut escape = Owned(home.command(&run).spawn().unwrap());
    let both = lifelines.both();
    assert!(escape.0.try_wait().unwrap().is_none());
    drop(escape);
    for process in both {
        assert_ends(process);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_seed_gives_the_same_trace_as_on_linux() {
    let home = windows_home();
    home.write("wary.rhai", include_str!("../../../arena/pilots/wary.rhai"));
    for game in ["--script cup --games 2 --pilot wary.rhai", "--board maze --mode timed --fog 6"] {
        let run = format!("run --seed 7 --bots 3 --max-rounds 80 {game} --trace");
        let [windows, linux] = ["wine ./escape.exe", "escape"].map(|escape| {
            let ran = home.run(&format!("{escape} {run} trace.jsonl"));
            assert_eq!(ran.code, 0, "{}", ran.err);
            fs::read_to_string(home.path().join("trace.jsonl")).unwrap()
        });
        assert!(linux.lines().count() > 80);
        assert!(windows == linux, "the traces of `{run}` differ");
    }
}

#[test]
#[ignore = "needs Wine and OpenSSH"]
fn a_server_with_no_console_draws_for_ssh() {
    let home = windows_home();
    let server = serve(&home, "--port 0 --ssh-port 0");
    let port = server.ways_in[1].split(' ').nth(2).unwrap();
    let options = "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known";
    let mut ada = home.terminal(&format!("ssh {options} -p {port} ada@127.0.0.1"));
    ada.sees("Lobby").press("\r").sees("Get ready").press("\x1b[C").sees("ada wins the race!");
}

#[test]
#[ignore = "needs Wine"]
fn an_error_waits_in_a_window_of_its_own_and_not_in_a_shell() {
    let home = windows_home();
    let failing = "escape-client.exe --preset missing.json";
    let mut clicked = home.terminal(&format!("wine ./{failing}"));
    assert_eq!(clicked.sees("missing.json").sees("Press Enter").press("\r").exits(), 1);

    home.write("typed.bat", &format!("{failing}\r\n"));
    let mut typed = home.terminal("wine cmd /c typed.bat");
    typed.sees("error: missing.json").exits();
    assert!(!typed.screen().contains("Press Enter"));
}

#[test]
#[ignore = "needs Wine"]
fn a_wildcard_finds_files_although_the_shell_leaves_it_alone() {
    let ran = windows_home().run("wine ./escape.exe check *.txt");
    assert!(ran.code == 0 && ran.out.contains("lane.txt"), "{}{}", ran.out, ran.err);
}
