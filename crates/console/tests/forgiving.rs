//! The console against a server that only takes notes, in virtual time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use escape_client::{Depth, Key, Preferences};
use escape_console::Remote;
use escape_emulator::{Emulator, key};
use escape_protocol::control::{
    AddressReport, ClassReport, HandInReport, Op, PlayerReport, Reply, RoomReport, StrayCodes,
};
use escape_protocol::{Connection, Join, Name, Status, WorkKind};
use serde_json::{Value, json};
use tokio::task::JoinHandle;
use tokio::time::sleep;

const DOWN: &str = "↓";
const WORDS: [&str; 6] = ["help\n", "yyyy-mm-dd", "yes\n", "xx", "s\nh\nl\n", "reset all\n\n"];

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
            escape_console::run(&mut tty, &mut Preferences::default(), remote, "Stop?").await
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
async fn words_change_nothing_whether_pasted_or_typed_slowly_and_a_lone_key_does() {
    let mut teacher = Teacher::of(class("race", 3));
    for word in WORDS {
        for gap in [0, 80, 500] {
            assert!(teacher.types(word, gap).await.screen().await.contains("nothing was done"));
        }
    }
    teacher.terminal.press(Key::Pasted('h'));
    assert_eq!(teacher.types("", 0).await.ops(), [Value::Null; 0]);
    assert_eq!(teacher.presses(&["H"]).await.ops(), [json!({"op": "hold", "on": true})]);
}

#[tokio::test(start_paused = true)]
async fn the_warning_about_text_goes_by_itself_and_an_answer_stays() {
    let mut teacher = Teacher::of(class("race", 3));
    assert!(teacher.types("help\n", 0).await.screen().await.contains("nothing was done"));
    sleep(Duration::from_secs(6)).await;
    assert!(!teacher.screen().await.contains("nothing was done"));
    teacher.presses(&["h"]).await;
    sleep(Duration::from_secs(60)).await;
    assert!(teacher.screen().await.contains("done"));
}

/// Letters that come this slowly cannot be told from commands.
#[tokio::test(start_paused = true)]
async fn a_word_typed_a_letter_a_second_loses_nothing() {
    // Switches that the same key undoes, and the two that only bring on a race.
    let harmless = ["hold", "lock", "code", "aliases", "freeze", "workshop", "start", "try"];
    // This server has no room to watch.
    let alone = ('a'..='z').filter(|&letter| letter != 'w').map(String::from);
    let words = ["help", "hlp", "stop", "quit", "exit", "back", "pause", "list", "yes", "pcup"];
    for word in alone.chain(words.map(String::from)) {
        let mut report = class("race", 3);
        report.races = 2;
        let mut teacher = Teacher::of(report);
        for op in teacher.types(&format!("{word}\n"), 1000).await.ops() {
            assert!(harmless.contains(&op["op"].as_str().unwrap()), "{word}: {op}");
        }
        assert!(!teacher.console.is_finished(), "{word}");
    }
}

#[tokio::test(start_paused = true)]
async fn new_levels_take_the_place_of_a_cup_under_way_only_after_a_question() {
    let mut teacher = Teacher::of(class("race", 3));
    assert!(teacher.presses(&["b", "mea\n"]).await.screen().await.contains("Change the levels?"));
    assert_eq!(teacher.presses(&["\n"]).await.ops(), [Value::Null; 0]);
    let changed = teacher.presses(&["b", "mea\n", "↓\n"]).await.ops();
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
    assert!(teacher.screen().await.contains("i picks another address"));
    let list = teacher.presses(&["i"]).await.screen().await;
    assert!(list.contains("(Keep 192.0.2.1)") && list.contains("tun0, a VPN"), "{list}");
    teacher.presses(&["\n", "i", "↓↓\n", "i", "lab-3\n", "↓\n", "i", "↓↓↓\n"]).await;
    let picks = [
        json!({"op": "address", "host": "10.8.0.2"}),
        json!({"op": "address", "host": "lab-3"}),
        json!({"op": "address"}),
    ];
    assert_eq!(teacher.ops(), picks);
}

#[tokio::test(start_paused = true)]
async fn what_ends_something_names_the_loss_and_no_word_answers_it() {
    let mut teacher = Teacher::of(class("race", 3));
    teacher.presses(&[DOWN]).await;
    for (key, loss, op) in [
        ("x", "sends 3 students away", json!({"op": "reset"})),
        ("r", "the 1 race", json!({"op": "restart"})),
        ("k", "ada3 loses their seat", json!({"op": "kick", "name": "ada3"})),
    ] {
        for answer in ["\n", "y\n", "yes\n", &format!("{key}\n"), "2\n", "↓oops\n"] {
            assert!(teacher.presses(&[key]).await.screen().await.contains(loss), "{key}");
            assert_eq!(teacher.presses(&[answer]).await.ops(), [Value::Null; 0], "{key} {answer}");
        }
        assert_eq!(teacher.presses(&[key, DOWN, "\n"]).await.ops(), [op]);
    }
    assert!(!teacher.presses(&["y", "yy\n"]).await.console.is_finished());
    assert!(teacher.presses(&["y", DOWN, "\n"]).await.console.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_line_break_in_a_paste_does_not_answer_a_question() {
    let mut teacher = Teacher::of(class("lobby", 1));
    teacher.presses(&["f"]).await.types("Lids\ndown", 0).await;
    assert_eq!(
        teacher.presses(&["\n"]).await.ops(),
        [json!({"op": "freeze", "message": "Lids down"})]
    );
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
    teacher.presses(&["t", &format!("{}\n", folder.path().display()), "\n"]).await;
    teacher.presses(&["b", "mea\n", "p", "default\n", "m", "tim\n"]).await;
    teacher.presses(&["o", "teams\n", "↓\n", "o", "fog\n", "7\n", "o", "blaster\n", "off\n"]).await;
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
    assert!(teacher.presses(&["z"]).await.screen().await.contains("ada7 typed the name \"Dick\""));
    let undo = json!({"op": "rename", "name": "ada7", "to": "Dick"});
    assert_eq!(teacher.presses(&[DOWN, "\n"]).await.ops(), [undo]);
    insta::assert_snapshot!("help", teacher.presses(&["?"]).await.screen().await);
}

#[tokio::test(start_paused = true)]
async fn rosters_are_offered_at_the_start_and_at_a_reset_and_the_absent_are_shown() {
    let mut report = class("lobby", 0);
    report.rosters = vec!["period 1".into(), "period 2".into()];
    let mut teacher = Teacher::of(report.clone());
    assert!(teacher.screen().await.contains("Which class is this?"));
    let chosen = teacher.presses(&["↓\n"]).await.ops();
    assert_eq!(chosen, [json!({"op": "roster", "name": "period 2"})]);

    report.roster = Some("period 2".into());
    report.absent = vec!["Sam Okafor".into(), "Zoë Li".into()];
    *teacher.server.report.lock().unwrap() = report;
    assert!(teacher.screen().await.contains("Absent (2): Sam Okafor, Zoë Li"));
    assert_eq!(
        teacher.presses(&["+", "Kim\n"]).await.ops(),
        [json!({"op": "guest", "name": "Kim"})]
    );

    assert!(teacher.presses(&["x", "↓\n"]).await.screen().await.contains("Which class is this?"));
    assert_eq!(teacher.presses(&["\n"]).await.ops(), [json!({"op": "reset"})]);
}

#[tokio::test(start_paused = true)]
async fn enter_alone_never_picks_no_roster_and_stray_codes_lead_to_theirs() {
    let mut report = class("lobby", 0);
    report.rosters = vec!["period 1".into(), "period 2".into()];
    let chosen = Teacher::of(report.clone()).presses(&["\n"]).await.ops();
    assert_eq!(chosen, [json!({"op": "roster", "name": "period 1"})]);

    report.races = 1;
    report.stray_codes = vec![StrayCodes { roster: "period 2".into(), students: 3 }];
    let mut teacher = Teacher::of(report);
    let screen = teacher.screen().await;
    assert!(
        screen.contains("NO ROSTER") && screen.contains("3 students came with codes of period 2")
    );
    let ops = teacher.presses(&["j", "\n", "↓\n"]).await.ops();
    assert_eq!(ops, [json!({"op": "reset"}), json!({"op": "roster", "name": "period 2"})]);
}

#[tokio::test(start_paused = true)]
async fn a_hand_in_stays_picked_while_others_arrive_and_is_tried_with_one_key() {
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
    assert!(teacher.presses(&["e", "t"]).await.screen().await.contains("pick a board"));

    teacher.presses(&[DOWN]).await;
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
    assert_eq!(teacher.presses(&["t", "o", "u", "\n"]).await.ops(), ops);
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
