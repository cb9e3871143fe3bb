//! A data folder, its students, and one server after another on it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use escape_protocol::ToServer;
use escape_protocol::control::{ClassReport, Op, Reply};
use escape_server::{Config, Server};
use escape_setup::MatchOptions;
use escape_store::{ResultRow, Store};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::time::sleep;

use crate::student::Student;

/// Six steps east of the start is beside the X, and no hunter can get in.
const LANE: &str = "3 x 10 0\n##########\n#Y      X#\n##########\n";
pub(crate) const SECOND: Duration = Duration::from_secs(1);

/// What outlives a server.
pub(crate) struct School {
    folder: Arc<tempfile::TempDir>,
    pub(crate) options: MatchOptions,
    pub(crate) port: u16,
    pub(crate) carry_on: Option<bool>,
    pub(crate) roster: Option<String>,
    pub(crate) students: Vec<Student>,
    /// The control plane's events, but for those of single rounds.
    pub(crate) events: Arc<Mutex<Vec<Value>>>,
}

/// One run of a server.
pub(crate) struct Lesson<'a> {
    pub(crate) school: &'a mut School,
    pub(crate) server: Server,
}

impl School {
    /// It plays three levels of the lane, for 100, 200 and 300 points.
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let levels = [1, 2, 3].map(|level| format!("lane.txt 0 0 points = {level}00\n"));
        std::fs::write(folder.path().join("lane.txt"), LANE).unwrap();
        std::fs::write(folder.path().join("lanes.txt"), levels.concat()).unwrap();
        let options = MatchOptions {
            script: Some(folder.path().join("lanes.txt")),
            max_rounds: Some(40),
            seed: Some(1),
            ..Default::default()
        };
        Self {
            folder: folder.into(),
            options,
            port: 7000,
            carry_on: None,
            roster: None,
            students: Vec::new(),
            events: Arc::default(),
        }
    }

    /// Another teacher's class, with the same data folder.
    pub(crate) fn next_door(&self) -> Self {
        Self {
            folder: self.folder.clone(),
            options: self.options.clone(),
            port: self.port + 1,
            ..Self::new()
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn config(&self) -> Config {
        let mut config = Config::new(self.options.clone());
        config.data = Some(self.path("data"));
        config.port.asked = self.port;
        config.port.bound = self.port;
        config.carry_on = self.carry_on;
        config.roster.clone_from(&self.roster);
        config.filter_names = true;
        config
    }

    /// Starts a server on a runtime of its own. Unless `lesson` stops it, it then crashes: every task
    /// is dropped where it stands.
    pub(crate) fn run<T>(&mut self, lesson: impl AsyncFnOnce(&mut Lesson) -> T) -> T {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let value = runtime.enable_all().start_paused(true).build().unwrap().block_on(async {
            let server = Server::start(self.config()).unwrap();
            let mut events = server.events().await.unwrap();
            let heard = self.events.clone();
            tokio::spawn(async move {
                while let Some(lines) = events.next().await {
                    let lines = str::from_utf8(&lines).unwrap().lines();
                    let rare = lines.filter(|line| !line.starts_with(r#"{"event":"round""#));
                    heard.lock().extend(rare.map(|line| line.parse::<Value>().unwrap()));
                }
            });
            lesson(&mut Lesson { school: self, server }).await
        });
        for student in &mut self.students {
            student.disconnect();
        }
        value
    }

    pub(crate) fn results(&self) -> Store {
        Store::new(&self.path("data"))
    }

    pub(crate) fn rows(&self) -> Vec<ResultRow> {
        self.results().rows(None).unwrap()
    }

    pub(crate) fn events_called(&self, name: &str) -> Vec<Value> {
        self.events.lock().iter().filter(|event| event["event"] == name).cloned().collect()
    }
}

/// Lets everything happen that needs no time.
pub(crate) async fn settle() {
    sleep(Duration::from_millis(1)).await;
}

impl Lesson<'_> {
    /// The later a student comes, the slower they are off the mark. Gives their index.
    pub(crate) async fn join(&mut self, name: &str) -> usize {
        let index = self.school.students.len();
        let code = self.report().await.code;
        let student = self.school.students.push_mut(Student::new(name, index as u32 % 12 * 2));
        student.connect(&self.server, ToServer::Join, code);
        settle().await;
        index
    }

    /// Races wait for [`Self::race`].
    pub(crate) async fn seat(&mut self, names: &[&str]) {
        self.op(r#"{"op":"hold"}"#).await;
        for name in names {
            self.join(name).await;
        }
    }

    /// Every client that had a seat, and has kept running, tries again.
    pub(crate) async fn reconnect(&mut self) {
        for student in self.school.students.iter_mut().filter(|it| it.screen().seat.is_some()) {
            student.connect(&self.server, ToServer::Rejoin, None);
        }
        settle().await;
    }

    pub(crate) async fn try_op(&self, json: &str) -> Reply {
        let reply = self.server.control(serde_json::from_str(json).unwrap()).await;
        settle().await;
        reply
    }

    #[track_caller]
    pub(crate) fn op(&self, json: &str) -> impl Future<Output = String> {
        let caller = std::panic::Location::caller();
        async move {
            match self.try_op(json).await {
                Reply::Ok { message } => message,
                other => panic!("{caller}: {json} gave {other:?}"),
            }
        }
    }

    pub(crate) async fn report(&self) -> ClassReport {
        let Reply::Report(report) = self.server.control(Op::Report).await else {
            panic!("no report")
        };
        *report
    }

    pub(crate) async fn until(&self, done: impl Fn(&ClassReport) -> bool) -> ClassReport {
        for _ in 0..2000 {
            let report = self.report().await;
            if done(&report) {
                return report;
            }
            sleep(SECOND / 4).await;
        }
        panic!("waited in vain: {:#?}", self.report().await)
    }

    /// Starts a race in a class that is held, and waits for its results.
    pub(crate) async fn race(&self) -> ClassReport {
        self.op(r#"{"op":"start"}"#).await;
        self.until(|class| class.rooms.iter().all(|room| &*room.phase == "results")).await
    }
}

/// Each student's name and total, room by room.
pub(crate) fn totals(class: &ClassReport) -> Vec<(&str, i64)> {
    let players = class.rooms.iter().flat_map(|room| &room.players);
    players.map(|player| (&*player.name, player.total)).collect()
}
