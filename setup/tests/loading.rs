//! Looking up boards and scripts.

use std::fs;

use escape_game::{Board, Entrant, Ground, Match, Mode, Strength};
use escape_setup::MatchFlags;

const BOARD: &str = "3 x 7 1\n#######\n#Y Z X#\n#######\n";

#[test]
fn the_built_in_boards_are_clean_and_the_script_plays_each_once() {
    let setup = MatchFlags::default().load().unwrap();
    let played: Vec<_> = setup.course.levels().map(|level| level.name()).collect();
    assert_eq!(played, escape_boards::BOARDS.iter().map(|&(name, _)| name).collect::<Vec<_>>());
    let mut scrolling = 0;
    for (name, text) in escape_boards::BOARDS {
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
    let mut flags = MatchFlags::default();
    (flags.script, flags.stars) = (Some(folder.path().join("s.txt")), Some(9));

    let course = flags.load().unwrap().course;
    let first = course.level(0).settings();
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
    let mut flags = MatchFlags::default();
    (flags.script, flags.mode) = (Some(folder.path().join("s.txt")), Some(Mode::Survival));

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
        let mut flags = MatchFlags::default();
        (flags.teams, flags.bots) = (Some(teams), Some(3 * teams));
        let setup = flags.load().unwrap();
        let entrants = vec![Entrant::default(); setup.bots.len()];
        let game = Match::new(setup.course.level(0).plan(0), entrants);
        for team in 0..teams {
            let bots = game.players().iter().zip(&setup.bots);
            let members = bots.filter(|(player, _)| player.entrant.team == Some(team));
            assert!(members.map(|(_, &strength)| strength).eq(Strength::ALL), "{teams} teams");
        }
    }
}
