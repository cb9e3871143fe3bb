//! Looking up boards and scripts.

use std::fs;

use escape_game::{Board, BotStrength, Entrant, GameMode, Ground, Level, Match};
use escape_setup::MatchOptions;

const BOARD: &str = "3 x 7 1\n#######\n#Y Z X#\n#######\n";

#[test]
fn the_built_in_scripts_play_every_board_once() {
    let courses = ["cup", "classic", "homework"].map(|script| {
        MatchOptions { script: Some(script.into()), ..MatchOptions::default() }
            .load()
            .unwrap()
            .course
    });
    let played: Vec<_> =
        courses.iter().flat_map(|course| course.levels().map(Level::name)).collect();
    assert_eq!(played, escape_boards::names().collect::<Vec<_>>());
}

#[test]
fn the_classic_boards_are_clean() {
    let setup = MatchOptions::default().load().unwrap();
    let played: Vec<_> = setup.course.levels().map(|level| level.name()).collect();
    let mut scrolling = 0;
    for name in &played {
        let text = escape_boards::board(name).unwrap();
        let (board, warnings) = Board::parse(text.as_bytes()).unwrap();
        assert_eq!(warnings, [], "{name}");
        scrolling += usize::from(board.rows() > 22 || board.cols() > 75);
    }
    assert!(played.len() >= 8 && scrolling <= 1);
}

#[test]
fn a_script_finds_boards_beside_it_before_built_in_ones_and_flags_override_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("meadow.txt"), BOARD).unwrap();
    let script = "meadow.txt 1 2 points = 3\norchard.txt 1 1 points = 1\nmaze 1 1 points = 1";
    fs::write(folder.path().join("s.txt"), script).unwrap();
    let flags = MatchOptions {
        script: Some(folder.path().join("s.txt")),
        stars: Some(9),
        ..Default::default()
    };

    let course = flags.load().unwrap().course;
    let first = course.level(0).rules();
    assert_eq!((first.stars, first.killers, first.points), (9, 2, 3));
    assert_eq!([0, 1, 3].map(|level| course.level(level).plan(0).board().rows()), [3, 22, 3]);
    assert!(matches!(course.level(2).ground(), Ground::Generated(_)));
}

#[test]
fn every_fault_of_a_script_and_its_boards_is_listed_before_play() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.txt"), BOARD.replace('Z', "Y")).unwrap();
    fs::write(folder.path().join("calm.txt"), BOARD.replace('Z', " ")).unwrap();
    let script = "gone\x1b[2J.txt 1 1 points = 1\ntwo.txt 1 1 points = 1\noops\n\
                  meadow 5000 1 points = 1\ncalm.txt 1 1 points = 1";
    fs::write(folder.path().join("s.txt"), script).unwrap();
    let flags = MatchOptions {
        script: Some(folder.path().join("s.txt")),
        mode: Some(GameMode::Survival),
        ..Default::default()
    };

    let error = flags.load().unwrap_err().to_string();
    let causes = ["no such file", "two.txt: line 3, column 4", "points", "10,000", "spawn spot"];
    assert_eq!(error.lines().count(), causes.len(), "{error}");
    for ((number, line), cause) in (1..).zip(error.lines()).zip(causes) {
        assert!(line.contains(&format!("s.txt: line {number},")) && line.contains(cause), "{line}");
    }
    assert!(!error.contains('\x1b'));
}

#[test]
fn every_team_gets_house_bots_of_the_same_strengths() {
    for teams in 2..=8 {
        let flags =
            MatchOptions { teams: Some(teams), bots: Some(3 * teams), ..Default::default() };
        let setup = flags.load().unwrap();
        let entrants = vec![Entrant::default(); setup.house_bots.len()];
        let game = Match::new(setup.course.level(0).plan(0), entrants);
        for team in 0..teams {
            let bots = game.players().iter().zip(&setup.house_bots);
            let members = bots.filter(|(player, _)| player.entrant.team == Some(team));
            assert!(
                members.map(|(_, &strength)| strength).eq((0..3).map(BotStrength::mixed)),
                "{teams} teams"
            );
        }
    }
}

fn script(folder: &tempfile::TempDir, text: &str) -> MatchOptions {
    let mut options = MatchOptions::default();
    fs::write(options.script.insert(folder.path().join("s.txt")), text).unwrap();
    options
}

#[test]
fn the_cup_has_a_line_to_teach_on_each_board_and_starts_without_keys() {
    let course = MatchOptions::default().or_cup().load().unwrap().course;
    assert!(course.levels().all(|level| level.teaching().is_some()));
    assert!(course.levels().take(5).all(|level| level.plan(0).board().keys_needed() == 0));
    for name in course.levels().map(Level::name) {
        let text = escape_boards::board(name).unwrap();
        let (board, warnings) = Board::parse(text.as_bytes()).unwrap();
        assert!(warnings.is_empty() && board.rows() <= 22 && board.cols() <= 75, "{name}");
    }
}

#[test]
fn the_homework_boards_are_clean() {
    let options = MatchOptions { script: Some("homework".into()), ..MatchOptions::default() };
    let course = options.load().unwrap().course;
    for name in course.levels().map(Level::name) {
        let (_, warnings) = Board::parse(escape_boards::board(name).unwrap().as_bytes()).unwrap();
        assert!(warnings.is_empty(), "{name}");
    }
}

#[test]
fn a_level_names_its_own_options_and_those_asked_for_overrule_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = script(&folder, "meadow 1 1 points = 1 rally, fog 6, lives 2 \"Run laps.\"");
    options.fog = Some(9);
    let level = options.load().unwrap().course.level(0).clone();
    let rules = level.rules();
    assert_eq!((rules.mode, rules.fog, rules.lives), (GameMode::Rally, Some(9), Some(2)));
    assert_eq!(level.teaching(), Some("Run laps."));
    assert_eq!(serde_json::from_value::<Level>(serde_json::json!(level)).unwrap(), level);

    let as_written = escape_setup::load_script(options.script.as_deref().unwrap()).unwrap();
    assert_eq!(as_written.levels[0].level.rules().mode, GameMode::Rally);
    options.mode = Some(GameMode::Survival);
    assert_eq!(options.load().unwrap().course.level(0).teaching(), None);
}

#[test]
fn a_faulty_option_of_a_level_is_listed_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let options = script(&folder, "meadow 1 1 points = 1 fog 99\nmeadow 1 1 points = 1  bots 3");
    let faults = options.load().unwrap_err().0;
    assert_eq!(faults.iter().flat_map(|note| note.place).collect::<Vec<_>>(), [(1, 23), (2, 24)]);
    assert!(faults[0].message.contains("1 to 50") && faults[1].message.contains("of a level"));
}

#[test]
fn a_script_whose_boards_would_fill_the_memory_is_refused_but_may_repeat_one() {
    let folder = tempfile::tempdir().unwrap();
    let board = format!("512 x 512 0 keys 1\nYX$$$$$$$${}{}#", "#".repeat(502), "\n".repeat(511));
    let mut lines = String::new();
    for nth in 0..8 {
        fs::write(folder.path().join(format!("b{nth}")), &board).unwrap();
        lines += &format!("b{nth} 0 0 points = 0\n");
    }
    let error = script(&folder, &lines).load().unwrap_err().to_string();
    assert!(error.contains("limit of 16 million cells"), "{error}");
    assert!(script(&folder, &"b0 0 0 points = 0\n".repeat(1000)).load().is_ok());
}
