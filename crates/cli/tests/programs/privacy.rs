//! What someone who listens, a stranger, and the next user of a login can learn of a class.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::harness::{Home, Page};

const ROSTER: &str = "id,name\nID-70042,Adaeze Quillon\nID-70043,Samira Okoro\n";
const NAMES: [&str; 4] = ["Adaeze", "Quillon", "Samira", "Okoro"];
pub(crate) const LESSON: &str = "--roster p3 --board lane.txt --tick-ms 20 --max-rounds 30 --workshop \
                      --web-port 0";

/// Gives the two codes as well.
pub(crate) fn with_roster() -> (Home, [String; 2]) {
    let home = Home::new();
    home.write("class.csv", ROSTER);
    home.write("pilot.rhai", r#""E""#);
    assert_eq!(home.run("escape roster import p3 class.csv").code, 0);
    let csv = home.run("escape roster codes p3 --csv").out;
    let code = |row: usize| csv.lines().nth(row).unwrap().split(',').nth(2).unwrap().to_owned();
    (home, [code(1), code(2)])
}

/// Those of `secrets` that are in `bytes`, in any letter case.
fn found<'a>(bytes: &[u8], secrets: &[&'a str]) -> Vec<&'a str> {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    secrets.iter().copied().filter(|secret| text.contains(&secret.to_lowercase())).collect()
}

pub(crate) fn tree(folder: &Path) -> Vec<PathBuf> {
    let inside = folder.read_dir().into_iter().flatten();
    inside.flat_map(|entry| tree(&entry.unwrap().path())).chain([folder.into()]).collect()
}

/// The names and the contents of all that is in `folder`.
fn searched(folder: &Path) -> Vec<u8> {
    let both = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().to_string_lossy().into_owned();
        [name.into_bytes(), std::fs::read(&path).unwrap_or_default()].concat()
    };
    tree(folder).into_iter().flat_map(both).collect()
}

/// A way to `server` that records every byte. Gives its address.
fn wiretap(server: &str) -> (String, Arc<Mutex<Vec<u8>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let tap = (listener.local_addr().unwrap().to_string(), Arc::<Mutex<Vec<u8>>>::default());
    let (server, recording) = (server.to_owned(), tap.1.clone());
    std::thread::spawn(move || {
        for near in listener.incoming().map(Result::unwrap) {
            let Ok(far) = TcpStream::connect(&server) else { return };
            let copies = (near.try_clone().unwrap(), far.try_clone().unwrap());
            for (mut from, mut to) in [copies, (far, near)] {
                let recording = recording.clone();
                std::thread::spawn(move || {
                    let mut bytes = [0; 4096];
                    while let Ok(read @ 1..) = from.read(&mut bytes) {
                        recording.lock().unwrap().extend(&bytes[..read]);
                        _ = to.write_all(&bytes[..read]);
                    }
                    _ = to.shutdown(Shutdown::Write);
                });
            }
        }
    });
    tap
}

#[test]
fn a_recording_of_a_lesson_holds_no_name_code_or_work() {
    let (home, [ada, sam]) = with_roster();
    let mut server = home.serve(LESSON);
    server.op(r#"{"op":"hold"}"#);
    let (address, recording) = wiretap(&server.address);
    let mut player = home.terminal(&format!("escape-client {address} --name Quillon"));
    player.sees("personal code").press(&format!("{ada}\r")).sees("Adaeze");
    let mut bot = home.terminal(&format!("escape bot join {address} --pilot pilot.rhai"));
    bot.sees("Your personal code").press(&format!("{sam}\r"));
    let mut watcher = home.terminal(&format!("escape-client {address} --watch --code {ada}"));
    watcher.sees("Samira");
    server.op(r#"{"op":"start"}"#);
    player.sees("Results").sees("Samira");
    bot.sees("place 1");
    let mut sender = home.terminal(&format!("escape hand-in {address} lane.txt"));
    sender.sees("Your personal code").press(&format!("{ada}\r")).sees("board by Adaeze");

    let recording = recording.lock().unwrap();
    let secrets = [&NAMES[..], &[&ada, &sam, "#Y      X#", "ESCAPE"]].concat();
    assert_eq!(found(&recording, &secrets), ["ESCAPE"]);
}

#[test]
fn a_stranger_learns_no_name_and_whoever_looks_is_checked_again() {
    let (home, [ada, sam]) = with_roster();
    let server = home.serve(LESSON);
    let mut player = Page::open(&server, "play", json!({ "code": sam }));
    player.hears("seat");
    for flags in ["", " --watch"] {
        let mut stranger = home.terminal(&format!("escape-client {}{flags}", server.address));
        assert_eq!(found(stranger.sees("personal code").screen().as_bytes(), &NAMES), [""; 0]);
    }
    for path in ["play", "projector", "workshop"] {
        for hello in [json!({ "name": "Samira" }), json!({ "token": vec![7; 16], "key": "x" })] {
            assert_eq!(Page::open(&server, path, hello).next()["type"], "refused", "{path}");
        }
    }

    let mut watcher =
        home.terminal(&format!("escape-client {} --watch --code {ada}", server.address));
    watcher.sees("Samira");
    let mut pages =
        ["projector", "workshop"].map(|it| Page::open(&server, it, json!({ "code": ada })));
    assert!(pages[0].hears("class").to_string().contains("Samira"));
    pages[1].hears("welcome");
    home.run("escape roster codes p3 --replace Adaeze");
    assert!(!watcher.sees("personal code").screen().contains("Samira"));
    for page in &mut pages {
        assert_eq!(page.hears("refused")["retry"], false);
    }
    player.say(json!({ "type": "ping" })).hears("pong");
}

#[test]
fn those_who_look_at_an_open_class_are_put_out_when_it_gets_a_code() {
    let home = Home::new();
    let mut server = home.serve("--web-port 0");
    let mut projector = Page::open(&server, "projector", json!({}));
    projector.hears("class");
    let mut watcher = home.terminal(&format!("escape-client {} --watch", server.address));
    watcher.sees("Lobby");
    server.op(r#"{"op":"code"}"#);
    assert_eq!(projector.hears("refused")["ask"], "join_code");
    watcher.sees("join code");
}

#[test]
fn looking_on_is_not_attending() {
    let (home, [ada, sam]) = with_roster();
    let mut server = home.serve(LESSON);
    Page::open(&server, "projector", json!({ "code": sam })).hears("class");
    let mut player = home.terminal(&format!("escape-client {} --code {ada}", server.address));
    player.sees("Lobby").press("\r").sees("Results");
    assert_eq!(server.op(r#"{"op":"status"}"#)["absent"], json!(["Samira Okoro"]));
    let book = home.run("escape results --roster p3 --gradebook --csv").out;
    let attended: Vec<_> = book.lines().filter_map(|row| row.split(',').nth(4)).collect();
    assert_eq!(attended, ["attended", "1", "0"]);
}

#[test]
fn a_login_ends_with_its_lesson_or_when_it_is_given_up() {
    let (home, [ada, _]) = with_roster();
    let mut server = home.serve(LESSON);
    let log_in = || {
        let mut page = Page::open(&server, "workshop", json!({ "code": ada }));
        (json!({ "token": page.hears("login")["token"] }), page)
    };
    let ((given_up, mut first), (kept, _second)) = (log_in(), log_in());
    first.say(json!({ "type": "log_out" })).hears("refused");
    assert_eq!(Page::open(&server, "play", given_up).next()["type"], "refused");
    Page::open(&server, "play", kept.clone()).hears("seat");
    server.op(r#"{"op":"reset"}"#);
    assert_eq!(Page::open(&server, "play", kept).next()["type"], "refused");
}

#[test]
fn a_second_device_is_shown_to_the_teacher_and_its_victim_is_told() {
    let (home, [ada, _]) = with_roster();
    let mut server = home.serve(LESSON);
    let mut own = Page::open(&server, "play", json!({ "code": ada, "device": 1 }));
    own.hears("seat");
    Page::open(&server, "workshop", json!({ "code": ada, "device": 1 })).hears("welcome");
    assert_eq!(server.op(r#"{"op":"status"}"#)["shared_codes"], json!([]));

    Page::open(&server, "play", json!({ "code": ada, "device": 2 })).hears("seat");
    assert!(own.hears("refused")["message"].as_str().unwrap().contains("tell the teacher"));
    assert_eq!(server.op(r#"{"op":"status"}"#)["shared_codes"][0]["name"], "Adaeze");
}

#[test]
fn the_next_user_of_a_login_finds_nothing_of_the_last() {
    let (school, [ada, sam]) = with_roster();
    let server = school.serve(LESSON);
    let login = Home::new();
    let join = format!("escape-client {}", server.address);
    // She is killed, and so has no chance to tidy up.
    login.terminal(&join).sees("personal code").press(&format!("{ada}\r")).sees("Adaeze");
    login.run(&format!("escape hand-in {} lane.txt --code {ada}", server.address));
    assert_eq!(found(&searched(login.path()), &[&ada, "Adaeze", "token"]), [""; 0]);
    login.terminal(&join).sees("personal code").press(&format!("{sam}\r")).sees("P Samira");
}

#[test]
fn one_students_wish_to_be_remembered_is_not_the_next_ones() {
    let (school, [ada, sam]) = with_roster();
    let server = school.serve(LESSON);
    let login = Home::new();
    let join = format!("escape-client {}", server.address);
    login.terminal(&join).sees("[ ]").press(&format!("{ada}\t\r")).sees("P Adaeze");
    assert_eq!(found(&searched(login.path()), &[&ada, &sam]), [&ada]);
    login.terminal(&join).sees("[x]").press(&format!("{sam}\r")).sees("P Samira");
    assert_eq!(found(&searched(login.path()), &[&ada, &sam]), [""; 0]);
}

#[test]
fn a_code_is_not_taken_for_a_name() {
    let (home, [ada, _]) = with_roster();
    let mut server = home.serve("--web-port 0");
    let slip = format!("{}-{}", &ada[..4], &ada[4..]);
    for typed in [ada.to_lowercase(), slip] {
        let refusal = Page::open(&server, "play", json!({ "name": typed })).next();
        assert!(refusal["message"].as_str().unwrap().contains("takes no codes"), "{refusal}");
        home.terminal(&format!("escape-client {} --name {typed}", server.address)).sees("no codes");
    }
    assert_eq!(server.op(r#"{"op":"status"}"#)["rooms"], json!([]));
}

#[test]
fn without_a_roster_a_name_does_not_replace_anothers_hand_in() {
    let [school, ada, other] = [(); 3].map(|()| Home::new());
    let mut server = school.serve("--workshop");
    let hand_in = format!("escape hand-in {} pilot.rhai --name Ada", server.address);
    for (home, source) in [(&ada, r#""N""#), (&ada, r#""E""#), (&other, r#""W""#)] {
        home.write("pilot.rhai", source);
        assert_eq!(home.run(&hand_in).code, 0);
    }
    let status = server.op(r#"{"op":"status"}"#);
    let read = |it: &Value| std::fs::read_to_string(it["path"].as_str().unwrap()).unwrap();
    let mut latest: Vec<_> =
        status["workshop"]["hand_ins"].as_array().unwrap().iter().map(read).collect();
    latest.sort();
    assert_eq!(latest, [r#""E""#, r#""W""#]);
}

#[test]
fn what_a_term_writes_is_private_and_an_erase_leaves_none_of_it() {
    let (home, [ada, sam]) = with_roster();
    let mut server = home.serve(&format!("{LESSON} --trace races.jsonl"));
    let mut player = home.terminal(&format!("escape-client {} --code {ada}", server.address));
    player.sees("Lobby").press("\r").sees("Results");
    let mut page = Page::open(&server, "workshop", json!({ "code": sam }));
    let source = "// by Samira\n\"E\"";
    let draft = json!({ "kind": "pilot", "source": source });
    page.say(json!({ "type": "save_draft", "serial": 1, "draft": draft, "is_new_version": false }));
    page.say(json!({ "type": "hand_in", "kind": "pilot", "text": source })).hears("said");
    let pilots = server.op(r#"{"op":"status"}"#)["workshop"]["pilots"].take();
    for command in [
        &format!(
            "grade {} --roster p3 --out marks --board lane.txt --games 1",
            pilots.as_str().unwrap()
        ),
        "roster codes p3 --out slips.html",
        "results --roster p3 --gradebook --out book.csv",
    ] {
        let ran = home.run(&format!("escape {command}"));
        assert_eq!(ran.code, 0, "{command}: {}", ran.err);
    }
    let written = ["escape", "marks", "slips.html", "book.csv", "races.jsonl"];
    for path in written.iter().flat_map(|name| tree(&home.path().join(name))) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }

    drop(server);
    let data = home.path().join("escape");
    let secrets = [&NAMES[..], &[&ada, &sam, "70042", "70043"]].concat();
    assert_eq!(found(&searched(&data), &secrets), secrets);
    assert_eq!(home.run("escape roster erase p3 --yes").code, 0);
    assert_eq!(found(&searched(&data), &secrets), [""; 0]);
}
