//! A teacher's slips at the command line, none of which may cost a record.

use std::fs;

use crate::harness::Home;
use crate::term::{codes, output, refusal};

const BEFORE: &str = include_str!("../../../roster/tests/samples/roll-before.csv");
const AFTER: &str = include_str!("../../../roster/tests/samples/roll-after.csv");
const GRADEBOOK: &str = "escape results --roster p3 --gradebook --csv";

/// Kim, the second on the roster, has won one race.
fn after_a_lesson() -> Home {
    let home = Home::new();
    home.write("before.csv", BEFORE);
    home.write("after.csv", AFTER);
    output(&home, "escape roster import p3 before.csv");
    let mut server =
        home.serve("--roster p3 --board lane.txt --tick-ms 10 --max-rounds 300 --mode race");
    let mut kim =
        home.terminal(&format!("escape-client {} --code {}", server.address, codes(&home)[1]));
    kim.sees("Lobby").press("\r");
    server.event(|event| event["event"] == "round");
    kim.press("d").sees("Results");
    server.op(r#"{"op":"quit"}"#);
    home
}

#[test]
fn a_shifted_list_is_refused_without_a_terminal_and_asked_about_with_one() {
    let home = after_a_lesson();
    let before = codes(&home);
    let shown = refusal(&home, "escape roster import p3 after.csv");
    assert!(
        shown.contains("Kim Day (2)    Kim Day (3)    the same student") && shown.contains("--yes"),
        "{shown}"
    );
    home.terminal("escape roster import p3 after.csv")
        .sees("[e]ach")
        .press("\r")
        .sees("nothing was imported");
    assert_eq!(codes(&home), before);

    let mut teacher = home.terminal("escape roster import p3 after.csv");
    teacher.sees("[e]ach").press("e\r").sees("Is Kim Day (3)").press("y\r");
    teacher.sees("Is Sam Okoro (4)").press("y\r").sees("p3 has 4 students");
    assert_eq!(codes(&home)[..3], before);
    let book = output(&home, GRADEBOOK);
    assert!(
        book.contains("\n3,Kim Day,100,100,1,1,1,100\r") && book.contains("\n2,Ben New,,,0,0,0,\r"),
        "{book}"
    );
}

#[test]
fn removing_voiding_and_moving_lose_nothing() {
    let home = after_a_lesson();
    let (book, before) = (output(&home, GRADEBOOK), codes(&home));
    for (slip, cure) in [
        ("roster remove p3 Kim", "roster import p3 before.csv"),
        ("roster remove p3 Kim", "roster add p3 Kim+Day"),
        ("roster merge p3 Kim Ada", "undo"),
        ("results --delete 1", "undo"),
        ("lesson void p3/1 --race 1", "lesson count p3/1 --race 1"),
    ] {
        output(&home, &format!("escape {slip}"));
        assert_ne!(output(&home, GRADEBOOK), book, "{slip}");
        output(&home, &format!("escape {cure}"));
        assert_eq!(
            (output(&home, GRADEBOOK), codes(&home)),
            (book.clone(), before.clone()),
            "{cure}"
        );
    }
    assert!(
        output(&home, "escape log").contains("Merged Kim Day (2) into Ada Quill (1). (undone)")
    );

    home.write("p4.txt", "Lou Ash\n");
    output(&home, "escape roster import p4 p4.txt");
    output(&home, "escape roster move p3 2 p4");
    assert!(output(&home, "escape roster codes p4").contains(&before[1]));
    let moved = output(&home, "escape results --roster p4 --gradebook --csv");
    assert!(
        moved.contains(",other rosters\r") && moved.contains("\n2,Kim Day,100,,1,1,1,100\r"),
        "{moved}"
    );
}

#[test]
fn a_columns_title_is_the_same_in_any_time_zone_and_under_any_title() {
    let home = after_a_lesson();
    let headings = |zone: &str| {
        let book = home.command(GRADEBOOK).env("TZ", zone).output().unwrap().stdout;
        String::from_utf8(book).unwrap().lines().next().unwrap().to_owned()
    };
    let east = headings("EAST-14");
    output(&home, "escape lesson title p3/1 Portals");
    assert_eq!(headings("WEST+12"), east);
    assert!(output(&home, "escape lesson list").contains("Portals"));
}

#[test]
fn out_replaces_only_what_the_same_command_wrote() {
    let home = after_a_lesson();
    let commands = [
        "results --csv",
        "results --totals --csv",
        "results --trace 1",
        "results --roster p3 --gradebook",
        "results --roster p3 --gradebook --for canvas",
        "roster codes p3 --csv",
        "roster codes p3 --slips",
    ];
    let read = |name: &str| fs::read_to_string(home.path().join(name)).unwrap();
    for (nth, command) in commands.iter().enumerate() {
        let write = |file: &str| home.run(&format!("escape {command} --out {file}")).code;
        let own = format!("out{nth}");
        assert_eq!([write("before.csv"), write(&own), write(&own)], [1, 0, 0], "{command}");
        assert_eq!(write("out0"), i32::from(nth > 0), "{command}");
        // As one that an earlier release wrote, of which there is no fingerprint.
        home.write(&format!("old{nth}"), &read(&own));
        assert_eq!(write(&format!("old{nth}")), 0, "{command}");
    }
    home.write("out0", &format!("{}my note", read("out0")));
    assert!(refusal(&home, "escape results --out out0").contains("left alone"));
    refusal(&home, "escape roster codes p3 --replace Kim --out before.csv");
    refusal(&home, "escape run --board lane.txt --bots 1 --trace before.csv");
    assert!(read("before.csv") == BEFORE && !output(&home, "escape log").contains("Replaced"));
}

#[test]
fn a_backup_is_restored_into_an_empty_folder_at_once_and_over_records_only_when_told() {
    let home = after_a_lesson();
    let book = output(&home, GRADEBOOK);
    output(&home, "escape backup term.backup");
    output(&home, "escape restore term.backup --data new");
    assert_eq!(output(&home, &format!("{GRADEBOOK} --data new")), book);

    output(&home, "escape roster erase p3 --student Kim --yes");
    assert!(refusal(&home, "escape restore term.backup").contains("--yes"));
    output(&home, "escape restore term.backup --yes");
    assert_eq!(output(&home, GRADEBOOK), book);
}

#[test]
fn an_import_is_not_undone_once_its_students_have_raced() {
    let home = after_a_lesson();
    assert!(refusal(&home, "escape undo 1").contains("have records since"));
}

#[test]
fn a_student_who_is_in_the_new_classs_list_already_is_one_student_after_the_move() {
    let home = after_a_lesson();
    home.write("p4.csv", "id,name\n2,Kim Day\n");
    assert!(
        output(&home, "escape roster import p4 p4.csv")
            .contains("is on p3 too. If they have changed class, move")
    );
    output(&home, "escape roster move p3 2 p4");
    output(&home, "escape roster import p4 p4.csv");
    let book = output(&home, &GRADEBOOK.replace("p3", "p4"));
    assert!(book.lines().count() == 2 && book.contains("\n2,Kim Day,100,"), "{book}");
}

#[test]
fn a_code_given_to_the_client_finds_its_student_in_a_lesson_without_the_roster() {
    let home = after_a_lesson();
    let mut server = home.serve("--board lane.txt --carry-on no");
    let mut kim =
        home.terminal(&format!("escape-client {} --code {}", server.address, codes(&home)[1]));
    kim.sees("Lobby").sees("Kim");
    assert_eq!(server.op(r#"{"op":"status"}"#)["stray_codes"][0]["roster"], "p3");
}

#[test]
fn an_export_leaves_no_outdated_file_beside_it() {
    let home = after_a_lesson();
    let server = home.serve("--roster p3 --workshop --carry-on no");
    output(
        &home,
        &format!("escape hand-in {} lane.txt --code {}", server.address, codes(&home)[0]),
    );
    let export = "escape results --roster p3 --gradebook --for moodle --out moodle.csv";
    output(&home, &format!("{export} --add league"));
    home.write("moodle-notes.csv", "mine");
    let exist =
        || ["moodle-league.csv", "moodle-notes.csv"].map(|it| home.path().join(it).exists());
    assert_eq!(exist(), [true, true]);
    output(&home, export);
    assert_eq!(exist(), [false, true]);
}
