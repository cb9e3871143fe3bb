//! Class lists as teachers have them.

mod exports;
mod matching;
mod names;
mod typed;
mod workbooks;

use escape_base::Name;
use escape_roster::{
    ChosenColumns, ClassList, Field, Known, ListError, Match, Person, match_up, screen_names,
};

const CANVAS: &[u8] = include_bytes!("../samples/canvas.csv");
const MOODLE: &[u8] = include_bytes!("../samples/moodle.csv");
const SPREADSHEET: &[u8] = include_bytes!("../samples/spreadsheet.csv");
const PLAIN: &[u8] = include_bytes!("../samples/plain.txt");
const NAMES: [&str; 5] = ["Ada Quill", "Sam Okoro", "Sam Ortiz", "Zoë d'Arcy-Müller", "李雷"];

fn read(bytes: impl AsRef<[u8]>) -> Result<ClassList, ListError> {
    ClassList::read(bytes.as_ref(), &ChosenColumns::default())
}

fn people(bytes: impl AsRef<[u8]>) -> Vec<Person> {
    read(bytes).unwrap().people
}

fn summary(people: &[Person]) -> String {
    let lines: Vec<_> = people.iter().map(|it| format!("{}={}", it.name(), it.id())).collect();
    lines.join("|")
}

fn shown(people: &[Person]) -> Vec<String> {
    screen_names(people.iter().map(|it| (it, None))).iter().map(Name::to_string).collect()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The summary or the refusal.
fn outcome(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).map_or_else(|refusal| refusal.to_string(), |list| summary(&list.people))
}

/// Reports every text that gives anything else.
#[track_caller]
fn assert_all_give(students: &str, texts: &[&str]) {
    let outcomes = texts.iter().map(|text| (text, outcome(text)));
    let wrong: Vec<_> = outcomes.filter(|(_, outcome)| outcome != students).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let refusal = read(bytes).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}

#[track_caller]
fn assert_noted(bytes: impl AsRef<[u8]>, words: &str) {
    let notes = read(bytes).unwrap().notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
}

#[test]
fn every_kind_of_export_gives_the_same_students() {
    for sample in [CANVAS, MOODLE, SPREADSHEET, PLAIN] {
        let class = people(sample);
        assert_eq!(class.iter().map(Person::name).collect::<Vec<_>>(), NAMES);
        assert_eq!(shown(&class), ["Ada", "Sam Ok", "Sam Or", "Zoë", "雷"]);
        let ids = if sample == PLAIN { [""; 5] } else { ["0042", "0043", "0044", "0045", "0046"] };
        assert_eq!(class.iter().map(Person::id).collect::<Vec<_>>(), ids);
        let canvas = people(CANVAS);
        let known: Vec<_> =
            canvas.iter().map(|person| Known { person, is_current: true }).collect();
        assert_eq!(match_up(&known, &class).unwrap(), [0, 1, 2, 3, 4].map(Match::Sure));
    }
}

#[test]
fn canvas_keeps_its_own_id_and_login_and_says_what_it_skipped() {
    let list = read(CANVAS).unwrap();
    assert_eq!([&list.people[0].platform_id, &list.people[0].login], ["1001", "aquill"]);
    assert!(list.columns.contains(&(Field::SchoolId, "SIS User ID".into())));
    assert_eq!(list.skipped, [(2, "Points Possible".into()), (8, "Test Student".into())]);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16 = "\u{feff}Name\tId\r\nAda Quill\t07\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(summary(&people(utf16.collect::<Vec<_>>())), "Ada Quill=07");
    for text in [
        "sep=;\nStudent ID;Full name\n07;Quill, Ada\n",
        "Name:,Ms Lee\n\nName,Id\rAda\u{a0} Quill\u{200b},=\"07\"\rName,Id\rTotal,1\r",
        ",Surname,First_Name,ID number\n,Quill,Ada,'07\n",
        "Name,Id\n-----,--\nＡｄａ Quill,０７\n",
        "Student,ID,SIS User ID\nMögliche Punkte,,\nAda Quill,1001,07\n",
        "Name;Vorname;Id\nQuill;Ada;07\n",
        "Name,Id,Notes\nAda Quill,07,\"two\nlines\"\n",
    ] {
        assert_eq!(summary(&people(text)), "Ada Quill=07", "{text:?}");
    }
    for text in [
        "Period 3\n\n1. Ada Quill\n2. Sam Lee Jr.\n",
        "Name\nQuill, Ada\nLee, Sam, Jr.\n",
        "# mine\n\"Quill, Ada\",,\nSam Lee, Jr.;\n",
    ] {
        assert_eq!(summary(&people(text)), "Ada Quill=|Sam Lee Jr.=", "{text:?}");
    }
}

#[test]
fn an_east_asian_name_keeps_its_order_however_it_is_split() {
    for text in ["김민수", "김 민수", "김, 민수", "First name,Last name\n민수,김"] {
        assert_eq!(summary(&people(text)), "김민수=", "{text}");
    }
}

#[test]
fn a_thai_or_lao_name_keeps_its_spelling() {
    assert_eq!(outcome("Name,ID\nน้ำผึ้ง ใจดี,1\nຄຳ ສີ,2\n"), "น้ำผึ้ง ใจดี=1|ຄຳ ສີ=2");
}

#[test]
fn a_joiner_is_shown() {
    let spelled = people("علی\u{200c}رضا کریمی");
    assert_eq!(shown(&spelled), ["علی\u{200c}رضا"]);
}

#[test]
fn a_doubtful_file_is_refused_with_its_cause() {
    for (text, cause) in [
        (&b"Name,Id\nAda,7\n\nSam,7\n"[..], "the id 7 repeats, on lines 2 and 4"),
        (b"Ada Quill\nada quill\n", "repeats, on lines 1 and 2"),
        (b"Name,Id,Student ID\nAda,1,2\n", "`Id` and `Student ID` are ambiguous"),
        (b"Name,Student\nAda,Sam\n", "`Name` and `Student` are ambiguous"),
        (b"Ada,Quill,0042\n", "line 1 has several columns"),
        (b"Name,Id\nQuill, Ada,7\n", "line 2 has more cells"),
        (b"Name,Id\n\"Ada,7\nSam,8\n", "line 2 opens a quotation mark"),
        (b"Name,Id\n,7\n", "line 2 has no name"),
        (b"Name;Id\nAda;1,23E+11\n", "has rounded"),
        (b"Name\nZo\xeb\n", "CSV UTF-8"),
        (b"Name,Id\n", "names no student"),
    ] {
        let refusal = read(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_teacher_can_choose_the_columns() {
    let chosen = ChosenColumns {
        name: vec!["élève".into()],
        id: Some("student id".into()),
        is_family_first: false,
    };
    let list = ClassList::read("Name,Élève,Id,Student ID\nx,Ada,1,02\n".as_bytes(), &chosen);
    assert_eq!(summary(&list.unwrap().people), "Ada=02");
}

#[test]
fn a_later_list_changes_a_name_but_takes_no_zeros_from_an_id() {
    let mut known = people("Name,Id\nAda Quill,01\nSam Lee,02\nKim Day,03\n");
    let later = people("Name,Id\nKim Day,9\nSam Lee,2\nAda Marsh,01\n");
    known[0].update(&later[2]);
    known[1].update(&later[1]);
    assert_eq!(summary(&known[..2]), "Ada Marsh=01|Sam Lee=02");
}

#[test]
fn screen_names_are_distinct_however_alike_the_students_are() {
    let class = ["Sam Kay", "sam Lee", "Sam Leeds", "Maximiliana-Rose Ash", "Maximiliana-Rosa Bay"];
    let names = shown(&class.map(Person::named));
    assert_eq!(names, ["Sam K", "sam Le", "Sam Le2", "Maximiliana- A", "Maximiliana- B"]);
}

#[test]
fn no_screen_name_is_a_whole_name_of_several_parts() {
    for (class, names) in [
        (&["Sam Li", "Sam Lo", "Sam O", "Sam Ng Jr"][..], &["Sam L", "Sam L2", "Sam", "Sam2"][..]),
        (
            &["王小明", "李 小明", "山田太郎", "山田さくら", "김민준", "やまだたろう"],
            &["小明", "小明2", "太郎", "さくら", "민준", "たろう"],
        ),
        (
            &["Sam Li", "Sam Lin", "Carl Ng", "Carl Nguyen"],
            &["Sam L", "Sam L2", "Carl N", "Carl Ngu"],
        ),
        (&["ada.quill", "マリア・リー", "Cher", "J.R. Day"], &["ada", "マリア", "Cher", "J.R"]),
    ] {
        assert_eq!(shown(&class.iter().map(|name| Person::named(name)).collect::<Vec<_>>()), names);
    }
}
