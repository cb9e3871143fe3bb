//! The marking scale, held against the ladder and at its two ends.

use std::sync::Arc;

use escape_arena::{Contender, Pilot, STARTER_PILOT};
use escape_game::{Board, Course, GameMode, Ground, Level, Rules};
use escape_grade::{MARKING_SCRIPT, Marker};
use escape_setup::MatchOptions;

const BEELINE: &str = include_str!("../../crates/arena/pilots/beeline.rhai");

fn mark(source: &str, level: &Level, races: usize) -> u32 {
    escape_arena::host_pilots_in(env!("CARGO_BIN_EXE_escape-bench").into());
    let pilot =
        Contender::Pilot(Pilot::compile("a".into(), source.as_bytes()).unwrap().unwrap().into());
    let course = Course::new("a".into(), [level.clone()]).unwrap();
    Marker::new(&course, 1, races, Vec::new()).unwrap().mark(&pilot).unwrap().mark.unwrap()
}

/// Each idea is tried on the level where it gains most, so that a few races are enough.
#[test]
fn each_rung_of_the_ladder_marks_above_the_one_below() {
    let options = MatchOptions { script: Some(MARKING_SCRIPT.into()), ..Default::default() };
    let course = options.load().unwrap().course;
    let mut below = STARTER_PILOT;
    for (rung, board, races) in [
        (include_str!("../ladder/1-wait.rhai"), "alley", 2),
        (include_str!("../ladder/2-decoy.rhai"), "temple", 3),
        (include_str!("../ladder/3-bounce.rhai"), "alley", 4),
        (include_str!("../ladder/4-ahead.rhai"), "depot", 3),
        (include_str!("../ladder/5-odds.rhai"), "temple", 1),
    ] {
        let level = course.levels().find(|level| level.name() == board).unwrap();
        let [before, after] = [below, rung].map(|source| mark(source, level, races));
        assert!(after >= before + 5, "{before}, then {after}: {}", rung.lines().next().unwrap());
        below = rung;
    }
}

/// Its hunters are walled in.
fn lane(mode: GameMode) -> Level {
    let board = Board::from_lines(&["Y           #Z", "           X##"]).unwrap();
    let rules = Rules { max_rounds: Some(300), ..Rules::of(mode) };
    Level::new("lane".into(), Ground::Drawn(Arc::new(board)), rules).unwrap()
}

#[test]
fn the_shortest_way_marks_100_and_standing_still_0() {
    for mode in [GameMode::Race, GameMode::Timed, GameMode::Rally, GameMode::Survival] {
        assert_eq!([BEELINE, "()"].map(|source| mark(source, &lane(mode), 1)), [100, 0], "{mode}");
    }
}

#[test]
fn one_step_marks_above_0_even_if_the_bot_turns_back_or_fails() {
    for then in [r#""W""#, "throw"] {
        let source = format!(
            r#"if view.round == 0 {{ "E" }} else if view.round == 1 {{ {then} }} else {{ "stop" }}"#
        );
        assert_eq!(mark(&source, &lane(GameMode::Race), 1), 1, "{then}");
    }
}
