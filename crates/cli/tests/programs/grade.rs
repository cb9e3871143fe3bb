//! `escape grade` on made-up downloads.

use std::collections::BTreeMap;
use std::io::Write;

use escape_arena::{Language, STARTER_PILOT};

use crate::harness::Home;
use crate::stored::sample;

/// A hunter in a room of its own, so that a mark is the same on every seed.
const YARD: &str = "4 x 12 1\n############\n#Y       #Z#\n#       X###\n############\n";

pub(crate) type Sheet = BTreeMap<String, BTreeMap<String, String>>;

/// One student's work.
#[derive(Clone)]
struct Work {
    student: String,
    file: &'static str,
    text: String,
    status: &'static str,
}

/// For one language: a file's name and comment sign, then a good, broken, hanging and hungry bot.
fn class_of(file: &'static str, comment: &str, bots: [String; 4]) -> Vec<Work> {
    let [good, broken, hanging, hungry] = bots;
    let copy = format!("{comment} All my own work.\n\n{good}");
    let late = format!("{good}\n").replacen("\"E\"", "(\"E\")", 1);
    let ending = file.rsplit('.').next().unwrap();
    let works = [
        ("good", good, "ok"),
        ("copy", copy, "ok"),
        ("late", late, "late"),
        ("broken", broken, "does not compile"),
        ("hanging", hanging, "too slow"),
        ("hungry", hungry, "out of memory"),
    ];
    works
        .map(|(who, text, status)| Work { student: format!("{who}{ending}"), file, text, status })
        .into()
}

fn pilots() -> Vec<Work> {
    let good = r#"if view.me.at[1] < 7 { "E" } else { "S" }"#;
    let hungry = include_str!("../samples/faults/const-strings.rhai");
    class_of("pilot.rhai", "//", [good, "let =", "loop {}", hungry].map(String::from))
}

/// Each bot does `extra` in round 1, and otherwise goes east to the X.
fn programs() -> Vec<Work> {
    let python = |extra: &str| {
        format!(
            "import sys\nfor n, line in enumerate(sys.stdin, -1):\n  if n == 1: {extra}\n  \
             if n >= 0: print('{{\"round\":%d,\"move\":\"%s\"}}' % (n, \"E\"), flush=True)\n"
        )
    };
    let cpp = |extra: &str| {
        format!(
            r#"#include <stdio.h>
            #include <unistd.h>
            char* volatile kept;
            int main() {{ char line[9999]; for (int n = -1; fgets(line, 9999, stdin); n++) {{
                if (n == 1) {{ {extra} }}
                if (n >= 0) printf("{{\"round\":%d,\"move\":\"%s\"}}\n", n, "E");
                fflush(stdout); }} }}"#
        )
    };
    let java = |extra: &str| {
        format!(
            r#"public class Racer {{ public static void main(String[] a) throws Exception {{
                var in = new java.util.Scanner(System.in);
                for (int n = -1; in.hasNextLine(); n++) {{ in.nextLine();
                    if (n == 1) {{ {extra} }}
                    if (n >= 0) System.out.println("{{\"round\":" + n + ",\"move\":\"" + "E" + "\"}}");
                }} }} }}"#
        )
    };
    [
        class_of(
            "bot.py",
            "#",
            ["pass", "(", "input(); input(); import time; time.sleep(99)", "bytearray(2**30)"]
                .map(python),
        ),
        class_of("bot.cpp", "//", ["", "(", "pause();", "kept = new char[1 << 30];"].map(cpp)),
        class_of(
            "Racer.java",
            "//",
            ["", "(", "Thread.sleep(99999);", "a = new String[1 << 28];"].map(java),
        ),
    ]
    .concat()
}

/// Where each kind of download puts the `nth` student's work.
fn path_in(kind: &str, nth: usize, Work { student, file, status, .. }: &Work) -> String {
    let late = if *status == "late" { "LATE_" } else { "" };
    match kind {
        "canvas" => format!("{student}_{late}10{nth}_7{nth}_{}", file.replace('.', "-2.")),
        "moodle" => format!("{student}_3{nth}_assignsubmission_file_/{file}"),
        "folders" => format!("class/{student}/{file}"),
        _ => format!("{student}.{}.txt", file.rsplit('.').next().unwrap().to_uppercase()),
    }
}

fn write_zip(home: &Home, name: &str, files: &[(String, Vec<u8>)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path().join(name)).unwrap());
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

pub(crate) fn write_folder(home: &Home, name: &str, files: &[(String, Vec<u8>)]) {
    for (path, bytes) in files {
        let path = home.path().join(name).join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
}

pub(crate) fn files<const N: usize>(files: [(&str, &str); N]) -> [(String, Vec<u8>); N] {
    files.map(|(path, text)| (path.into(), text.into()))
}

/// The rows of `grades.csv`, by name.
fn grade(home: &Home, arguments: &str) -> Sheet {
    home.write("yard.txt", YARD);
    let _ = std::fs::remove_dir_all(home.path().join("out"));
    let flags = "--out out --board yard.txt --max-rounds 20 --games 2 --round-timeout 0.3";
    let ran = home.run(&format!("escape grade {arguments} {flags}"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    sheet(home)
}

pub(crate) fn sheet(home: &Home) -> Sheet {
    let mut csv = csv::Reader::from_path(home.path().join("out/grades.csv")).unwrap();
    let rows = csv.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["name"].clone(), row)).collect()
}

pub(crate) fn page(home: &Home, sheet: &Sheet, name: &str) -> String {
    std::fs::read_to_string(home.path().join("out").join(&sheet[name]["feedback"])).unwrap()
}

/// Marks the same work as each kind of download, so every entry is marked four times.
fn assert_marked_alike(class: &[Work]) {
    let home = Home::new();
    let marks = ["canvas", "moodle", "folders", "plain"].map(|kind| {
        let paths: Vec<_> =
            class.iter().enumerate().map(|(nth, it)| path_in(kind, nth, it)).collect();
        let mut download: Vec<_> =
            paths.iter().cloned().zip(class.iter().map(|it| it.text.clone().into())).collect();
        download.extend(files([("__MACOSX/._pilot.rhai", "\0"), (".DS_Store", "\0")]));
        let write = if matches!(kind, "canvas" | "folders") { write_zip } else { write_folder };
        write(&home, kind, &download);

        let sheet = grade(&home, kind);
        assert_eq!(sheet.len(), class.len(), "{sheet:?}");
        let mark = |(work, path): (&Work, &String)| {
            let row = &sheet[&work.student];
            let status = if work.status == "late" && kind != "canvas" { "ok" } else { work.status };
            assert_eq!(
                (&*row["status"], &row["file"]),
                (status, path),
                "{}",
                page(&home, &sheet, &work.student)
            );
            assert_eq!(row["mark"] == "100", matches!(status, "ok" | "late"), "{row:?}");
            let is_twin = work.student.starts_with("good") || work.student.starts_with("copy");
            assert_eq!(row["note"].contains("The same as"), is_twin, "{row:?}");
            assert!(row["mark"] == "100" || !row["note"].is_empty(), "{row:?}");
            row["mark"].clone()
        };
        class.iter().zip(&paths).map(mark).collect::<Vec<_>>()
    });
    assert!(marks.iter().all(|again| *again == marks[0]), "{marks:?}");
}

#[test]
fn pilots_get_the_same_marks_in_every_kind_of_download() {
    assert_marked_alike(&pilots());
}

#[test]
#[ignore = "needs bubblewrap, python3, g++ and javac"]
fn all_four_languages_get_the_same_marks_in_every_kind_of_download() {
    assert_marked_alike(&[pilots(), programs()].concat());
}

#[test]
fn the_scale_the_notes_and_the_feedback() {
    let home = Home::new();
    let slow = r#"if view.round > 5 { if view.me.at[1] < 7 { "E" } else { "S" } }"#;
    write_folder(
        &home,
        "in",
        &files([
            ("starter.rhai", STARTER_PILOT),
            ("still.rhai", "()"),
            ("=1+1<b>.rhai", "\"E\";\n  stepp(\"<script>\")"),
            ("both/bot.py", Language::Python.starter()),
            ("both/pilot.rhai", slow),
            ("essay/essay.docx", ""),
            ("readme.md", ""),
        ]),
    );
    let sheet = grade(&home, "in");
    let mark = |name: &str| sheet[name]["mark"].parse::<u32>().unwrap();
    assert_eq!((sheet.len(), mark("starter"), mark("still")), (5, 100, 0));
    assert!((1..100).contains(&mark("both")) && sheet["both"]["file"] == "both/pilot.rhai");
    assert_eq!(sheet["starter"]["note"], "This is the unchanged starter.");
    assert_eq!([&sheet["essay"]["status"], &sheet["'=1+1<b>"]["status"]], ["no bot", "crashed"]);

    let page = page(&home, &sheet, "'=1+1<b>");
    assert!(
        page.contains("<h1>=1+1&lt;b&gt;</h1>")
            && page.contains("line 2, column 3: there is no function")
    );
    assert!(page.contains("  stepp(\"&lt;script&gt;\")\n  ^") && page.contains("Your worst race"));
}

#[test]
fn with_a_roster_every_student_has_a_row_and_nothing_is_guessed() {
    let home = Home::new();
    let list = "Name,ID\nAda Quill,0042\nSam Okoro,0043\nSam Ortiz,0044\nZoë Müller,0045\n";
    home.write("list.csv", list);
    assert_eq!(home.run("escape roster import p3 list.csv").code, 0);
    let handed_in = ["quillada_7_8_pilot.rhai", "Zoe_0045.rhai", "sam.rhai"];
    write_folder(&home, "in", &files(handed_in.map(|name| (name, STARTER_PILOT))));

    let sheet = grade(&home, "in --roster p3");
    let row = |name: &str| ["id", "status", "mark"].map(|column| sheet[name][column].as_str());
    assert_eq!(row("Ada Quill"), ["0042", "ok", "100"]);
    assert_eq!(row("Zoë Müller"), ["0045", "ok", "100"]);
    assert_eq!(row("Sam Okoro"), ["0043", "missing", ""]);
    assert_eq!((row("sam"), sheet.len()), (["", "ok", "100"], 5));
    assert_eq!(sheet["Sam Ortiz"]["note"], "sam.rhai may be theirs.");
    assert_eq!(home.run("escape grade in --out out --roster p4").code, 1);
}

#[test]
fn a_zip_cannot_write_anywhere_or_unpack_without_bound() {
    let home = Home::new();
    write_zip(&home, "inner.zip", &files([("work/pilot.rhai", STARTER_PILOT)]));
    let inner = std::fs::read(home.path().join("inner.zip")).unwrap();
    write_zip(
        &home,
        "in.zip",
        &[
            ("../../up.rhai".into(), STARTER_PILOT.into()),
            ("huge.rhai".into(), vec![b' '; 3 << 20]),
            ("zipper_1_2_bot.zip".into(), inner),
        ],
    );
    let sheet = grade(&home, "in.zip");
    assert_eq!([&sheet["up"]["file"], &sheet["zipper"]["mark"]], ["up.rhai", "100"]);
    assert!(sheet["huge"]["note"].contains("too large"));
    assert!(home.run("escape grade lane.txt --out out").err.contains("a folder nor a whole zip"));
}

#[test]
#[ignore = "needs bubblewrap, python3, g++ and javac"]
fn ordinary_projects_get_the_mark_of_their_strategy_or_a_blank_with_its_cause() {
    let home = Home::new();
    let sheet = grade(&home, sample("homework/homework.zip").to_str().unwrap());
    assert_eq!((sheet.len(), &*sheet["control"]["mark"]), (14, "100"));
    for (name, row) in &sheet {
        let cause =
            [("notebook", "Jupyter"), ("tar-gz", "archive")].into_iter().find(|it| it.0 == name);
        assert_eq!(row["mark"], if cause.is_some() { "" } else { "100" }, "{row:?}");
        assert!(row["note"].contains(cause.map_or("", |it| it.1)), "{row:?}");
    }

    let [roster, download] =
        ["roster.csv", "download.zip"].map(|it| sample(&format!("homework/blackboard-{it}")));
    assert_eq!(home.run(&format!("escape roster import bb {}", roster.display())).code, 0);
    let sheet = grade(&home, &format!("{} --roster bb", download.display()));
    let rows: Vec<_> =
        sheet.values().map(|row| ["id", "mark", "late"].map(|it| &row[it])).collect();
    assert_eq!(rows, [["0041", "100", ""], ["0042", "100", ""]]);
}

#[test]
#[ignore = "needs bubblewrap, python3, g++ and javac"]
fn a_bot_that_works_at_home_is_found_and_never_gets_0() {
    let home = Home::new();
    let [python, cpp, java] =
        [Language::Python, Language::Cpp, Language::Java].map(Language::starter);
    let tested = format!("{python}\nimport unittest\n");
    let logging =
        format!("#include <stdio.h>\nint logged = fputs(\"a\", fopen(\"log\", \"w\"));\n{cpp}");
    let weighted = java.replacen(
        "class Bot {",
        "class Bot { static { Bot.class.getResource(\"w.txt\").getPath(); }",
        1,
    );
    let entries = [
        ("a/bot.py", &*tested),
        ("a/helper.py", "DIRS = dict(N=1)"),
        ("b/maze_test.py", &tested),
        ("b/hello.py", "print(1)"),
        ("c/src/Bot.java", &weighted),
        ("c/resources/w.txt", "1"),
        ("d/bot.py", python),
        ("d/scratch.py", "input()"),
        ("e/bot.cpp", &logging),
        ("f/bot.cpp", &format!("int depth = DEPTH;\n{cpp}")),
        ("f/Makefile", "CXXFLAGS = -DDEPTH=4"),
        ("g/pilot.rhai", "{\\rtf1 \"E\"}"),
    ];
    write_folder(&home, "in", &files(entries));
    let sheet = grade(&home, "in");
    assert!(weighted != java);
    assert_eq!(
        sheet.values().map(|row| &row["mark"]).collect::<Vec<_>>(),
        ["100", "100", "100", "", "", "", ""],
        "{sheet:?}"
    );
}
