//! A term with a roster, from the teacher's export to the gradebook.

use serde_json::{Value, json};

use crate::harness::{Home, Page, Served, Terminal};

const CANVAS: &str = include_str!("../../../roster/tests/samples/canvas.csv");

/// The rows of CSV that has no quoted cell, without its headings.
fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[track_caller]
pub(crate) fn output(home: &Home, line: &str) -> String {
    let ran = home.run(line);
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    ran.out
}

#[track_caller]
pub(crate) fn refusal(home: &Home, line: &str) -> String {
    let ran = home.run(line);
    assert_eq!((ran.code, &*ran.out), (1, ""), "{line}");
    ran.err
}

pub(crate) fn codes(home: &Home) -> Vec<String> {
    let csv = output(home, "escape roster codes p3 --csv");
    assert!(csv.starts_with("\u{feff}id,name,code,"), "{csv}");
    rows(&csv).iter().map(|row| row[2].to_owned()).collect()
}

fn with_roster() -> Home {
    let home = Home::new();
    home.write("canvas.csv", CANVAS);
    let said = output(&home, "escape roster import p3 canvas.csv");
    assert!(said.contains("  id: SIS User ID\n") && said.contains("p3 has 5 students"), "{said}");
    home
}

/// A student who is in the room, by one of the three ways in.
enum Student {
    AtTerminal(Terminal),
    InBrowser(Page),
}

impl Student {
    fn types_code(mut terminal: Terminal, code: &str) -> Self {
        terminal.sees("personal code").press(&format!("{}\r", code.to_lowercase())).sees("Lobby");
        Self::AtTerminal(terminal)
    }

    fn by_client(home: &Home, server: &Served, code: &str) -> Self {
        Self::types_code(home.terminal(&format!("escape-client {}", server.address)), code)
    }

    fn by_ssh(home: &Home, server: &Served, code: &str) -> Self {
        let options =
            "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known";
        let command = server.ways_in[1].replace("ssh ", &format!("ssh {options} "));
        Self::types_code(home.terminal(&command), code)
    }

    fn by_page(server: &Served, code: &str) -> Self {
        let mut page = Page::open(server, "play", json!({ "code": code }));
        page.hears("seat");
        Self::InBrowser(page)
    }

    fn sets_off(&mut self) {
        match self {
            Self::AtTerminal(terminal) => drop(terminal.sees("Race 1").press("d")),
            Self::InBrowser(page) => {
                page.say(json!({ "type": "key", "command": "E", "round": 1, "serial": 0 }));
            }
        }
    }
}

fn open_class(home: &Home) -> Served {
    let flags = "--roster P3 --board lane.txt --stars 0 --killers 0 --mode race --tick-ms 60 \
                 --ssh-port 0 --web-port 0";
    let mut server = home.serve(flags);
    server.op(r#"{"op":"hold"}"#);
    server
}

/// Each sets off once the one before has finished, so they finish in order. Gives the last status.
fn race_and_go_home(mut server: Served, students: &mut [Student]) -> Value {
    assert_eq!(server.op(r#"{"op":"start"}"#)["event"], "ok");
    server.event(|event| event["event"] == "round" && event["round"] == 1);
    for student in students {
        student.sets_off();
        server.event(|event| event["event"] == "finish");
    }
    server.event(|event| event["event"] == "end");
    // The league has a race only once it is stored, which its results wait for.
    server.status(|status| status["rooms"][0]["phase"] == "results");
    let status = server.status(|status| status["races"] == 1);
    server.op(r#"{"op":"quit"}"#);
    assert!(server.process.0.wait().unwrap().success());
    status
}

#[test]
#[ignore = "needs OpenSSH"]
fn three_classes_by_all_three_ways_in_make_the_right_gradebook() {
    let home = with_roster();
    let [ada, okoro, ortiz, zoe, _] = &codes(&home)[..] else { panic!("not five codes") };

    let server = open_class(&home);
    let first = Student::by_client(&home, &server, ada);
    let second = Student::by_ssh(&home, &server, okoro);
    let third = Student::by_page(&server, ortiz);
    let status = race_and_go_home(server, &mut [first, second, third]);
    assert_eq!(status["absent"], json!(["Zoë d'Arcy-Müller", "李雷"]));
    assert!(!status.to_string().contains(ada));

    let mut server = open_class(&home);
    let first = Student::by_page(&server, okoro);
    let second = Student::by_client(&home, &server, zoe);
    assert_eq!(server.op(r#"{"op":"rename","name":"Sam Ok","to":"Ada"}"#)["event"], "ok");
    race_and_go_home(server, &mut [first, second]);

    home.write("later.csv", &CANVAS.replace("Quill, Ada", "Marsh, Ada"));
    output(&home, "escape roster import p3 later.csv --yes");
    let server = open_class(&home);
    let first = Student::by_ssh(&home, &server, ortiz);
    let second = Student::by_page(&server, ada);
    let third = Student::by_client(&home, &server, okoro);
    let status = race_and_go_home(server, &mut [first, second, third]);
    assert_eq!(status["league"]["most_improved"], "Sam Or");

    let book = output(&home, "escape results --roster p3 --gradebook --csv");
    assert!(book.starts_with("\u{feff}id,name,total,league,attended,races,finishes,class 1 "));
    assert_eq!(
        book.lines().skip(1).collect::<Vec<_>>(),
        [
            "0042,Ada Marsh,155,155,2,2,2,100,,55",
            "0043,Sam Okoro,165,155,3,3,3,55,100,10",
            "0044,Sam Ortiz,110,110,2,2,2,10,,100",
            "0045,Zoë d'Arcy-Müller,10,10,1,1,1,,10,",
            "0046,李雷,,,0,0,0,,,",
        ]
    );
    let details = output(&home, "escape results --roster p3 --gradebook --details --csv");
    assert_eq!(rows(&details)[0][7..15], ["100", "1", "1", "1", "", "0", "", ""]);
    let canvas = output(&home, "escape results --roster p3 --gradebook --for canvas");
    assert_eq!(
        canvas.lines().collect::<Vec<_>>(),
        [
            "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Escape taking part",
            "Points Possible,,,,,100",
            "\"Marsh, Ada\",1001,0042,aquill,Period 3,67",
            "\"Okoro, Sam\",1002,0043,sokoro,Period 3,100",
            "\"Ortiz, Sam\",1003,0044,sortiz,Period 3,67",
            "\"d'Arcy-Müller, Zoë\",1004,0045,zdarcy,Period 3,33",
        ]
    );
    let command =
        "escape results --roster p3 --gradebook --for moodle --add league,2 --separator ;";
    output(&home, &format!("{command} --out m.csv"));
    let files: Vec<_> =
        home.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let read = |start: &str| {
        let file =
            files.iter().find(|it| it.file_name().unwrap().to_string_lossy().starts_with(start));
        std::fs::read_to_string(file.unwrap()).unwrap()
    };
    assert!(read("m.csv").contains("\nSam;Ortiz;0044;;sortiz;67;55\r\n"), "{}", read("m.csv"));
    let second: Vec<_> = read("m-class-2-").lines().skip(1).map(String::from).collect();
    assert_eq!(second, ["Sam;Okoro;0043;;sokoro;100", "Zoë;d'Arcy-Müller;0045;;zdarcy;10"]);
}

#[test]
fn importing_again_keeps_codes_and_a_bad_file_changes_nothing() {
    let home = with_roster();
    let before = codes(&home);
    home.write("bad.csv", "Name,Id\nKim Day,7\nLou Ash,7\n");
    assert!(refusal(&home, "escape roster import p3 bad.csv").contains("the id 7 repeats"));
    assert_eq!(codes(&home), before);

    home.write("later.csv", "Name;Id\nKim Day;0047\nAda Marsh;0042\n");
    let said = output(&home, "escape roster import p3 later.csv --yes");
    for news in ["Added Kim Day (0047)", "is now Ada Marsh (0042)", "kept: Sam Okoro (0043)"] {
        assert!(said.contains(news), "{said}");
    }
    assert_eq!(codes(&home)[..5], before);

    output(&home, "escape roster codes p3 --replace sam+ok");
    output(&home, "escape roster remove p3 0047");
    let is_same: Vec<_> = codes(&home).iter().zip(&before).map(|(new, old)| new == old).collect();
    assert_eq!((codes(&home).len(), is_same), (5, vec![true, false, true, true, true]));
    assert!(refusal(&home, "escape roster add p3 Ada+Marsh").contains("already"));
    assert!(refusal(&home, "escape roster rename p3 0043 ada").contains("another student"));
}

#[test]
fn a_name_stays_text_on_the_slips_and_in_a_spreadsheet() {
    let home = with_roster();
    output(&home, "escape roster add p3 =<script>+Lee");
    output(&home, "escape roster codes p3 --out slips.html");
    let page = std::fs::read_to_string(home.path().join("slips.html")).unwrap();
    assert!(codes(&home).iter().all(|code| page.contains(code)));
    assert!(page.contains("=&lt;script&gt; Lee") && !page.contains("<script"), "{page}");
    for command in ["roster codes p3", "results --roster p3 --gradebook"] {
        assert_eq!(
            rows(&output(&home, &format!("escape {command} --csv")))[5][1],
            "'=<script> Lee"
        );
    }
}

#[test]
fn work_is_handed_in_under_the_id_of_whoever_typed_the_code() {
    let home = with_roster();
    let mut server = home.serve("--roster p3 --workshop");
    let hand_in = format!("escape hand-in {} lane.txt --name Ada", server.address);
    assert!(refusal(&home, &hand_in).contains("personal code"));
    output(&home, &format!("{hand_in} --code {}", codes(&home)[1]));
    let status = server.status(|status| status["workshop"]["hand_ins"][0].is_object());
    assert!(
        status["workshop"].to_string().contains("roster-p3/boards/Sam-Okoro_0043.txt"),
        "{status}"
    );
}

#[test]
fn a_roster_is_erased_only_when_asked_twice_and_not_in_use() {
    let home = with_roster();
    let code = codes(&home).remove(0);
    let server = home.serve("--roster p3 --board lane.txt --tick-ms 10 --max-rounds 20");
    let mut ada = home.terminal(&format!("escape-client {} --code {code}", server.address));
    ada.sees("Lobby").press("\r").sees("Results");
    assert!(refusal(&home, "escape roster erase p3 --yes").contains("running server"));
    drop(server);

    assert!(refusal(&home, "escape roster erase p3").contains("5 students"));
    output(&home, "escape roster erase p3 --yes");
    assert!(refusal(&home, "escape-server --roster p3 --port 0").contains("no roster called p3"));
}
