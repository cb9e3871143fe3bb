//! Seeded lessons of joins, leaves, every operation, stops and crashes.

use std::collections::BTreeSet;
use std::time::Duration;

use escape_game::Dice;
use escape_protocol::control::{ClassReport, Op, Reply};
use escape_protocol::{Name, PlayerKind, ToServer};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::accounts::Accounts;
use crate::school::{Lesson, School, settle};

const LESSONS: u64 = 5;
const SERVERS_A_LESSON: usize = 6;
const MOST_STEPS_A_SERVER: u32 = 80;

/// Decides what happens next, and remembers what it has seen work.
struct Fate {
    dice: Dice,
    last_ended_class: i64,
    /// The class as it stood when its last server stopped.
    left_as: Option<ClassReport>,
    carried_out: BTreeSet<String>,
    history: Vec<String>,
}

#[test]
fn screens_status_events_and_results_agree_after_every_step_of_random_lessons() {
    let mut carried_out = BTreeSet::new();
    let mut rows = 0;
    let lessons = std::env::var("ESCAPE_LESSONS").map_or(LESSONS, |count| count.parse().unwrap());
    for seed in 0..lessons {
        let mut school = School::new();
        let mut fate = Fate {
            dice: Dice::new(seed),
            last_ended_class: 0,
            left_as: None,
            carried_out: BTreeSet::new(),
            history: vec![format!("seed {seed}")],
        };
        for _ in 0..SERVERS_A_LESSON {
            school.run(async |lesson| fate.live(lesson).await);
        }
        carried_out.append(&mut fate.carried_out);
        rows += school.rows().len();
    }
    // The first two change nothing. A guest needs a roster and an address needs ports, so they have
    // tests of their own.
    carried_out.extend(["status", "report", "guest", "address"].map(String::from));
    assert_eq!(carried_out, every_operation());
    assert!(rows > 200, "only {rows} results were stored");
}

/// serde lists them when it meets one that it does not know.
fn every_operation() -> BTreeSet<String> {
    let refusal = serde_json::from_value::<Op>(json!({ "op": "?" })).unwrap_err().to_string();
    refusal.split('`').skip(3).step_by(2).map(String::from).collect()
}

impl Fate {
    async fn live(&mut self, lesson: &mut Lesson<'_>) {
        lesson.reconnect().await;
        if let Some(before) = self.left_as.take() {
            let after = lesson.report().await;
            assert_eq!(lasting(&after), lasting(&before), "{:#?}", self.history);
        }
        for _ in 0..self.dice.below(MOST_STEPS_A_SERVER) {
            self.step(lesson).await;
            self.check(lesson).await;
        }
        // A stop adds an endless match's last laps to the totals. That has a test of its own.
        if lesson.report().await.playing.contains("endless") {
            lesson.op(r#"{"op":"match","mode":"race"}"#).await;
        }
        // Someone is there to come back, so the class must go on.
        lesson.op(r#"{"op":"lock","on":false}"#).await;
        lesson.join("last").await;
        sleep(Duration::from_millis(self.dice.below(10_000).into())).await;
        self.left_as = Some(lesson.report().await);
        let ending = self.dice.pick(&["crash", "crash", "signal", "signal", "quit"]);
        self.history.push(ending.into());
        if ending == "quit" {
            self.carry_out(lesson, json!({ "op": "quit" })).await;
        }
        if ending != "crash" {
            lesson.server.stop().await.unwrap();
        }
    }

    /// A round may end a race while the accounts are being gathered, so they get a second look.
    async fn check(&self, lesson: &Lesson<'_>) {
        if Accounts::gather(lesson, self.last_ended_class).await.check().is_err() {
            settle().await;
            let agreement = Accounts::gather(lesson, self.last_ended_class).await.check();
            agreement.unwrap_or_else(|fault| panic!("{fault:#?} after {:#?}", self.history));
        }
    }

    async fn step(&mut self, lesson: &mut Lesson<'_>) {
        let step = self
            .dice
            .pick(&["wait", "wait", "wait", "join", "join", "student", "op", "op", "op", "op"]);
        let nth = self.dice.below(lesson.school.students.len() as u32) as usize;
        self.history.push(step.into());
        match (step, lesson.school.students.get_mut(nth)) {
            ("wait", _) => sleep(Duration::from_millis(self.dice.below(25_000).into())).await,
            ("student", Some(student)) => match self.dice.below(3) {
                0 => student.leave(),
                1 => student.disconnect(),
                _ => student.connect(&lesson.server, ToServer::Rejoin, None),
            },
            ("op", _) => {
                let op = self.operation(lesson).await;
                self.carry_out(lesson, op).await;
            }
            _ => _ = lesson.join(self.dice.pick(&["ada", "bob", "guest", "Zoë", "fuck"])).await,
        }
        settle().await;
    }

    async fn operation(&mut self, lesson: &Lesson<'_>) -> Value {
        let class = lesson.report().await;
        let players = class.rooms.iter().flat_map(|room| &room.players);
        let names: Vec<_> = players.map(|player| &*player.name).chain(["nobody"]).collect();
        let dice = &mut self.dice;
        let name = dice.pick(&names);
        let on = dice.one_in(3);
        let heat = 1 + dice.below(4);
        match dice.below(30) {
            0 | 1 => json!({ "op": "start" }),
            2 => json!({ "op": "restart" }),
            3 | 4 => {
                json!({ "op": "match", "mode": dice.pick(&["race", "rally", "timed", "endless"]) })
            }
            5 => {
                json!({ "op": "match", "bots": dice.below(3), "teams": dice.pick(&[0, 2]), "practice": dice.one_in(6) })
            }
            6 => json!({ "op": "match", "max_rounds": dice.pick(&[0, 30, 40, 40]) }),
            7 => json!({ "op": "try", "board": lesson.school.path("lane.txt") }),
            8 => json!({ "op": "hold", "on": on }),
            9 => json!({ "op": "freeze" }),
            10..=12 => json!({ "op": "resume" }),
            13 => json!({ "op": "rename", "name": name, "to": dice.pick(&["ada", "cy", "di"]) }),
            14 => json!({ "op": "move", "name": name, "room": dice.pick(&["main", "blue"]) }),
            15 => json!({ "op": "kick", "name": name }),
            16 => {
                json!({ "op": "readmit", "name": class.kicked.first().map_or(name, |name| name) })
            }
            17 => json!({ "op": "aliases", "on": on }),
            18 => json!({ "op": "lock", "on": on }),
            19 => json!({ "op": "code", "on": on }),
            20 => json!({ "op": "assist", "name": name, "shield": dice.below(9), "lives": 1 }),
            21 | 22 => json!({ "op": "tournament", "minutes": 1 + dice.below(2) }),
            23 => json!({ "op": "void", "heat": heat }),
            24 => json!({ "op": "rerun", "heat": heat }),
            25 => json!({ "op": "cancel" }),
            26 => json!({ "op": "workshop", "on": on }),
            27 => json!({ "op": if on { "roster" } else { "begin" } }),
            28 => json!({ "op": "bots", "on": on }),
            _ => json!({ "op": if on { "reset" } else { "start" } }),
        }
    }

    async fn carry_out(&mut self, lesson: &mut Lesson<'_>, op: Value) {
        let reply = lesson.try_op(&op.to_string()).await;
        self.history.push(format!("{op} {reply:?}"));
        let name = op["op"].as_str().unwrap();
        if matches!(reply, Reply::Ok { .. }) {
            self.carried_out.insert(name.into());
        }
        if ["reset", "quit"].contains(&name) {
            let classes = lesson.school.results().lessons().unwrap();
            self.last_ended_class = classes.last().map_or(0, |class| class.id);
            self.left_as = None;
            lesson.school.events.lock().clear();
            lesson.school.students.clear();
        }
    }
}

/// All that a stop must not change. A race under way may be lost, and seats may change rooms.
fn lasting(class: &ClassReport) -> Value {
    let players = class.rooms.iter().flat_map(|room| &room.players);
    let mut students: Vec<_> = players.filter(|player| player.kind != PlayerKind::House).collect();
    students.sort_by_key(|player| player.student);
    let students = students.iter().map(|it| {
        let names: [Option<&Name>; 3] =
            [Some(&it.name), it.chosen_name.as_ref(), it.filtered_name.as_ref()];
        json!([it.student, names, it.total, it.extra_shield, it.extra_lives])
    });
    json!({
        "students": students.collect::<Vec<_>>(),
        "settings": [class.hold, class.locked, class.aliases, class.workshop],
        "words": [Some(&class.playing), class.frozen.as_ref(), class.code.as_ref()],
        "kicked": class.kicked,
        "podium": class.tournament.as_ref().map(|tournament| &tournament.podium),
    })
}

#[test]
fn the_check_fails_when_any_one_account_is_wrong() {
    type Fault = fn(&mut Accounts);
    let faults: [(Fault, &str); 4] = [
        (|it| it.screens[0].scene.as_mut().unwrap().players[1].total += 1, "screens and status"),
        (|it| it.status.rooms[0].players[0].place_points += 1, "status and results"),
        (|it| it.rows[0].total.score += 1, "status and results"),
        (|it| it.events.retain(|event| event["event"] != "end"), "events and results"),
    ];
    School::new().run(async |lesson| {
        lesson.seat(&["ada", "bob"]).await;
        lesson.race().await;
        for (fault, between) in faults {
            let mut accounts = Accounts::gather(lesson, 0).await;
            accounts.check().unwrap();
            fault(&mut accounts);
            assert_eq!(accounts.check().unwrap_err().between, between);
        }
    });
}
