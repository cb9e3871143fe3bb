//! An option means the same as a flag, a JSON field and a line of a script.

use std::time::Duration;

use clap::Parser;
use escape_game::{BotStrength, Rules};
use escape_setup::{MatchOption, MatchOptions, OPTIONS, OptionError, ValueKind};
use serde_json::{Value, json};

const OF_A_COURSE: [&str; 5] = ["board", "script", "seed", "bots", "bot_strength"];
const ROUND: Duration = Duration::from_millis(150);

#[derive(Parser)]
struct Program {
    #[command(flatten)]
    flags: MatchOptions,
}

fn flags(line: &str) -> Result<MatchOptions, clap::Error> {
    let words = ["escape"].into_iter().chain(line.split_whitespace());
    Program::try_parse_from(words).map(|program| program.flags)
}

fn typed(words: &str) -> Result<MatchOptions, OptionError> {
    MatchOptions::of_level(words)
}

fn changed(options: &MatchOptions, fields: Value) -> Result<MatchOptions, OptionError> {
    options.changed(fields.as_object().unwrap(), &MatchOptions::default(), ROUND)
}

#[test]
fn every_choice_of_every_option_is_the_same_by_every_way_in_and_can_be_undone() {
    let unset = MatchOptions::default();
    for option in OPTIONS {
        for choice in option.choices() {
            let mut options = unset.clone();
            option.set(&mut options, &choice).unwrap();
            assert_eq!(option.value(&options), Some(choice.clone()));

            let name = option.name;
            let (flag_value, field) = match option.kind {
                ValueKind::Switch => ("", json!(true)),
                ValueKind::Number { .. } => (&*choice, choice.parse().unwrap()),
                _ => (&*choice, json!(choice)),
            };
            let from_flag = flags(&format!("--{} {flag_value}", option.flag())).unwrap();
            assert_eq!(from_flag, options);
            assert_eq!(changed(&unset, json!({ name: field })).as_ref(), Ok(&options));
            let on_a_line = typed(&format!("{name} {choice}")).ok();
            assert_eq!(on_a_line.as_ref(), (!OF_A_COURSE.contains(&name)).then_some(&options));
            assert_eq!(serde_json::from_value::<MatchOptions>(json!(options)).unwrap(), options);
            assert_eq!(changed(&options, json!({ name: "" })).as_ref(), Ok(&unset));
            let put_back = json!({ name: "default" });
            assert_eq!(changed(&options, put_back.clone()).as_ref(), Ok(&unset));
            let as_started = unset.changed(put_back.as_object().unwrap(), &options, ROUND);
            assert_eq!(as_started.as_ref(), Ok(&options));
            assert_eq!(changed(&options, json!({ name: null })).as_ref(), Ok(&options));
        }
    }
}

#[test]
fn every_option_but_those_of_a_whole_course_reaches_the_rules() {
    for option in OPTIONS {
        let mut options = MatchOptions::default();
        option.set(&mut options, option.choices().last().unwrap()).unwrap();
        let is_of_course = OF_A_COURSE.contains(&option.name);
        let is_unchanged = options.applied_to(Rules::default()) == Rules::default();
        assert_eq!(is_unchanged, is_of_course, "{}", option.name);
    }
}

#[test]
fn words_are_read_however_they_are_punctuated() {
    let wanted = flags("--mode rally --teams 2 --blaster --max-rounds 400").unwrap();
    for words in [
        "rally, teams 2, blaster, max_rounds 400",
        "Mode = Rally  TEAMS=2 blaster on max-rounds 400,",
        "--blaster --mode rally --teams 2 --max-rounds 400",
        "fog 3, rally teams 2 blaster max_rounds 400, fog off",
    ] {
        assert_eq!(typed(words).as_ref(), Ok(&wanted), "{words}");
    }
}

#[test]
fn a_zero_undoes_only_what_cannot_be_zero_and_a_board_takes_a_scripts_place() {
    let before =
        flags("--script cup --lives 2 --fog 3 --teams 2 --max-rounds 9 --stars 4").unwrap();
    let fields =
        json!({"board": "maze", "lives": 0, "fog": 0, "teams": 0, "duration": 0, "stars": 0});
    let after = changed(&before, fields).unwrap();
    assert_eq!(after, flags("--board maze --stars 0").unwrap());
    assert!(!after.same_levels(&before));
    assert!(changed(&before, json!({"mode": "timed", "seed": 1})).unwrap().same_levels(&before));
}

#[test]
fn no_menu_promises_to_switch_off_what_a_level_sets() {
    let blaster = flags("--blaster").unwrap();
    for option in OPTIONS {
        assert!(option.menu().iter().all(|(word, _)| word != "off"), "{}", option.name);
    }
    let (word, value) = MatchOption::named("blaster").unwrap().menu().remove(1);
    assert_eq!(word, "unset");
    assert_eq!(changed(&blaster, json!({ "blaster": value })), Ok(MatchOptions::default()));
}

#[test]
fn a_refusal_names_the_cure() {
    let unset = MatchOptions::default();
    for (refused, cure) in [
        (typed("teams 1"), "from 2 to 8"),
        (typed("fog"), "fog needs a value"),
        (typed("mode solo"), "race, rally, timed"),
        (typed("fgo\x1b[2J 3"), "decoys, fog"),
        (changed(&unset, json!({"duration": "soon"})), "whole number"),
        (changed(&unset, json!({"bots": 129})), "0 to 128"),
        (changed(&unset, json!({"stars": -1})), "whole number"),
        (changed(&unset, json!({"blaster": "yes"})), "true or false"),
        (changed(&unset, json!({"board": "a", "script": "b"})), "not both"),
    ] {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(cure) && !message.contains('\x1b'), "{message}");
    }
    for line in ["--teams 0", "--fog 51", "--mode solo", "--board a --script b"] {
        assert!(flags(line).is_err(), "{line}");
    }
}

#[test]
fn a_description_names_the_options_that_are_set() {
    let options = flags("--mode rally --decoys --bots 1 --bot-strength champion").unwrap();
    let setup = options.load().unwrap();
    assert_eq!(setup.house_bots, [BotStrength::Champion]);
    assert_eq!(setup.describe(), "built-in, rally, bots 1, bot-strength champion, decoys");
}

#[test]
fn the_cup_is_the_default_only_with_no_flag_but_bots() {
    let is_cup = |line| flags(line).unwrap().or_cup().load().unwrap().course.is_cup();
    assert!(["", "--bots 5", "--script cup --fog 9"].into_iter().all(is_cup));
    assert!(!["--seed 1", "--mode race", "--script classic"].into_iter().any(is_cup));
    assert!(!MatchOptions::default().load().unwrap().course.is_cup());
}
