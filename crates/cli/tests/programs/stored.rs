//! What earlier releases stored and said, which every later one must still open and speak. The
//! files in `samples/` are never written again: a new version of a format gets a new file.

use std::path::{Path, PathBuf};

use escape_protocol::control::Op;
use serde_json::{Value, json};

use crate::harness::{Home, Page, Served};

pub(crate) fn copy_sample(folder: &str, to: &Path) {
    let copy = std::process::Command::new("cp").arg("-R").arg(sample(folder)).arg(to).status();
    assert!(copy.unwrap().success());
}

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

fn json_values(path: &Path) -> Vec<Value> {
    let bytes = std::fs::read(path).unwrap();
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}

fn home_with(name: &str, stored_as: &str) -> Home {
    let home = Home::new();
    std::fs::copy(sample(name), home.path().join(stored_as)).unwrap();
    home
}

/// Only a class of the last hour goes on, so this first makes that of `results-2.sqlite` recent.
fn carry_on(home: &Home) -> Served {
    let db = rusqlite::Connection::open(home.path().join("results.sqlite")).unwrap();
    db.execute("UPDATE classes SET saved = unixepoch(), asked_port = 0", []).unwrap();
    drop(db);
    home.serve("--data . --roster p3")
}

/// Whether `now` says all that `then` did. It may have gained fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[track_caller]
fn assert_holds(now: Vec<Value>, name: &str) {
    let now = now.into();
    let then = json_values(&sample(name)).into();
    assert!(holds(&now, &then), "{now}\nno longer holds\n{then}");
}

#[test]
fn saves_scores_and_ghosts_of_format_1_load() {
    let home = home_with("solo-1.sqlite", "solo.sqlite");
    let open = |keys: &str| {
        let mut game = home.terminal("escape --data .");
        game.sees("Race now").press(keys);
        game
    };
    open("7").sees("Ada").sees("494");
    open("63").sees("Level 2/2: meadow").sees("total 594  round 8").sees("#          P>     ##");
    open("62").sees("40/40").sees("####        ####                P#").sees("& *");
    let mut game = home.terminal("escape play --data . --board lane.txt --turn-based");
    game.sees("round 0").press("rr").sees("#P p    X#");
}

#[test]
fn results_traces_and_an_unfinished_tournament_of_format_1_open() {
    let home = home_with("results-1.sqlite", "results.sqlite");
    let csv = home.run("escape results --data . --csv").out;
    assert!(csv.contains(",main,lane,race,Zoë,person,,1,494,1,6,0,100,"), "{csv}");
    assert_eq!(csv.lines().count(), 5);
    home.write("race.jsonl", &home.run("escape results --data . --trace 1").out);
    assert_eq!(json_values(&home.path().join("race.jsonl")).pop().unwrap()["rounds"], 6);
    assert_eq!(home.run("escape verify race.jsonl").code, 0);

    // Only a tournament of the last hour goes on.
    let db = rusqlite::Connection::open(home.path().join("results.sqlite")).unwrap();
    db.execute("UPDATE classes SET tournament_saved = unixepoch()", []).unwrap();
    let now = home.serve("--data .").status(|_| true);
    let then = json_values(&sample("status-1.json")).remove(0);
    assert!(holds(&now["tournament"], &then["tournament"]), "{now}");
}

#[test]
fn a_roster_a_class_and_a_tournament_of_format_2_open() {
    let home = home_with("results-2.sqlite", "results.sqlite");
    let gradebook = home.run("escape results --data . --roster p3 --gradebook --csv").out;
    assert!(gradebook.contains("008,Student Two,55,"), "{gradebook}");
    assert!(home.run("escape roster codes p3 --data .").out.contains("RHP3"));

    let now = carry_on(&home).status(|_| true);
    let then = json_values(&sample("status-2.json")).remove(0);
    for field in ["tournament", "locked", "hold", "roster", "races"] {
        assert!(holds(&now[field], &then[field]), "{field} in {now}");
    }
}

#[test]
fn a_race_keeps_the_places_and_wins_that_its_release_gave_it() {
    for (name, places, standing) in [
        ("results-2-idle-first.sqlite", ["still", "runner"], "2 still (bot) 0 12 1 1 0 0"),
        ("results-3.sqlite", ["runner", "still"], "2 still (bot) 0 12 1 0 0 0"),
    ] {
        let home = home_with(name, "results.sqlite");
        let shown = home.run("escape results --data .").out;
        assert!(
            shown.split_whitespace().collect::<Vec<_>>().join(" ").contains(standing),
            "{shown}"
        );
        home.write("race.jsonl", &home.run("escape results --data . --trace 1").out);
        assert_eq!(home.run("escape verify race.jsonl").code, 0);
        let end = json_values(&home.path().join("race.jsonl")).pop().unwrap();
        let mut players = end["players"].as_array().unwrap().clone();
        players.sort_by_key(|player| player["place"].as_u64());
        assert_eq!(players.iter().map(|player| &player["name"]).collect::<Vec<_>>(), places);
    }
}

#[test]
fn the_drafts_of_format_4_open() {
    let home = home_with("results-4.sqlite", "results.sqlite");
    let csv = home.run("escape roster codes p3 --data . --csv").out;
    let code = csv.lines().nth(1).unwrap().split(',').nth(2);
    let server = home.serve("--data . --roster p3 --workshop --web-port 0");
    let welcome = Page::open(&server, "workshop", json!({ "code": code })).hears("welcome");
    assert_eq!(welcome["drafts"][0]["sketch"]["lines"][1], "#Y  X#");
    assert_eq!(welcome["drafts"][1]["source"], r#""E""#);
}

#[test]
fn the_hand_ins_of_format_2_become_their_students_and_none_is_lost() {
    let home = Home::new();
    copy_sample("folder-2", &home.path().join("escape"));
    // A class with no race was not stored, so only its files say when it was.
    let last_week = home.path().join("escape/hand-ins/class-d4e2921c/pilots/First_2024-001.rhai");
    let when = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_799_000_000);
    std::fs::File::options().write(true).open(last_week).unwrap().set_modified(when).unwrap();

    let book = home.run("escape results --roster p3 --gradebook --csv").out;
    assert!(
        book.contains(",finishes,class 2 20") && book.contains("First Student,100,100,1,1,1,100\r"),
        "{book}"
    );
    assert!(home.run("escape roster codes p4").out.contains("JTTNHNN9"));
    let root = home.path().join("escape/hand-ins");
    let files = crate::privacy::tree(&root).into_iter().filter(|path| path.is_file());
    let describe = |path: PathBuf| {
        let inner = path.strip_prefix(&root).unwrap().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        format!(
            "{} {}",
            inner.strip_prefix("class-").map_or(&*inner, |it| &it[12..]),
            text.lines().next().unwrap()
        )
    };
    let mut files: Vec<_> = files.map(describe).collect();
    files.sort();
    assert_eq!(
        files,
        [
            r#"/pilots/Guest_x65a0b7f3.rhai "W" // no roster"#,
            "roster-p3/boards/Second-Student_2024-002.txt 3 x 10 0",
            r#"roster-p3/earlier/First-Student_2024-001.1.rhai "N" // week 1, first"#,
            r#"roster-p3/earlier/First-Student_2024-001.2.rhai "N" // week 1, second"#,
            r#"roster-p3/pilots/First-Student_2024-001.rhai "E" // week 2"#,
            r#"roster-p4/pilots/Third-Student.rhai "S" // third"#,
        ]
    );
}

#[test]
fn what_is_erased_goes_from_the_copy_that_the_upgrade_made_too() {
    for erase in
        ["lesson erase 1 --yes", "roster erase p3 --student 008 --yes", "roster erase p3 --yes"]
    {
        let home = home_with("results-2.sqlite", "results.sqlite");
        let copy = home.path().join("results.v2.sqlite");
        home.run("escape results --data .");
        assert!(copy.exists());
        let erased = home.run(&format!("escape {erase} --data ."));
        assert_eq!((erased.code, copy.exists()), (0, false), "{erase}: {}", erased.err);
    }
}

#[test]
fn settings_and_a_preset_of_format_1_lose_nothing() {
    let home = home_with("settings-1.json", "settings.json");
    let preset = escape_client::Preset::read(&sample("preset-1.json")).unwrap();
    assert_holds(vec![serde_json::to_value(&preset).unwrap()], "preset-1.json");
    assert_eq!(escape_client::Preferences::load(home.path(), None).unwrap().current, preset);
    home.terminal("escape --data .").sees("Race now").press("8\t").sees("Night");
}

#[test]
fn operations_of_format_1_are_understood_and_the_status_has_lost_no_field() {
    for then in json_values(&sample("operations-1.jsonl")) {
        let op: Op = serde_json::from_value(then.clone()).unwrap();
        assert!(holds(&serde_json::to_value(op).unwrap(), &then), "{then}");
    }
    let home = home_with("results-2.sqlite", "results.sqlite");
    let now = carry_on(&home).status(|status| status["rooms"][0]["players"][0].is_object());
    for name in ["status-1.json", "status-2.json"] {
        let then = json_values(&sample(name)).remove(0);
        for part in ["", "/rooms/0", "/rooms/0/players/0", "/tournament"] {
            for field in then.pointer(part).unwrap().as_object().unwrap().keys() {
                assert!(now.pointer(part).unwrap().get(field).is_some(), "{part}/{field}");
            }
        }
    }
}

#[test]
fn a_bot_of_format_1_hears_what_it_did() {
    let home = Home::new();
    home.write("cell.txt", "3 x 8 1\n########\n#Y  X#Z#\n########\n");
    home.write(
        "bot.sh",
        r#"n=-1; while read -r line; do
               echo "$line" >>heard
               [ $n -lt 0 ] || echo "{\"round\":$n,\"move\":\"E\"}"; n=$((n + 1))
           done"#,
    );
    home.run("escape run --board cell.txt --stars 1 --seed 1 --no-timeouts --bot sh+bot.sh");
    assert_holds(json_values(&home.path().join("heard")), "bot-1.jsonl");
}

#[test]
fn the_marks_and_changes_of_format_5_open_from_the_database_and_from_a_backup() {
    let restored = Home::new();
    let backup = sample("results-5.backup");
    assert_eq!(restored.run(&format!("escape restore {} --data .", backup.display())).code, 0);
    for home in [home_with("results-5.sqlite", "results.sqlite"), restored] {
        let book = || home.run("escape results --data . --roster p3 --gradebook --csv").out;
        assert!(
            book().contains("First Student,0,,1,0,0,0,2\r\n0042,Second Student,,,0,0,0,,80\r"),
            "{}",
            book()
        );
        assert_eq!(home.run("escape undo 3 --data .").code, 0);
        assert!(book().contains("0042,Second Student,,,0,0,0,,\r"), "{}", book());

        copy_sample("marks-1", &home.path().join("maze1"));
        let said = home.run("escape grade --data . --roster p3 --out maze1");
        assert!(said.out.contains("Third Student   refused"), "{}", said.err);
        assert!(book().contains(",2\r\n0042,Second Student,,,0,0,0,,\r"), "{}", book());
    }
}

#[test]
fn the_attempts_of_format_6_open() {
    let home = home_with("results-6.sqlite", "results.sqlite");
    let grid = home.run("escape results --data . --roster p3 --exercises").out;
    assert!(grid.contains(" First   +x.. ") && grid.contains(" Second  .... "), "{grid}");
}
