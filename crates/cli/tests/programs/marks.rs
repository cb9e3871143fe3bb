//! Marks from one run to the next: whose row they are on, and that none is lost.

use serde_json::json;

use crate::grade::{files, page, sheet, write_folder};
use crate::harness::{Home, Page, Ran};
use crate::privacy::LESSON;

const LIST: &str = "Name,ID\nAda Quill,0042\nSam Okoro,0043\nSam Ortiz,0044\nZoë Müller,0045\n";
const RACES: &str = "--board lane.txt --max-rounds 20 --games 1";
/// On the lane they mark 100, 46 and 0.
const QUICK: &str = r#""E""#;
const SLOW: &str = r#"if view.round > 6 { "E" }"#;
const STILL: &str = "()";

#[track_caller]
fn grade(home: &Home, arguments: &str) -> Ran {
    let ran = home.run(&format!("escape grade --out out {arguments}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran
}

fn marks(home: &Home) -> Vec<String> {
    sheet(home).iter().map(|(name, row)| format!("{name}={}", row["mark"])).collect()
}

fn home_with(list: &str, work: &[(&str, &str)]) -> Home {
    let home = Home::new();
    home.write("list.csv", list);
    assert_eq!(home.run("escape roster import p3 list.csv").code, 0);
    work.iter().for_each(|&file| write_folder(&home, "in", &files([file])));
    home
}

fn edit_sheet(home: &Home, edit: impl Fn(String) -> String) {
    home.write("out/grades.csv", &edit(read(home, "out/grades.csv")));
}

fn read(home: &Home, path: &str) -> String {
    std::fs::read_to_string(home.path().join(path)).unwrap()
}

/// The last cell of each line.
fn last_column(csv: &str) -> Vec<&str> {
    csv.lines().filter_map(|line| line.rsplit(',').next()).collect()
}

fn homework_column(home: &Home) -> String {
    last_column(&home.run("escape results --roster p3 --gradebook --csv").out).join("|")
}

#[test]
fn a_student_is_followed_from_a_slip_through_two_lessons_and_a_regrade_to_moodle() {
    let with_ids =
        "Name,ID\nAda Quill,2024/001\nSam Okoro,2024/002\nKim Lee,2024/003\nLou Ash,2024/004\n";
    let without = "Name,Email\nAda Quill,a@example.edu\nSam Okoro,s@example.edu\nKim Lee,k@example.edu\nLou Ash,l@example.edu\n";
    for (list, adas_cells) in
        [(with_ids, "Ada,Quill,2024/001,,"), (without, "Ada,Quill,,a@example.edu,")]
    {
        let home = home_with(list, &[]);
        let slips = home.run("escape roster codes p3 --csv").out;
        let code =
            |row: usize| slips.lines().nth(row).unwrap().split(',').nth(2).unwrap().to_owned();
        let mut server = home.serve(LESSON);
        let hand_in = |server: &_, row, text: &str| {
            let mut workshop = Page::open(server, "workshop", json!({ "code": code(row) }));
            workshop.say(json!({ "type": "hand_in", "kind": "pilot", "text": text })).hears("said");
        };
        hand_in(&server, 1, STILL);
        hand_in(&server, 2, QUICK);
        server.op(r#"{"op":"reset"}"#);
        server.op(r#"{"op":"workshop"}"#);
        hand_in(&server, 1, SLOW);
        hand_in(&server, 3, "let =");

        let said = grade(&home, &format!("--roster p3 {RACES} --for moodle")).out;
        assert_eq!(marks(&home), ["Ada Quill=46", "Kim Lee=", "Lou Ash=", "Sam Okoro=100"]);
        assert_eq!(
            [&sheet(&home)["Kim Lee"]["status"], &sheet(&home)["Lou Ash"]["status"]],
            ["refused", "missing"]
        );
        let (_, list) = said.split_once("These need your eye").unwrap();
        assert!(
            list.contains("Kim Lee: They tried")
                && list.contains("Lou Ash: No work")
                && !list.contains("Ada"),
            "{list}"
        );

        hand_in(&server, 1, r#"if true { "E" }"#);
        hand_in(&server, 2, STILL);
        grade(&home, "--student Ada");
        assert_eq!(marks(&home), ["Ada Quill=100", "Kim Lee=", "Lou Ash=", "Sam Okoro=100"]);
        let moodle = read(&home, "out/moodle.csv");
        assert_eq!(moodle.lines().nth(1).unwrap(), format!("{adas_cells},100"));
        assert_eq!(last_column(&moodle), ["Escape homework out", "100", "100"]);
        assert_eq!(homework_column(&home), "homework out|100|100||");

        // The folder of hand-ins is the same work, whatever its files are called.
        grade(&home, "escape/hand-ins/roster-p3");
        assert_eq!(homework_column(&home), "homework out|100|0||");
        assert_eq!(home.run("escape undo").code, 0);
        assert_eq!(homework_column(&home), "homework out|100|100||");
        assert_eq!(read(&home, "out/moodle.csv"), moodle);
        let next = home.run(&format!("escape grade --roster p3 --out next {RACES}")).out;
        assert!(!next.contains("before out was marked"), "{next}");
        let last = home.run(&format!("escape grade --roster p3 --out last {RACES}")).out;
        assert!(last.contains("Ada Quill: This was handed in before next was marked"), "{last}");
    }
}

#[test]
fn what_the_teacher_typed_outlasts_later_runs_however_the_sheet_was_saved() {
    let home = Home::new();
    write_folder(
        &home,
        "in",
        &files([("ada.rhai", SLOW), ("kim.rhai", STILL), ("sam.rhai", QUICK)]),
    );
    grade(&home, &format!("in {RACES}"));
    edit_sheet(&home, |sheet| {
        let mut lines: Vec<_> = sheet
            .lines()
            .map(|line| format!("{};", line.replace("ran, and", "ran and").replace(',', ";")))
            .collect();
        lines[0] += "effort";
        lines[1] = lines[1].replace(";46;ok", ";62,5;ok") + "high";
        lines[1..].reverse();
        lines.join("\n") + "\n;lou;;70"
    });
    home.write("kim.rhai", SLOW);
    grade(&home, "kim.rhai");
    assert_eq!(marks(&home), ["ada=62.5", "kim=46", "lou=70", "sam=100"]);

    grade(&home, "in --override sam=90 --reason late");
    let after = sheet(&home);
    assert_eq!(marks(&home), ["ada=62.5", "kim=46", "lou=70", "sam=90"]);
    assert_eq!(["effort", "earned"].map(|it| &after["ada"][it]), ["high", "46"]);
    assert_eq!(after["sam"]["reason"], "late");
    assert!(page(&home, &after, "sam").contains("90 <small>set by your teacher"));

    grade(&home, "--override sam=");
    edit_sheet(&home, |sheet| sheet.replace("62.5", "46"));
    grade(&home, "in");
    assert_eq!(marks(&home), ["ada=46", "kim=46", "lou=70", "sam=100"]);
    assert!(page(&home, &after, "sam").contains("Your worst race"));
    assert!(home.run("escape grade --out out --override sam=90").err.contains("give a reason"));
}

#[test]
fn a_sheet_that_stayed_open_through_a_regrade_does_not_undo_it() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", STILL), ("Sam-Okoro.rhai", SLOW)]);
    grade(&home, &format!("in --roster p3 {RACES}"));
    let open = read(&home, "out/grades.csv");
    home.write("fixed.rhai", QUICK);
    grade(&home, "fixed.rhai --student 0042");
    home.write("out/grades.csv", &open.replace(",46,ok", ",55,ok"));
    assert_eq!(homework_column(&home), "homework out|100|55||");
    let export = home.run("escape results --roster p3 --gradebook --for canvas --add marks").out;
    assert_eq!(last_column(&export), ["Escape homework out", "100", "100", "55"]);
}

#[test]
fn work_that_cannot_be_marked_never_wipes_a_mark_and_a_second_bot_is_never_guessed() {
    let home = Home::new();
    write_folder(
        &home,
        "in",
        &files([("ada/pilot.rhai", SLOW), ("sam/a_old.rhai", STILL), ("sam/final.rhai", QUICK)]),
    );
    let said = grade(&home, &format!("in {RACES}")).out;
    assert_eq!(marks(&home), ["ada=46", "sam="]);
    assert!(said.contains("a_old.rhai (0) or final.rhai (100)"), "{said}");

    grade(&home, "in/sam/final.rhai --student sam");
    write_folder(&home, "in", &files([("sam/third.rhai", SLOW)]));
    assert!(grade(&home, "in").out.contains("sam: The earlier mark stays"));
    write_folder(&home, "in", &files([("ada/pilot.rhai", QUICK)]));
    grade(&home, "in/ada/pilot.rhai");
    assert_eq!(marks(&home), ["ada=100", "sam=100"]);
}

#[test]
fn when_the_evidence_disagrees_the_teacher_says_whose_it_is_once() {
    let home = home_with(LIST, &[("Kim_0042.rhai", SLOW), ("sam.rhai", QUICK)]);
    grade(&home, &format!("in --roster p3 {RACES}"));
    assert!(!homework_column(&home).contains("homework"));
    assert_eq!(sheet(&home)["Sam Ortiz"]["note"], "sam.rhai may be theirs.");

    let mut terminal = home.terminal("escape grade in --out out");
    terminal.sees("Kim_0042.rhai may be from Ada Quill").press("Zoë Müller\r");
    terminal
        .sees("sam.rhai may be from")
        .press("Sam\r")
        .sees("nobody on the roster is Sam")
        .press("0044\r");
    assert_eq!(terminal.exits(), 0);
    assert_eq!(homework_column(&home), "homework out|||100|46");

    grade(&home, "in --match sam.rhai=Sam+Okoro");
    assert_eq!(marks(&home), ["Ada Quill=", "Sam Okoro=100", "Sam Ortiz=", "Zoë Müller=46"]);
    assert!(sheet(&home).values().all(|row| row["note"].is_empty()));
}

#[test]
fn a_groups_work_is_given_to_all_of_it_and_anonymous_work_to_nobody() {
    let list = "Student,ID,SIS User ID\n\"Quill, Ada\",1001,0042\n\"Okoro, Sam\",1002,0043\n\"Lee, Kim\",1003,0044\n";
    let home = home_with(
        list,
        &[("teamred_1001_7_pilot.rhai", QUICK), ("LATE_anon_Qq9rT_5524_pilot.rhai", SLOW)],
    );
    assert!(grade(&home, &format!("in --roster p3 {RACES}")).out.contains("may be a group's"));
    assert_eq!(marks(&home), ["Ada Quill=100", "Kim Lee=", "Sam Okoro=", "anon_Qq9rT=46"]);
    assert_eq!(
        [&sheet(&home)["anon_Qq9rT"]["late"], &sheet(&home)["Ada Quill"]["late"]],
        ["yes", "no"]
    );

    grade(&home, "in --match teamred=0042,0043 --for canvas");
    let canvas = read(&home, "out/canvas.csv");
    assert!(
        canvas.ends_with("\"Quill, Ada\",1001,0042,,,100\r\n\"Okoro, Sam\",1002,0043,,,100\r\n"),
        "{canvas}"
    );
    assert!(!sheet(&home)["Sam Okoro"]["note"].contains("The same as"));
}

#[test]
fn each_assignment_and_class_has_its_own_folder_and_column() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", SLOW), ("Sam-Okoro.rhai", QUICK)]);
    home.write("p4.txt", "Lou Ash\n");
    home.run("escape roster import p4 p4.txt");
    grade(&home, &format!("in --roster p3 --assignment maze1 {RACES}"));
    for other in ["--roster p4", "--assignment maze2"] {
        assert!(
            home.run(&format!("escape grade in --out out {other}")).err.contains("another --out")
        );
    }
    std::fs::remove_dir_all(home.path().join("out")).unwrap();
    grade(&home, &format!("in/Ada-Quill.rhai --roster p3 {RACES}"));
    let book = home.run("escape results --roster p3 --gradebook --csv").out;
    assert!(
        book.contains(",homework maze1,homework out\r\n")
            && book.contains("Okoro,,,0,0,0,100,\r\n"),
        "{book}"
    );
    assert_eq!(home.run("escape roster move p3 0043 p4").code, 0);
    assert_eq!(home.run("escape roster erase p3 --yes").code, 0);
    let book = home.run("escape results --roster p4 --gradebook --csv").out;
    assert_eq!(last_column(&book), ["homework maze1", "100", ""]);
}

#[test]
fn the_seed_is_secret_and_the_same_in_every_run() {
    let home = Home::new();
    write_folder(&home, "in", &files([("ada.rhai", escape_arena::STARTER_PILOT)]));
    let seed = |flags: &str, out: &str| {
        let ran = home.run(&format!("escape grade in --games 1 --out {out}{flags}"));
        let record: serde_json::Value = read(&home, &format!("{out}/record.json")).parse().unwrap();
        let seed = record["terms"]["options"]["seed"].to_string();
        let shown =
            [ran.out, ran.err, read(&home, &format!("{out}/feedback/ada-feedback.html"))].concat();
        assert!(seed == "4711" || !shown.contains(&seed));
        seed
    };
    let first = seed("", "a");
    assert_eq!([seed("", "a"), seed(" --assignment a", "b")], [&*first; 2]);
    assert!(![seed("", "c"), seed(" --data other", "d/a")].contains(&first));
    assert_eq!([seed(" --seed 4711", "a"), seed("", "a")], ["4711"; 2]);
}

#[test]
fn marks_from_before_there_were_records_are_kept() {
    let list = "id,name\n0041,First Student\n0042,Second Student\n0043,Third Student\n";
    let home = home_with(list, &[("Second-Student_0042.rhai", QUICK)]);
    crate::stored::copy_sample("marks-0", &home.path().join("out"));
    edit_sheet(&home, |sheet| sheet.replace(",100,ok", ",95,ok").replace("004", "4"));
    grade(&home, &format!("in --roster p3 {RACES}"));
    assert_eq!(marks(&home), ["First Student=95", "Second Student=100", "Third Student="]);
    assert_eq!(homework_column(&home), "homework out|95|100|");

    home.write("out/grades.csv", "my,own\nfile,here\n");
    assert!(home.run("escape grade in --out out").err.contains("left alone"));
}

#[test]
fn an_old_sheet_changes_only_what_was_typed_into_it() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", SLOW), ("zz.rhai", SLOW)]);
    grade(&home, &format!("in --roster p3 {RACES}"));
    let open = read(&home, "out/grades.csv");
    grade(&home, "in --override Ada=80 --reason ill --match zz=0044");
    home.run("escape roster add p3 Dee+New");
    grade(&home, "--for canvas");
    let typed = open
        .replace("zz.rhai,46", "zz.rhai,55")
        .replace("Okoro-feedback.html,,", "Okoro-feedback.html,,extension");
    home.write("out/grades.csv", &typed);
    home.write("Sam-Okoro.rhai", QUICK);
    grade(&home, "Sam-Okoro.rhai");
    assert_eq!(
        marks(&home),
        ["Ada Quill=80", "Dee New=", "Sam Okoro=100", "Sam Ortiz=55", "Zoë Müller="]
    );
    assert_eq!(sheet(&home)["Sam Okoro"]["note"], "extension");
}

#[test]
fn a_regrade_outlasts_the_download_and_a_namesake_gets_a_row_of_their_own() {
    let home = Home::new();
    let folder = |id| format!("Sam Lee_{id}_assignsubmission_file/pilot.rhai");
    write_folder(
        &home,
        "in",
        &files([(&*folder(31), STILL), ("quillada_1_2_pilot.rhai", "let =")]),
    );
    grade(&home, &format!("in {RACES}"));
    home.write("fixed.rhai", QUICK);
    assert!(
        grade(&home, "fixed.rhai --student Ada+Quill")
            .out
            .contains("quillada earned 0 before, and 100 now")
    );
    grade(&home, "in");
    write_folder(&home, "late", &files([(&*folder(32), SLOW)]));
    grade(&home, "late");
    let sheet = read(&home, "out/grades.csv");
    let marks: Vec<_> = sheet.lines().filter_map(|line| line.split(',').nth(3)).collect();
    assert_eq!(marks, ["mark", "100", "0", "46"]);
}

#[test]
fn marks_outlast_a_restore_a_removal_and_a_lost_record_and_go_to_no_other_records() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", SLOW), ("Sam-Okoro.rhai", QUICK)]);
    home.run("escape backup before.backup");
    grade(&home, &format!("in {RACES}"));
    grade(&home, "--roster p3 --for canvas");
    edit_sheet(&home, |sheet| sheet.replace(",46,ok", ",80,ok"));
    let commands =
        ["roster remove p3 Ada", "roster import p3 list.csv", "restore before.backup --yes"];
    for command in commands {
        assert_eq!(home.run(&format!("escape {command}")).code, 0);
        grade(&home, "--for canvas");
    }
    std::fs::remove_file(home.path().join("out/record.json")).unwrap();
    grade(&home, "--roster p3 --for canvas");
    assert_eq!(homework_column(&home), "homework out|80|100||");

    home.write("others.txt", "Xi Wu\n");
    home.run("escape roster import p3 others.txt --data other");
    assert_eq!(
        home.run(&format!("escape grade in --roster p3 --data other --out a/out {RACES}")).code,
        0
    );
    assert!(home.run("escape grade --out out --data other").err.contains("other records"));
}

#[test]
fn letters_that_excel_saved_as_question_marks_are_no_edit() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", SLOW), ("Sam-Okoro.rhai", QUICK)]);
    grade(&home, &format!("in --roster p3 {RACES} --override 0043=90 --reason Łódź"));
    let typed = read(&home, "out/grades.csv")
        .replace(",46,ok", ",55,ok")
        .replace("Quill-feedback.html,46,", "Quill-feedback.html,46,well done");
    let letters = typed.trim_start_matches('\u{feff}').chars();
    let bytes: Vec<_> =
        letters.map(|letter| if letter.is_ascii() { letter as u8 } else { b'?' }).collect();
    std::fs::write(home.path().join("out/grades.csv"), bytes).unwrap();
    assert_eq!(homework_column(&home), "homework out|55|90||");
    grade(&home, "in");
    let after = sheet(&home);
    assert_eq!(["Ada Quill", "Sam Okoro"].map(|it| &after[it]["reason"]), ["well done", "Łódź"]);
    assert_eq!(after.len(), 4);
}

#[test]
fn a_bad_override_never_costs_a_marking() {
    let home = home_with(LIST, &[("Ada-Quill.rhai", SLOW), ("Sam-Okoro.rhai", QUICK)]);
    let run = |flags| home.run(&format!("escape grade in --out out --roster p3 {RACES} {flags}"));
    for flags in ["--override Ada=80", "--override Ada=lots --reason ill"] {
        assert_eq!(run(flags).code, 1);
        assert!(!home.path().join("out").exists(), "{flags}");
    }
    let ran = run("--override Nobody=70 --override 0043=80% --reason ill");
    assert!(ran.code == 1 && ran.err.contains("nobody on the roster is Nobody"), "{}", ran.err);
    assert_eq!(homework_column(&home), "homework out|46|80||");
}
