//! `escape contest`, and a student's own estimate of their mark.

use escape_arena::{Language, STARTER_PILOT};
use serde_json::json;

use crate::grade::{files, write_folder};
use crate::harness::{Home, Page};
use crate::privacy::{LESSON, with_roster};

const RACES: &str = "--board lane.txt --max-rounds 20 --seed 1";

#[test]
fn entries_are_ranked_and_only_a_real_gap_is_called_one() {
    let home = Home::new();
    let class = [
        ("ada.rhai", r#""E""#),
        ("kim.rhai", r#"if true { "E" }"#),
        ("<b>.rhai", r#"if view.round > 3 { "E" }"#),
        ("sam.rhai", "let ="),
    ];
    write_folder(&home, "in", &files(class));
    let ranked = |games: u32| {
        let lines = home.run(&format!("escape contest in {RACES} --games {games} --json")).json();
        lines
            .iter()
            .map(|line| json!([line["file"], line["rank"], line["clear_of"]]))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        json!(ranked(10)),
        json!([
            ["ada.rhai", 1, 3],
            ["kim.rhai", 1, 3],
            ["<b>.rhai", 3, null],
            ["sam.rhai", null, null]
        ])
    );
    assert_eq!(ranked(2)[0], json!(["ada.rhai", 1, null]));

    assert_eq!(home.run("escape verify contest/final.jsonl").code, 0);
    let page = std::fs::read_to_string(home.path().join("contest/final.html")).unwrap();
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && page.contains(r#""strip":[{"#));
    assert!(home.run("escape contest in/ada.rhai").err.contains("two bots"));
}

#[test]
fn a_class_races_under_its_names_on_screen() {
    let (home, codes) = with_roster();
    let server = home.serve(LESSON);
    for code in codes {
        home.run(&format!("escape hand-in {} pilot.rhai --code {code}", server.address));
    }
    for source in ["--roster p3", "escape/hand-ins/roster-p3/pilots"] {
        let said = home.run(&format!("escape contest {source} {RACES} --games 2")).out;
        let shown =
            [said, std::fs::read_to_string(home.path().join("contest/final.html")).unwrap()]
                .concat();
        assert!(shown.contains("Adaeze") && !shown.contains("Quillon") && !shown.contains("70042"));
    }
}

#[test]
#[ignore = "needs bubblewrap, python3, g++ and javac"]
fn every_language_can_enter() {
    let home = Home::new();
    let starters = [
        ("a/bot.py", Language::Python.starter()),
        ("b/bot.cpp", Language::Cpp.starter()),
        ("c/Bot.java", Language::Java.starter()),
        ("d/pilot.rhai", STARTER_PILOT),
    ];
    write_folder(&home, "in", &files(starters));
    let lines = home.run(&format!("escape contest in {RACES} --games 2 --json")).json();
    assert_eq!(lines.iter().map(|line| &line["rank"]).collect::<Vec<_>>(), [1; 4]);
}

#[test]
fn the_workshop_and_the_command_give_the_estimate_that_marking_those_races_would() {
    let home = Home::new();
    home.write("ada.rhai", STARTER_PILOT);
    let server = home.serve("--board lane.txt --workshop --web-port 0");
    let run = json!({ "type": "run", "source": STARTER_PILOT, "last": [] });
    let attempt =
        Page::open(&server, "workshop", json!({ "name": "ada" })).say(run).hears("estimate");

    // On a slow machine the workshop runs fewer.
    let games = if attempt["verdict"].as_str().unwrap().contains("over 5 races") { 5 } else { 20 };
    assert_eq!(
        home.run(&format!("escape grade ada.rhai --out out --seed 6000 --games {games}")).code,
        0
    );
    let words = format!("Estimated mark: {} out of 100", crate::grade::sheet(&home)["ada"]["mark"]);
    assert!(attempt["verdict"].as_str().unwrap().starts_with(&words), "{attempt}");
    assert!(
        home.run(&format!("escape bot estimate --pilot ada.rhai --games {games}"))
            .out
            .contains(&words)
    );
}
