//! The released programs beside today's. `.ci/run compatibility` builds them from git, and names
//! their folder in `ESCAPE_RELEASED`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::{Home, Served, Terminal};

#[derive(Clone, Copy)]
enum Version {
    Released,
    Today,
}

use Version::{Released, Today};

impl Version {
    /// The command line, with its program taken from this version.
    fn of(self, line: &str) -> String {
        match self {
            Released => format!("{}/{line}", std::env::var("ESCAPE_RELEASED").unwrap()),
            Today => line.to_owned(),
        }
    }

    #[track_caller]
    fn prints(self, home: &Home, line: &str) -> String {
        let ran = home.run(&self.of(line));
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    }

    fn serves(self, home: &Home, flags: &str) -> Served {
        let line = format!("escape-server --bind 127.0.0.1 --port 0 --control {flags}");
        Served::start(home.command(&self.of(&line)))
    }

    fn joins(self, home: &Home, server: &Served, name: &str) -> Terminal {
        let line = format!("escape-client {} --name {name} --data {name}", server.address);
        let mut client = home.terminal(&self.of(&line));
        client.sees("Lobby");
        client
    }

    /// A bot that runs east, which is all that the lane asks.
    fn seats_a_bot(self, home: &Home, server: &Served, name: &str) -> Terminal {
        let script = r#"n=-1; while read -r line; do
                            [ $n -lt 0 ] || echo "{\"round\":$n,\"move\":\"E\"}"; n=$((n + 1))
                        done"#;
        home.write(&format!("{name}.sh"), script);
        let address = &server.address;
        let line =
            format!("escape bot join {address} --name {name} --bot sh+{name}.sh --no-timeouts");
        home.terminal(&self.of(&line))
    }
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

fn seated(status: &Value) -> usize {
    status["rooms"][0]["players"].as_array().map_or(0, Vec::len)
}

/// A client and a bot of each version race in one room, and all four get home.
fn race_together(server: Version, flags: &str) {
    let home = Home::new();
    let mut server = server.serves(&home, &format!("--board lane.txt --tick-ms 30 {flags}"));
    server.op(r#"{"op":"hold"}"#);
    let mut clients = [Released.joins(&home, &server, "Olga"), Today.joins(&home, &server, "Nils")];
    let mut bots = [
        Released.seats_a_bot(&home, &server, "oldbot"),
        Today.seats_a_bot(&home, &server, "newbot"),
    ];
    server.status(|status| seated(status) == 4);
    for client in &mut clients {
        client.sees("Olga").sees("Nils").sees("oldbot").sees("newbot");
    }

    assert_eq!(server.op(r#"{"op":"start"}"#)["event"], "ok");
    for client in &mut clients {
        client.sees("Get ready").press("d");
    }
    let end = server.event(|event| event["event"] == "end");
    let players = end["players"].as_array().unwrap();
    assert_eq!(players.iter().filter(|player| player["finished"].is_u64()).count(), 4, "{end}");

    for bot in &mut bots {
        bot.sees(", score ");
    }
    for client in &mut clients {
        client.sees("Results");
        for player in players {
            let name = player["name"].as_str().unwrap();
            client.sees(name).sees(&player["score"].to_string());
        }
    }
    for client in &mut clients {
        assert_eq!(client.press("\x03").exits(), 0);
    }
}

/// Each has messages of its own.
const KINDS_OF_RACE: [&str; 3] = ["--seed 1", "--teams 2 --fog 4", "--blaster --practice"];

#[test]
#[ignore = "needs the released programs"]
fn released_clients_and_bots_play_on_todays_server() {
    for flags in KINDS_OF_RACE {
        race_together(Today, flags);
    }
}

#[test]
#[ignore = "needs the released programs"]
fn todays_clients_and_bots_play_on_the_released_server() {
    for flags in KINDS_OF_RACE {
        race_together(Released, flags);
    }
}

#[test]
#[ignore = "needs the released programs"]
fn a_seed_gives_the_same_trace_as_it_did() {
    let home = Home::new();
    home.write("pilot.rhai", r#"["N", "E", "S", "W"][view.round / 7 % 4]"#);
    for flags in [
        "--games 10 --bots 3",
        "--board maze --bots 3 --star-rule wander",
        "--board arena --bots 6 --teams 2 --lives 2",
        "--board citadel --bots 3 --mode timed",
        "--board orchard --bots 3 --mode survival",
        "--board meadow --bots 3 --mode endless",
        "--board mansion --bots 3 --fog 5",
        "--board downtown --bots 3 --blaster",
        "--board meadow --pilot pilot.rhai --practice",
    ] {
        let run = format!("escape run --seed 7 --max-rounds 200 {flags} --trace");
        Released.prints(&home, &format!("{run} then.jsonl"));
        Today.prints(&home, &format!("{run} now.jsonl"));
        let then = read(&home, "then.jsonl");
        let now = read(&home, "now.jsonl");

        for (now, then) in now.lines().zip(then.lines()) {
            assert_eq!(now, then, "{flags}");
        }
        assert!(now == then && !then.is_empty(), "{flags}: the traces differ in length");
        Today.prints(&home, "escape verify then.jsonl");
    }
    home.terminal("escape replay then.jsonl").sees("pilot.rhai");
}

#[test]
#[ignore = "needs the released programs"]
fn a_seed_gives_the_same_board_as_it_did() {
    let home = Home::new();
    for kind in ["maze", "arena"] {
        let line = format!("escape generate --kind {kind} --seed 7");
        assert_eq!(Today.prints(&home, &line), Released.prints(&home, &line));
    }
}

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs the released programs"]
fn results_that_the_released_server_stored_open_whole_and_are_added_to() {
    let home = Home::new();
    let hold_a_race = |version: Version, name: &str| {
        let mut server = version.serves(&home, "--board lane.txt --tick-ms 20 --bots 2 --data .");
        let mut client = version.joins(&home, &server, name);
        client.press("\r").sees("Get ready").press("d").sees("Results");
        server.op(r#"{"op":"quit"}"#);
        assert!(server.process.0.wait().unwrap().success());
    };
    hold_a_race(Released, "Zoë");
    let exports = ["escape results --data . --csv", "escape results --data . --csv --totals"];
    let exported = exports.map(|line| rows(&Released.prints(&home, line)));
    let trace = Released.prints(&home, "escape results --data . --trace 1");

    for (line, then) in exports.into_iter().zip(exported) {
        let now = rows(&Today.prints(&home, line));
        assert!(then.iter().any(|row| row["name"] == "Zoë"), "{then:?}");
        assert_eq!(now.len(), then.len(), "{line}");
        for (mut now, then) in now.into_iter().zip(then) {
            now.retain(|column, _| then.contains_key(column));
            assert_eq!(now, then, "{line}");
        }
    }
    assert_eq!(Today.prints(&home, "escape results --data . --trace 1"), trace);

    hold_a_race(Today, "Nils");
    let both = Today.prints(&home, "escape results --data . --csv");
    assert!(both.contains("Zoë") && both.contains("Nils"), "{both}");
}

#[test]
#[ignore = "needs the released programs"]
fn a_released_save_is_played_on_and_its_score_joins_the_released_table() {
    let home = Home::new();
    home.write("two.txt", "lane.txt 0 0 points = 100\nlane.txt 0 0 points = 200\n");
    let play = Released.of("escape play --script two.txt --turn-based --seed 1");

    let mut won = home.terminal(&play);
    won.sees("Level 1/2").press("dddddd").sees("Enter goes on").press("\r");
    won.sees("Level 2/2").press("dddddd").sees("Final total").press("\r");
    won.sees("Your name").press("Olga\r").sees("Enter goes on").press("\r");
    assert_eq!(won.sees("Total score: 1288").exits(), 0);

    let mut saved = home.terminal(&play);
    saved.sees("Level 1/2").press("dddddd").sees("Enter goes on").press("\r");
    saved.sees("Level 2/2").press("rrdd").sees("round 4").press("v").sees("quicksave");
    assert_eq!(saved.press("yy").exits(), 0);

    let mut game = home.terminal("escape");
    game.sees("Race now").press("6").sees("1  quicksave").press("1");
    game.sees("Paused").sees("Level 2/2").sees("round 4").press("\rdddd");
    game.sees("Final total").press("\r").sees("Your name").press("Nils\r");
    game.sees("1286").sees("Olga").sees("1288");
}

#[test]
#[ignore = "needs the released programs"]
fn settings_that_the_released_game_wrote_are_in_force() {
    let home = Home::new();
    let mut then = home.terminal(&Released.of("escape --data ."));
    then.sees("Race now").press("8").sees("Esc close").press(".....\r").sees("< on >");
    assert_eq!(then.press("\x03").exits(), 0);
    let written = read(&home, "settings.json");

    let current = escape_client::Preferences::load(home.path(), None).unwrap().current;
    assert_eq!(serde_json::to_value(current).unwrap()["turn_based"], true, "{written}");
    home.terminal("escape --data .").sees("Race now").press("8").sees("< on >");
    assert_eq!(read(&home, "settings.json"), written);
}
