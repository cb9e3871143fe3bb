//! The scripts, boards and modes that a teacher chooses from, each with a picture and a line.

use escape_game::GameMode;
use serde_json::{Map, Value};

use crate::built_in::{CUP, built_in_boards, built_in_scripts};
use crate::{DEFAULT, MatchOptions, SetupError};

pub struct Choice {
    /// The name of the option that it is a value of.
    pub option: &'static str,
    pub name: &'static str,
    pub line: String,
    /// Those of its first few levels.
    pub pictures: Vec<Picture>,
    /// The fields of the `match` operation that chooses it.
    pub change: Map<String, Value>,
}

/// A board, or a sketch of one.
pub struct Picture {
    pub lines: Vec<String>,
    /// The characters that stand for something, and are not just written on the floor.
    pub marks: String,
}

impl Picture {
    /// Of each level that `options` give.
    pub fn of(options: &MatchOptions) -> Result<Vec<Self>, SetupError> {
        let picture = |level: &escape_game::Level| {
            let plan = level.plan(1);
            let board = plan.board();
            let keys = if board.keys_needed() > 0 { "$" } else { "" };
            Self {
                lines: board.lines().into(),
                marks: format!("XYZ{keys}{}", board.portal_marks()),
            }
        };
        Ok(options.load()?.course.levels().map(picture).collect())
    }
}

pub fn catalogue() -> Result<Vec<Choice>, SetupError> {
    const MAX_PICTURES: usize = 4;
    let mut choices = Vec::new();
    let mut offer = |option, name, line: &str, mut pictures: Vec<Picture>| {
        pictures.truncate(MAX_PICTURES);
        let mut change = Map::from_iter([(String::from(option), Value::from(name))]);
        // A script's levels have their own modes.
        change.extend((option == "script").then(|| ("mode".into(), DEFAULT.into())));
        choices.push(Choice { option, name, line: line.into(), pictures, change });
    };
    for name in built_in_scripts() {
        let options = MatchOptions { script: Some(name.into()), ..MatchOptions::default() };
        offer("script", name, about_script(name), Picture::of(&options)?);
    }
    for name in built_in_boards() {
        let options = MatchOptions { board: Some(name.into()), ..MatchOptions::default() };
        let line = match name {
            "maze" => "A new maze for every race.",
            "arena" => "A new open field for every race.",
            drawn => escape_boards::about(drawn),
        };
        offer("board", name, line, Picture::of(&options)?);
    }
    for mode in GameMode::OFFERED.iter().filter_map(|name| name.parse::<GameMode>().ok()) {
        let (line, sketch) = about_mode(mode);
        let picture = Picture { lines: sketch.map(String::from).into(), marks: "XYZPK*=".into() };
        offer("mode", mode.name(), line, vec![picture]);
    }
    Ok(choices)
}

fn about_script(name: &str) -> &'static str {
    match name {
        CUP => "Ten short levels, each with one new thing. The best start for a class.",
        "classic" => "Nine races to the X, each harder than the last.",
        _ => "The five small levels that pilots are marked on.",
    }
}

#[rustfmt::skip]
fn about_mode(mode: GameMode) -> (&'static str, [&'static str; 5]) {
    match mode {
        GameMode::Race | GameMode::Solo => ("One run to the X. The first one there wins.", [
            "###############",
            "#..P    *     #",
            "#.......P   X #",
            "#....P    K   #",
            "###############"]),
        GameMode::Rally => ("Laps for a minute, with checkpoints. Nobody is left waiting.", [
            "###############",
            "#Y..P..=...P..#",
            "#  ######### X#",
            "#..P...=..*...#",
            "###############"]),
        GameMode::Timed => ("Reach the X as often as you can. A catch sends you back to the start.", [
            "###############",
            "#Y......P   X #",
            "#  1  2  3  * #",
            "#Y...P  K     #",
            "###############"]),
        GameMode::Survival => ("Be the last one left, as more and more hunters arrive.", [
            "###############",
            "# *  K   *  K #",
            "#  *   P    * #",
            "# K  *   K  * #",
            "###############"]),
        GameMode::Endless => ("Laps with no end, which anyone may join at any time.", [
            "###############",
            " ..P....P...P..",
            "# *    X    * #",
            " ....P.....P...",
            "###############"]),
        GameMode::ScoreAttack => ("Shoot waves of hunters until your lives are gone.", [
            "###############",
            "#          * *#",
            "# P - - -  K *#",
            "#          * *#",
            "###############"]),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::time::Duration;

    use super::*;

    #[test]
    fn every_choice_has_a_picture_and_a_line_of_its_own_and_can_be_played() {
        let (choices, unset) = (catalogue().unwrap(), MatchOptions::default().or_cup());
        let lines: BTreeSet<_> =
            choices.iter().map(|it| &it.line).filter(|it| !it.is_empty()).collect();
        assert_eq!(lines.len(), choices.len());
        for Choice { name, pictures, change, .. } in &choices {
            let options = unset.changed(change, &unset, Duration::from_millis(150)).unwrap();
            assert!(options.load().is_ok() && !pictures.is_empty(), "{name}");
        }
    }
}
