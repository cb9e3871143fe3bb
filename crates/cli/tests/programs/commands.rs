//! The commands that scripts rely on: their JSON and exit status.

use std::path::Path;

use serde_json::json;

use crate::harness::{Home, LANE};

#[test]
fn check_reports_good_files_and_points_at_faults() {
    let home = Home::new();
    home.write("s.txt", "lane.txt 5 1 points = 1000\n");
    home.write("bad.txt", "1 x 4 0\nY\tX\n");
    let ran = home.run("escape check --json lane.txt bad.txt s.txt gone.txt");
    let lane = json!({"file":"lane.txt","rows":3,"cols":10,"start":[1,1],"goal":[1,8],"spawns":[],"shortest":6,"warnings":[]});
    let script = json!({"file":"s.txt","levels":[{"board":"lane.txt","stars":5,"killers":1,"points":1000}],"warnings":[]});
    assert_eq!((ran.code, ran.json()), (1, vec![lane, script]));
    assert!(
        ran.err.contains("bad.txt: line 2, column 2: a tab")
            && ran.err.contains("gone.txt: there is no such file")
    );
    assert_eq!(home.run("escape check").code, 2);
}

#[test]
fn each_built_in_level_is_harder_than_the_one_before() {
    let home = Home::new();
    home.write("s.txt", escape_boards::SCRIPT);
    let report = home.run("escape check --rate --json s.txt").json().remove(0);
    let difficulties: Vec<_> = report["levels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|level| level["difficulty"].as_f64().unwrap())
        .collect();
    assert!(difficulties.is_sorted_by(|a, b| a < b), "{difficulties:?}");
}

#[test]
fn run_lists_everyone_in_command_line_order_and_a_broken_one_scores_nothing() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    home.write("typo.rhai", "let =");
    let ran = home.run("escape run --board lane.txt --seed 7 --games 2 --json --bots 1 --pilot typo.rhai --bot false --pilot east.rhai");
    let games = ran.json();
    let players = games[1]["players"].as_array().unwrap().iter();
    let names: Vec<_> = players.map(|player| player["name"].as_str().unwrap()).collect();
    assert_eq!(
        (ran.code, &games[1]["seed"], names),
        (0, &json!(8), vec!["typo.rhai", "false", "east.rhai", "rookie-1"])
    );
    let results = |nth: usize| {
        ["finished", "score", "deaths"].map(|field| games[1]["players"][nth][field].clone())
    };
    assert_eq!(
        [results(0), results(2)],
        [[json!(null), json!(0), json!(0)], [json!(6), json!(494), json!(0)]]
    );
}

#[test]
fn a_generated_board_plays_and_a_lost_race_can_be_taken_over() {
    let home = Home::new();
    home.write(
        "maze.txt",
        &home.run("escape generate --kind maze --rows 15 --cols 40 --seed 0").out,
    );
    home.write("still.rhai", "if view.round > 4 { \"N\" }");
    home.write("beeline.rhai", escape_arena::STARTER_PILOT);
    let lost = home.run("escape run --board maze.txt --seed 1 --practice --pilot still.rhai --trace lost.jsonl --json");
    let again = home.run(
        "escape run --from lost.jsonl --round 9 --pilot beeline.rhai --trace won.jsonl --json",
    );
    assert_eq!([lost, again].map(|ran| ran.json()[0]["players"][0]["finishes"].clone()), [0, 1]);
    assert!(home.run("escape verify lost.jsonl").out.contains("stalled"));
    home.write(
        "won.jsonl",
        &std::fs::read_to_string(home.path().join("won.jsonl"))
            .unwrap()
            .replace(r#""deaths":0"#, r#""deaths":1"#),
    );
    assert_eq!(home.run("escape verify won.jsonl").code, 1);
}

#[test]
fn run_names_what_dropped_each_bot_and_gives_place_points() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    home.write("typo.rhai", "let =");
    let ran = home
        .run("escape run --board lane.txt --json --pilot typo.rhai --bot false --pilot east.rhai");
    let players = ran.json().remove(0)["players"].take();
    assert!(players[0]["error"].as_str().unwrap().contains("typo.rhai: line 1"));
    assert!(players[1]["error"].as_str().unwrap().contains("exit status: 1"));
    assert_eq!((players[2].get("error"), &players[2]["place_points"]), (None, &json!(100)));
    assert_eq!(home.run("escape run --pilot .").code, 1);
}

#[test]
fn run_says_whether_a_difference_is_real() {
    let home = Home::new();
    home.write("quick.rhai", r#""E""#);
    home.write("slow.rhai", r#"if view.round > 0 { "E" }"#);
    let run = |games| {
        let pilots = "--pilot slow.rhai --pilot quick.rhai";
        home.run(&format!("escape run --board lane.txt {pilots} --games {games}")).out
    };
    assert!(run(6).contains("The difference is real: quick.rhai is better."));
    let few = run(2);
    assert!(few.contains("That could be luck.") && !few.contains('±'), "{few}");
}

#[test]
fn a_fleet_is_a_team_of_copies() {
    let home = Home::new();
    home.write("east.rhai", r#""E""#);
    home.write("still.rhai", "()");
    let flags = "--board lane.txt --max-rounds 9 --pilot east.rhai --pilot still.rhai --bots 1";
    let game = home.run(&format!("escape run {flags} --fleet 2 --json")).json().remove(0);
    let teams: Vec<_> = game["players"].as_array().unwrap().iter().map(|it| &it["team"]).collect();
    assert_eq!(teams, [0, 0, 1, 1, 2]);
    assert_eq!([&game["teams"][0], &game["teams"][1]], [988, 0]);
}

#[test]
fn check_takes_a_folder_and_warns_of_an_empty_pilot() {
    let home = Home::new();
    std::fs::create_dir(home.path().join("in")).unwrap();
    home.write("in/empty.rhai", "// to do\n");
    home.write("in/Pilot.RHAI.txt", r#""E""#);
    home.write("in/notes.md", "");
    let ran = home.run("escape check --json in");
    let reports = ran.json();
    assert_eq!((ran.code, reports.len(), &reports[0]["first_move"]), (0, 2, &json!("E")));
    assert!(reports[1]["warnings"][0].as_str().unwrap().contains("the pilot is empty"));
}

#[test]
fn a_board_of_one_step_is_rated_easy() {
    let home = Home::new();
    home.write("step.txt", "3 x 5 0\n#####\n#Y X#\n#####\n");
    let report = home.run("escape check --rate --json step.txt").json().remove(0);
    assert!(report["difficulty"].as_f64().unwrap() < 10.0, "{report}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_home_folder_the_data_goes_where_xdg_says() {
    let home = Home::new();
    home.write("class.txt", "Ada Quill\n");
    let mut import = home.command("escape roster import p3 class.txt");
    assert!(import.env_remove("HOME").output().unwrap().status.success());
    assert!(home.path().join("escape/results.sqlite").exists());
}

#[test]
fn a_preset_may_name_its_theme_in_any_case() {
    let home = Home::new();
    home.write("mine.json", r#"{"format": 1, "theme": "Dark"}"#);
    let ran = home.run("escape check mine.json");
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[test]
fn no_file_or_name_of_a_file_can_steer_the_terminal() {
    let home = Home::new();
    let name = "a\u{1b}[2J\u{202e}";
    home.write(&format!("{name}.rhai"), "oops(");
    home.write(&format!("{name}.txt"), LANE);
    home.write(&format!("{name}.jsonl"), r#"{"event":"a\u001b[2J\u202e","round":1}"#);
    for command in [
        format!("escape check {name}.rhai {name}.txt {name}.json"),
        format!("escape verify {name}.jsonl"),
        format!("escape verify {name}.gone"),
        format!("escape run --from {name}.jsonl --pilot {name}.rhai"),
        format!("escape run --board {name}.txt --pilot {name}.rhai"),
    ] {
        let ran = home.run(&command);
        let printed = [ran.out, ran.err].concat();
        assert!(
            printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{202e}']),
            "{printed:?}"
        );
    }
}

#[test]
#[ignore = "needs the course's files, named by ESCAPE_COURSE"]
fn every_file_of_the_course_plays() {
    let home = Home::new();
    let course = std::env::var("ESCAPE_COURSE").unwrap();
    let files: Vec<_> = Path::new(&course)
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path().display().to_string())
        .collect();
    assert!(!files.is_empty());
    for file in files {
        let flag = if file.contains("Script") { "--script" } else { "--board" };
        let ran = home.run(&format!("escape run {flag} {file} --games 7 --seed 0 --json"));
        assert!(ran.code == 0 && ran.out.contains(r#""finishes":1"#), "{file}: {}", ran.err);
    }
}
