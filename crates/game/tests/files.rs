//! Boards and scripts, as people type and save them.

use escape_game::{Board, Fault, Layout, Pos, ScriptLine, ScriptText, Sketch, looks_like_script};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const CLEAN: &str = "4 x 9 1\n#########\n#Y  #  Z#\n#      X#\n#########\n";

fn parse(text: &str) -> Result<(Board, Vec<Fault>), Fault> {
    Board::parse(text.as_bytes())
}

fn levels(bytes: &[u8]) -> Vec<Result<ScriptLine, Fault>> {
    let entries = ScriptText::parse(bytes).entries;
    entries.into_iter().map(|entry| Ok(entry?.level)).collect()
}

#[test]
fn a_clean_board_gives_its_places_and_shortest_route() {
    let (board, warnings) = parse(CLEAN).unwrap();
    assert_eq!((board.rows(), board.cols(), board.shortest()), (4, 9, 6));
    assert_eq!((board.start(), board.goal()), (Pos::new(1, 1), Pos::new(2, 7)));
    assert_eq!((board.spawns(), warnings), (&[Pos::new(1, 7)][..], vec![]));
    assert_eq!(board.to_string(), CLEAN);
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.replace("4 x 9", "4x9 "),
        CLEAN.replace("4 x 9", "  4 X 9"),
        CLEAN.replace("4 x 9", "4 × 9"),
        CLEAN.replace('\n', " \t\r\n"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.to_lowercase(),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}My X-Y maze\n\n{}\n\n", CLEAN.replace("1\n", "1\n\n")),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Board::parse(&bytes), parse(CLEAN), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn small_letters_are_decoration_beside_a_capital() {
    let (board, _) = parse(&CLEAN.replace("#      X", "#xyze\u{301}  X")).unwrap();
    assert_eq!((board.lines()[2].as_str(), board.spawns().len()), ("#xyze  X#", 1));
}

#[test]
fn irregular_boards_play_with_warnings_that_give_the_place() {
    let (board, warnings) = parse(&CLEAN.replace("4 x 9 1", "9 x 4 2").replace("X#", "X")).unwrap();
    assert_eq!(board.shortest(), 6);
    let places: Vec<_> = warnings.iter().map(|w| (w.line, w.column)).collect();
    assert_eq!(places, [(1, 1), (1, 1), (4, 9), (4, 9)]);
    assert!(warnings[0].message.contains("9 × 4") && warnings[0].message.contains("4 × 9"));
}

#[test]
fn refusals_give_line_column_and_cause() {
    for (text, line, column, cause) in [
        (CLEAN.replace("4 x 9 1\n", ""), 1, 1, "no header"),
        (CLEAN.replace("9 1", "9"), 1, 1, "number of spawn spots"),
        ("meadow 3 0".into(), 1, 1, "--script"),
        (CLEAN.replace('X', " "), 2, 1, "no X"),
        (CLEAN.replace('Z', "Y"), 3, 8, "second Y"),
        (CLEAN.replace("Y ", "Y\t"), 3, 3, "tab"),
        (CLEAN.replace("Y ", "Y\u{1b}"), 3, 3, "control"),
        (CLEAN.replace("Y ", "Y\u{202e}"), 3, 3, "control"),
        (CLEAN.replace("Y ", "Y迷"), 3, 3, "double-width"),
        (CLEAN.replace("#      X", "#   #  X"), 4, 8, "cannot be reached"),
        (format!("1 x 1 0\nYX{}", "#".repeat(511)), 2, 513, "512 columns"),
        (format!("1 x 1 0\nYX\n{}", "#\n".repeat(512)), 514, 1, "512 rows"),
        ("#".repeat((1 << 20) + 1), 1, 1, "1 MiB"),
    ] {
        let fault = parse(&text).unwrap_err();
        assert_eq!((fault.line, fault.column), (line, column), "{fault}");
        assert!(fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn scripts_ignore_blanks_case_and_comments() {
    let text = "\u{feff}# Week 1\r\n\r\n  my board #2.txt\t5  1 POINTS=70 # easy\r\n";
    let level =
        ScriptLine { line: 3, board: "my board #2.txt".into(), stars: 5, killers: 1, points: 70 };
    assert_eq!(levels(text.as_bytes()), [Ok(level)]);
    assert!(looks_like_script(text.as_bytes()) && !looks_like_script(CLEAN.as_bytes()));
}

#[test]
fn every_fault_of_a_script_is_listed() {
    let text = "a.txt 5 1\na.txt five 1 points = 1\na.txt 5 1 points = 1,000\n5 1 points = 1\n";
    let faults = levels(text.as_bytes()).into_iter().map(Result::unwrap_err);
    let places: Vec<_> = faults.map(|fault| (fault.line, fault.column)).collect();
    assert_eq!(places, [(1, 10), (2, 7), (3, 20), (4, 1)]);
    assert!(levels(b"# nothing")[0].is_err());
}

/// Walls that touch no outer wall, even by a corner, have a loop around them.
fn has_loop(board: &Board) -> bool {
    let mut grid: Vec<Vec<u8>> = board.lines().iter().map(|line| line.clone().into()).collect();
    let mut stack = vec![(0usize, 0usize)];
    while let Some((row, col)) = stack.pop() {
        if grid.get(row).and_then(|line| line.get(col)) == Some(&b'#') {
            grid[row][col] = b' ';
            stack.extend(
                (0..9).map(|n| ((row + n / 3).wrapping_sub(1), (col + n % 3).wrapping_sub(1))),
            );
        }
    }
    grid.concat().contains(&b'#')
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_board_that_is_read_is_written_back_the_same(grid in "[ #]{0,9}Y[ #\nz.]{0,30}X[ #\nZé\t]{0,9}") {
        if let Ok((board, _)) = parse(&format!("1 x 1 0\n{grid}")) {
            prop_assert_eq!(parse(&board.to_string()).unwrap().0, board);
        }
    }

    #[test]
    fn any_bytes_give_a_level_or_a_fault(bytes: Vec<u8>, text in "([a#= é\n]|points|12){0,20}") {
        for bytes in [bytes, text.into_bytes()] {
            prop_assert!(!levels(&bytes).is_empty());
            prop_assert!(Board::parse(&bytes).is_err());
        }
    }

    #[test]
    fn generated_boards_are_clean_with_spawn_spots_away_from_the_start(
        rows in 7usize..40, cols in 7usize..90, seed: u64,
    ) {
        for layout in [Layout::Maze, Layout::Arena] {
            let board = layout.board(rows, cols, seed);
            prop_assert_eq!(parse(&board.to_string()), Ok((layout.board(rows, cols, seed), vec![])));
            prop_assert_eq!((board.rows(), board.cols()), (rows, cols));
            prop_assert_eq!(board.spawns().len(), layout.board(rows, cols, 0).spawns().len());
            let away = (rows + cols - 6) as u32 / 3;
            prop_assert!(board.spawns().iter().all(|spot| spot.distance(board.start()) > away));
            prop_assert!(!board.spawns().is_empty());
            prop_assert!(layout == Layout::Arena || has_loop(&board));
        }
    }
}

const KEYS: &str = "3 x 9 0 portals 1 keys 2\n#########\n#Y$1$1$X#\n#########\n";

#[test]
fn keys_are_named_in_the_header_in_any_order_and_are_otherwise_floor() {
    let (board, warnings) = parse(KEYS).unwrap();
    assert_eq!((board.keys().len(), board.keys_needed(), warnings), (3, 2, vec![]));
    assert_eq!(board.to_string(), KEYS);
    assert_eq!(parse(&KEYS.replace("portals 1 keys 2", "Keys 2  Portals 1")), parse(KEYS));
    assert_eq!(parse(&KEYS.replace("keys 2", "keys")).unwrap().0.keys_needed(), 3);
    assert_eq!(parse(&KEYS.replace(" keys 2", "")).unwrap().0.keys(), []);
}

#[test]
fn faulty_keys_are_refused_with_the_cure() {
    for (text, cure) in [
        (KEYS.replace("keys 2", "keys 4"), "write `keys 3`"),
        (KEYS.replace("keys 2", "keys 0"), "write `keys 3`"),
        (KEYS.replace("keys 2", "keys two"), "write `keys 3`"),
        (KEYS.replace('$', " "), "put a $"),
        ("1 x 4 0 keys 1\nYX#$".into(), "open a gap"),
        ("1 x 11 0 keys 1\nYX$$$$$$$$$".into(), "limit of 8 keys"),
    ] {
        let fault = parse(&text).unwrap_err();
        assert!(fault.message.contains(cure), "{text}: {fault}");
    }
}

#[test]
fn a_file_that_is_not_utf8_is_refused_where_it_first_goes_wrong() {
    let fault = Board::parse(b"1 x 9 0\r\nY f\xeate\x85 X").unwrap_err();
    assert_eq!((fault.line, fault.column), (2, 4));
    assert!(fault.message.contains("Save As"), "{fault}");

    let header = Board::parse(b"1 \xd7 3 0\nY X").unwrap_err();
    assert_eq!((header.line, header.column, &header.message), (1, 3, &fault.message));
    let level = ScriptText::parse(b"f\xeate.txt 1 1 points = 5").entries.remove(0).unwrap_err();
    assert_eq!((level.line, level.column, &level.message), (1, 2, &fault.message));
}

#[test]
fn a_title_or_a_comment_need_not_be_utf8() {
    assert_eq!(Board::parse(&[b"By Ren\xe9e\n", CLEAN.as_bytes()].concat()), parse(CLEAN));
    assert_eq!(
        ScriptText::parse(b"# By Ren\xe9e\na.txt 1 1 points = 5 # la f\xeate"),
        ScriptText::parse(b"# By Renee\na.txt 1 1 points = 5 # la fete")
    );
}

#[test]
fn a_hunter_drawn_in_the_grid_gets_a_warning_but_a_word_or_a_border_does_not() {
    let warnings = |row: &str| parse(&CLEAN.replace("#      X#", row)).unwrap().1;
    let [warning] = &warnings("# K  * X#")[..] else { panic!("one warning") };
    assert_eq!((warning.line, warning.column), (4, 3));
    assert!(warning.message.contains("1 more") && warning.message.contains("put a Z"), "{warning}");
    assert_eq!(warnings("#Kim **X#"), []);
}

#[test]
fn a_sketch_reads_a_board_that_cannot_be_played_and_writes_a_true_header() {
    let sketch = Sketch::read(b"9 x 9 9 keys portals 1\n\n#$ 1\n#Z $ #\n").unwrap();
    assert_eq!(sketch.to_string(), "2 x 6 1 portals 1 keys 2\n#$ 1\n#Z $ #\n");
}

#[test]
fn options_and_a_line_for_the_players_may_follow_the_points() {
    let text =
        "Cup # the finals\na=b.txt 1 2 points = 3, fog = 6, rally “The \"B\" room #1: a = b” # why";
    let script = ScriptText::parse(text.as_bytes());
    let [Ok(entry)] = &script.entries[..] else { panic!("{script:?}") };
    assert_eq!((&*entry.level.board, entry.level.points, script.is_cup), ("a=b.txt", 3, true));
    assert_eq!((&*entry.options, entry.options_column), ("fog = 6, rally", 25));
    assert_eq!(entry.teaching.as_deref(), Some("The \"B\" room #1: a = b"));
}

#[test]
fn a_faulty_line_for_the_players_is_refused() {
    let long = format!("\"{}\"", "a".repeat(77));
    for (ending, cause) in [
        ("\"open", "closing quote"),
        ("\"first\" rally", "comes last"),
        ("\"a\x1b[2J\"", "invisible"),
        (&long, "76 columns"),
    ] {
        let script = ScriptText::parse(format!("a 1 1 points = 1 {ending}").as_bytes());
        let fault = script.entries[0].as_ref().unwrap_err();
        assert!(fault.message.contains(cause) && fault.column == 18, "{fault}");
    }
}
