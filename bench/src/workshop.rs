//! Thirty students press Run at once, while another races.

use std::net::TcpStream;
use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use escape_arena::STARTER_PILOT;
use escape_game::Board;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use crate::neighbours::listen_in_client;
use crate::process::{Cores, Process, free_port};

const STUDENTS: usize = 30;
/// For the racer's countdown.
const WARM_UP: Duration = Duration::from_secs(6);

type Page = WebSocket<MaybeTlsStream<TcpStream>>;

pub(crate) fn run() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let (port, web_port) = (free_port()?, free_port()?);
    let flags = format!("--port {port} --web-port {web_port} --mode endless --workshop");
    let _server = Process::escape_on(Cores::Both, folder.path(), &Board::reference(), &flags)?;
    println!("| Everyone runs | Last answer s | Racer's longest wait ms |\n|---|---|---|");
    let over = &AtomicBool::new(false);
    scope(|scope| {
        let racer = scope.spawn(move || listen_in_client(port, "racer", over));
        sleep(WARM_UP);
        let timed = requests().and_then(|all| {
            all.into_iter()
                .map(|(name, request)| Ok((name, press_run(web_port, &request)?)))
                .collect()
        });
        over.store(true, Relaxed);
        let rounds = racer.join().ok().context("the racer panicked")??;
        let timed: Vec<(String, [Instant; 2])> = timed?;
        for (name, [began, ended]) in timed {
            let waits = rounds.windows(2).filter(|pair| pair[1] > began && pair[0] < ended);
            let longest = waits.map(|pair| pair[1] - pair[0]).max().unwrap_or_default();
            println!("| {name} | {:.1} | {} |", (ended - began).as_secs_f64(), longest.as_millis());
        }
        Ok(())
    })
}

/// Each exercise's solution, and then pilots that are slower.
fn requests() -> anyhow::Result<Vec<(String, Value)>> {
    let lessons =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/exercises/lessons");
    let solution = |name: &str| std::fs::read_to_string(lessons.join(name).join("solution.rhai"));
    let solve =
        |name: &str, source: String| json!({ "type": "solve", "exercise": name, "source": source });
    let estimate = |source: &str| json!({ "type": "run", "source": source, "last": [] });
    let mut requests = Vec::new();
    for exercise in escape_exercises::Syllabus::built_in().exercises {
        requests.push((exercise.name.clone(), solve(&exercise.name, solution(&exercise.name)?)));
    }
    let every_round = solution("ripples")?.replace("view.round == 0", "true");
    requests.extend([
        ("ripples, searching in every round".into(), solve("ripples", every_round)),
        (
            "a pilot that wastes nearly all its steps".into(),
            solve("breadcrumbs", format!("for i in 0..190000 {{}}\n{}", solution("breadcrumbs")?)),
        ),
        ("a loop that does not end".into(), solve("ripples", "loop {}".into())),
        ("the starter pilot's estimate".into(), estimate(STARTER_PILOT)),
        ("the estimate of 4-ahead".into(), estimate(include_str!("../ladder/4-ahead.rhai"))),
    ]);
    Ok(requests)
}

/// When they pressed it, and when the last had an answer.
fn press_run(port: u16, request: &Value) -> anyhow::Result<[Instant; 2]> {
    let enter = |nth| {
        let (mut page, _) = tungstenite::connect(format!("ws://127.0.0.1:{port}/ws/workshop"))?;
        page.send(json!({ "name": format!("s{nth}") }).to_string().into())?;
        wait_for(&mut page, &["welcome"]).map(|()| page)
    };
    let pages = (0..STUDENTS).map(enter).collect::<anyhow::Result<Vec<_>>>()?;
    let together = &Barrier::new(STUDENTS);
    let began = Instant::now();
    scope(|scope| {
        let press = |mut page: Page| {
            scope.spawn(move || {
                together.wait();
                let sent = page.send(request.to_string().into()).map_err(anyhow::Error::from);
                let answered = sent
                    .and_then(|()| wait_for(&mut page, &["solved", "rough_estimate"]))
                    .map(|()| Instant::now());
                // It stays, so that its closer estimate competes with the others' first answers.
                together.wait();
                page.send(json!({ "type": "log_out" }).to_string().into())?;
                answered
            })
        };
        let students: Vec<_> = pages.into_iter().map(press).collect();
        let mut answers =
            students.into_iter().map(|it| it.join().ok().context("a student panicked")?);
        Ok([began, answers.try_fold(began, |last, answer| anyhow::Ok(last.max(answer?)))?])
    })
}

fn wait_for(page: &mut Page, kinds: &[&str]) -> anyhow::Result<()> {
    loop {
        let message: Value = serde_json::from_slice(&page.read()?.into_data()).unwrap_or_default();
        match message["type"].as_str() {
            Some("said" | "refused") => bail!("the server said {message}"),
            Some(kind) if kinds.contains(&kind) => return Ok(()),
            _ => {}
        }
    }
}
