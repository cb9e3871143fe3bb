//! The commands that scripts rely on: their JSON and exit status.

use std::path::Path;

use serde_json::json;

use crate::harness::Home;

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
#[ignore = "needs python3"]
fn the_starter_bot_finishes_the_first_board_headless_and_live() {
    let home = Home::new();
    assert_eq!([(); 2].map(|()| home.run("escape bot new mine").code), [0, 1]);
    let ran =
        home.run("escape run --bot python3+mine/bot.py --board meadow --games 10 --seed 0 --json");
    assert!(
        ran.err.is_empty() && ran.json().iter().all(|game| game["players"][0]["finished"].is_u64()),
        "{}",
        ran.err
    );
    let server = home.serve("--tick-ms 30 --seed 0");
    home.terminal(&format!("escape bot join {} --bot python3+mine/bot.py", server.address))
        .sees("place 1, score ");
    assert!(server.event(|event| event["event"] == "end")["players"][0]["finished"].is_u64());
}

#[test]
#[ignore = "needs the course's files, named by ESCAPE_COURSE"]
fn every_file_of_the_course_plays() {
    let (home, course) = (Home::new(), std::env::var("ESCAPE_COURSE").unwrap());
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
