//! The console against a server that only takes notes, in virtual time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use escape_client::{Depth, Key, Preferences};
use escape_console::Remote;
use escape_emulator::{Emulator, key};
use escape_protocol::control::{
    AddressReport, ClassReport, HandInReport, HeatReport, Op, PlayerReport, Reply, RoomReport,
    StrayCodes, TournamentReport, Unseated, UnseatedReport,
};
use escape_protocol::{Connection, Join, Name, Status, WorkKind};
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::sleep;

const DOWN: &str = "↓";

#[derive(Clone, Default)]
struct Server {
    report: Arc<Mutex<ClassReport>>,
    ops: Arc<Mutex<Vec<Value>>>,
}

impl Remote for Server {
    async fn call(&mut self, op: Op) -> anyhow::Result<Reply> {
        if op == Op::Report {
            return Ok(Reply::Report(self.report.lock().unwrap().clone().into()));
        }
        let mut op = serde_json::to_value(op)?;
        op.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        self.ops.lock().unwrap().push(op);
        Ok(Reply::Ok { message: "done".into() })
    }

    async fn watch(&mut self, _: Join) -> anyhow::Result<Connection> {
        anyhow::bail!("there is nothing to watch")
    }
}

struct Teacher {
    server: Server,
    terminal: Emulator,
    console: JoinHandle<anyhow::Result<()>>,
}

impl Teacher {
    fn of(report: ClassReport) -> Self {
        let server = Server::default();
        *server.report.lock().unwrap() = report;
        let (terminal, mut tty) = Emulator::open(Depth::None);
        let remote = server.clone();
        let console = tokio::spawn(async move {
            escape_console::run(&mut tty, &mut Preferences::default(), remote, None).await
        });
        Self { server, terminal, console }
    }

    /// Sends `text` with `gap` milliseconds between its keys, and lets the console settle.
    async fn types(&mut self, text: &str, gap: u64) -> &mut Self {
        for c in text.chars() {
            self.terminal.press(key(c));
            sleep(Duration::from_millis(gap)).await;
        }
        sleep(Duration::from_secs(2)).await;
        self
    }

    async fn presses(&mut self, keys: &[&str]) -> &mut Self {
        for keys in keys {
            self.types(keys, 100).await;
        }
        self
    }

    async fn screen(&mut self) -> String {
        self.terminal.screen(Duration::from_secs(1)).await
    }

    fn ops(&self) -> Vec<Value> {
        std::mem::take(&mut self.server.ops.lock().unwrap())
    }
}

fn class(phase: &str, students: usize) -> ClassReport {
    let player = |number| PlayerReport {
        name: Name::fitted("ada").numbered(number),
        state: Status::Racing,
        ..PlayerReport::default()
    };
    let room = RoomReport {
        name: Name::fitted("main"),
        phase: phase.into(),
        board: "meadow".into(),
        players: (1..=students).map(player).collect(),
        ..RoomReport::default()
    };
    ClassReport {
        ways_in: vec!["escape-client lab:7000".into()],
        rooms: vec![room],
        ..ClassReport::default()
    }
}

#[tokio::test(start_paused = true)]
async fn a_key_acts_at_once_and_pasted_text_does_nothing() {
    let mut teacher = Teacher::of(class("race", 3));
    teacher.terminal.press(Key::Pasted('h'));
    assert!(teacher.screen().await.contains("nothing was done"));
    sleep(Duration::from_secs(6)).await;
    assert!(!teacher.screen().await.contains("nothing was done"));
    assert_eq!(teacher.ops(), [Value::Null; 0]);

    teacher.terminal.press(key('H'));
    sleep(Duration::from_millis(1)).await;
    assert_eq!(teacher.ops(), [json!({"op": "hold", "on": true})]);
    sleep(Duration::from_secs(60)).await;
    assert!(teacher.screen().await.contains("done"));
}

#[tokio::test(start_paused = true)]
async fn text_that_is_typed_in_the_wrong_window_loses_nothing() {
    // Switches that undo themselves, and the one that only brings on a race.
    let harmless = ["hold", "lock", "code", "aliases", "freeze", "workshop", "start"];
    // This server has no room to watch.
    let letters = || ('a'..='z').filter(|&letter| letter != 'w');
    let in_the_menu = letters().map(|letter| format!("m{letter}"));
    let words =
        ["help", "stop", "quit", "exit", "yes", "reset all\n", "make\nyes", "\nremove\nyes"];
    for word in letters().map(String::from).chain(in_the_menu).chain(words.map(String::from)) {
        let mut report = class("race", 3);
        report.races = 2;
        let mut teacher = Teacher::of(report);
        for op in teacher.types(&format!("{DOWN}{word}\n\n"), 0).await.ops() {
            assert!(harmless.contains(&op["op"].as_str().unwrap()), "{word}: {op}");
        }
        assert!(!teacher.console.is_finished(), "{word}");
    }
}

#[tokio::test(start_paused = true)]
async fn new_levels_take_the_place_of_a_cup_under_way_only_after_a_question() {
    let mut teacher = Teacher::of(class("race", 3));
    assert!(
        teacher.presses(&["mboard\n", "mea\n"]).await.screen().await.contains("Change the levels?")
    );
    assert_eq!(teacher.presses(&["\n"]).await.ops(), [Value::Null; 0]);
    let changed = teacher.presses(&["mboard\n", "mea\n", "↓\n"]).await.ops();
    assert_eq!(changed, [json!({"op": "match", "board": "meadow"})]);
}

#[tokio::test(start_paused = true)]
async fn the_address_is_picked_from_the_machines_own_or_typed() {
    let mut report = class("lobby", 0);
    report.host = "192.0.2.1".into();
    report.addresses = [("192.0.2.1", "wlan0, the main network"), ("10.8.0.2", "tun0, a VPN")]
        .map(|(host, about)| AddressReport { host: host.into(), about: about.into() })
        .into();
    let mut teacher = Teacher::of(report);
    assert!(teacher.screen().await.contains("the menu has other addresses"));
    let menu = "maddress\n";
    let list = teacher.presses(&[menu]).await.screen().await;
    assert!(list.contains("(Keep 192.0.2.1)") && list.contains("tun0, a VPN"), "{list}");
    teacher.presses(&["\n", menu, "↓↓\n", menu, "lab-3\n", "↓\n", menu, "↓↓↓\n"]).await;
    let picks = [
        json!({"op": "address", "host": "10.8.0.2"}),
        json!({"op": "address", "host": "lab-3"}),
        json!({"op": "address"}),
    ];
    assert_eq!(teacher.ops(), picks);
}

#[tokio::test(start_paused = true)]
async fn what_ends_something_names_the_loss_and_no_word_answers_it() {
    let mut report = class("race", 3);
    let heats = vec![HeatReport { heat: 1, ..HeatReport::default() }];
    report.tournament = Some(TournamentReport { heats, ..TournamentReport::default() });
    let mut teacher = Teacher::of(report);
    teacher.presses(&[DOWN]).await;
    for (keys, loss, op) in [
        ("mend\n", "sends 3 students away", json!({"op": "reset"})),
        ("mrestart\n", "the 1 race", json!({"op": "restart"})),
        ("\nremove\n", "ada3 loses their seat", json!({"op": "kick", "name": "ada3"})),
        ("mtour\nheat\nvoid\n", "takes away the places", json!({"op": "void", "heat": 1})),
        ("mtour\nclose\n", "drops the 1 heat", json!({"op": "cancel"})),
    ] {
        for answer in ["\n", "y\n", "yes\n", "2\n", "↓oops\n"] {
            assert!(teacher.presses(&[keys]).await.screen().await.contains(loss), "{keys}");
            assert_eq!(teacher.presses(&[answer]).await.ops(), [Value::Null; 0], "{keys} {answer}");
        }
        assert_eq!(teacher.presses(&[keys, DOWN, "\n"]).await.ops(), [op]);
    }
    assert!(!teacher.presses(&["mquit\n", "yy\n"]).await.console.is_finished());
    assert!(teacher.presses(&["mquit\n", DOWN, "\n"]).await.console.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_students_menu_has_what_fits_them() {
    let mut report = class("race", 1);
    report.kicked = vec![Name::fitted("bo")];
    let name = Name::fitted("bo");
    report.unseated =
        vec![UnseatedReport { name, state: Unseated::Kicked, student: None, member: None }];
    let mut teacher = Teacher::of(report);
    teacher
        .presses(&[DOWN, "\nhelp\n\n", "\nmove\nblue\n", "\nrename\nAda\n", DOWN, "\nre\n"])
        .await;
    let ops = [
        json!({"op": "assist", "name": "ada1", "shield": 20, "lives": 2}),
        json!({"op": "move", "name": "ada1", "room": "blue"}),
        json!({"op": "rename", "name": "ada1", "to": "Ada"}),
        json!({"op": "readmit", "name": "bo"}),
    ];
    assert_eq!(teacher.ops(), ops);
}

#[tokio::test(start_paused = true)]
async fn the_overview_refreshes_behind_a_question_and_speaks_of_the_phase() {
    let mut teacher = Teacher::of(class("race", 2));
    assert!(teacher.presses(&["f"]).await.screen().await.contains("ada1           racing"));
    *teacher.server.report.lock().unwrap() = class("results", 2);
    let screen = teacher.screen().await;
    assert!(
        screen.contains("Freeze every screen") && screen.contains("showing the results of meadow")
    );
    assert!(!screen.contains("racing"), "{screen}");
}

#[tokio::test(start_paused = true)]
async fn boards_and_options_are_picked_from_lists() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().canonicalize().unwrap().join("Mine.TXT");
    std::fs::write(&board, "").unwrap();
    let mut teacher = Teacher::of(class("lobby", 1));
    teacher.presses(&["mtry\n", &format!("{}\n", folder.path().display()), "\n"]).await;
    teacher.presses(&["mboard\n", "mea\n", "mcup\n", "default\n", "mmode\n", "tim\n"]).await;
    teacher
        .presses(&["mo\n", "teams\n", "↓\n", "mo\n", "fog\n", "7\n", "mo\n", "blaster\n", "off\n"])
        .await;
    let changes = [
        json!({"op": "try", "board": board}),
        json!({"op": "match", "board": "meadow"}),
        json!({"op": "match", "script": "default"}),
        json!({"op": "match", "mode": "timed"}),
        json!({"op": "match", "teams": "default"}),
        json!({"op": "match", "fog": 7}),
        json!({"op": "match", "blaster": "off"}),
    ];
    assert_eq!(teacher.ops(), changes);
}

#[tokio::test(start_paused = true)]
async fn the_teacher_is_told_of_old_clients_and_filtered_names_and_can_undo_the_filter() {
    let mut report = class("lobby", 30);
    report.wrong_clients = vec!["192.0.2.5".into()];
    report.rooms[0].players[6].filtered_name = Some(Name::fitted("Dick"));
    let mut teacher = Teacher::of(report);
    insta::assert_snapshot!("overview", teacher.screen().await);
    assert!(
        teacher
            .presses(&["↓↓\t", "\nallow\n"])
            .await
            .screen()
            .await
            .contains("ada7 typed the name \"Dick\"")
    );
    let undo = json!({"op": "rename", "name": "ada7", "to": "Dick"});
    assert_eq!(teacher.presses(&[DOWN, "\n"]).await.ops(), [undo]);
    insta::assert_snapshot!("menu", teacher.presses(&["m"]).await.screen().await);
}

#[tokio::test(start_paused = true)]
async fn rosters_are_offered_at_the_start_and_at_a_reset_and_the_absent_are_shown() {
    let mut report = class("lobby", 0);
    report.rosters = vec!["period 1".into(), "period 2".into()];
    let mut teacher = Teacher::of(report.clone());
    assert!(teacher.screen().await.contains("Which class is this?"));
    let chosen = teacher.presses(&["↓\n"]).await.ops();
    assert_eq!(chosen, [json!({"op": "begin", "roster": "period 2"})]);

    report.roster = Some("period 2".into());
    report.absent = vec!["Sam Okafor".into(), "Zoë Li".into()];
    report.absent_on_screen = ["Sam", "Zoë"].map(Name::fitted).into();
    *teacher.server.report.lock().unwrap() = report.clone();
    assert!(teacher.screen().await.contains("Absent (2): Sam, Zoë"));
    assert!(teacher.presses(&["mabsent\n"]).await.screen().await.contains("Sam Okafor"));
    assert_eq!(
        teacher.presses(&["\n", "mguest\n", "Kim\n"]).await.ops(),
        [json!({"op": "guest", "name": "Kim"})]
    );

    assert!(
        teacher.presses(&["mend\n", "↓\n"]).await.screen().await.contains("Which class is this?")
    );
    // As when the teacher answers on their page.
    *teacher.server.report.lock().unwrap() = ClassReport { begun: true, ..report };
    assert!(!teacher.screen().await.contains("Which class is this?"));
    assert_eq!(teacher.ops(), [json!({"op": "reset"})]);
}

#[tokio::test(start_paused = true)]
async fn enter_alone_never_picks_no_roster_and_stray_codes_lead_to_theirs() {
    let mut report = class("lobby", 0);
    report.rosters = vec!["period 1".into(), "period 2".into()];
    let chosen = Teacher::of(report.clone()).presses(&["\n"]).await.ops();
    assert_eq!(chosen, [json!({"op": "begin", "roster": "period 1"})]);

    (report.races, report.begun) = (1, true);
    report.stray_codes = vec![StrayCodes { roster: "period 2".into(), students: 3 }];
    let mut teacher = Teacher::of(report);
    let screen = teacher.screen().await;
    assert!(
        screen.contains("NO ROSTER") && screen.contains("3 students came with codes of period 2")
    );
    let ops = teacher.presses(&["mclass\n", "\n", "↓\n"]).await.ops();
    assert_eq!(ops, [json!({"op": "begin", "roster": "period 2"})]);
}

#[tokio::test(start_paused = true)]
async fn a_hand_in_stays_picked_while_others_arrive() {
    let work = |name, kind| HandInReport {
        name: Name::fitted(name),
        kind,
        path: format!("/in/{name}").into(),
        version: 1,
    };
    let mut report = class("lobby", 3);
    report.workshop.hand_ins = vec![work("ada1", WorkKind::Pilot), work("ada2", WorkKind::Board)];
    report.workshop.pilots = Some("/in".into());
    let mut teacher = Teacher::of(report);
    assert!(teacher.screen().await.contains("(2): ada1, ada2"));

    teacher.presses(&["mhand\n", "↓↓"]).await;
    teacher
        .server
        .report
        .lock()
        .unwrap()
        .workshop
        .hand_ins
        .insert(0, work("ada3", WorkKind::Board));
    let ops = [
        json!({"op": "try", "board": "/in/ada2"}),
        json!({"op": "workshop", "on": true}),
        json!({"op": "tournament", "minutes": 15, "pilots": "/in"}),
    ];
    assert_eq!(teacher.presses(&["\n", "mwork\n", "mhand\npilots\n", "\n"]).await.ops(), ops);
}

#[tokio::test(start_paused = true)]
async fn a_list_that_does_not_fit_says_how_much_is_out_of_sight() {
    assert!(
        !Teacher::of(class("race", 30)).types("", 0).await.screen().await.contains("more above")
    );

    let mut teacher = Teacher::of(class("race", 100));
    let screen = teacher.types("", 0).await.screen().await;
    let hidden = 100 - screen.matches("racing").count();
    assert!(screen.contains(&format!("(0 more above and {hidden} below;")), "{screen}");
    let screen = teacher.types(&DOWN.repeat(33), 100).await.screen().await;
    assert!(screen.contains("more above and 0 below;"), "{screen}");
}
