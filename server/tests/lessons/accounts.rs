//! The four accounts of a class, which must agree: students' screens, `status`, the `end` events and
//! the stored results.

use std::collections::BTreeMap;

use escape_protocol::control::ClassReport;
use escape_protocol::{Name, PlayerKind, SeatId, Table};
use escape_store::{ResultRow, standings};
use serde_json::Value;

use crate::school::{Lesson, School};
use crate::student::Screen;

/// A score, and place points.
type Sums = (i64, i64);

pub(crate) struct Accounts {
    pub(crate) screens: Vec<Screen>,
    pub(crate) status: ClassReport,
    /// Since the class began.
    pub(crate) events: Vec<Value>,
    /// Of this class.
    pub(crate) rows: Vec<ResultRow>,
    /// The latest tournament's qualifying table and outcome, as stored.
    pub(crate) tournament: Option<(Table, Option<Table>)>,
}

/// Which two accounts differ, and how.
#[derive(Debug)]
pub(crate) struct Disagreement {
    pub(crate) between: &'static str,
    #[expect(dead_code, reason = "it is for whoever reads the failure")]
    detail: String,
}

fn agree<T: PartialEq + std::fmt::Debug>(
    between: &'static str,
    one: T,
    other: T,
) -> Result<(), Disagreement> {
    let differs = || Disagreement { between, detail: format!("{one:?} against {other:?}") };
    if one == other { Ok(()) } else { Err(differs()) }
}

impl Accounts {
    /// Classes up to `last_ended` are over.
    pub(crate) async fn gather(lesson: &Lesson<'_>, last_ended: i64) -> Self {
        let status = lesson.report().await;
        let School { students, events, .. } = &*lesson.school;
        let results = lesson.school.results();
        let class =
            results.lessons().unwrap().pop().map(|class| class.id).filter(|&id| id > last_ended);
        let tournament = class.and_then(|class| results.tournaments(class).unwrap().pop());
        Self {
            screens: students.iter().map(|student| student.screen()).collect(),
            status,
            events: events.lock().clone(),
            rows: class.map(|class| results.rows(Some(class)).unwrap()).unwrap_or_default(),
            tournament: tournament.map(|stored| (stored.qualifying, stored.outcome)),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Disagreement> {
        self.screens_against_status()?;
        self.status_against_results()?;
        self.events_against_results()
    }

    fn screens_against_status(&self) -> Result<(), Disagreement> {
        for scene in self.screens.iter().filter_map(|screen| screen.scene.as_ref()) {
            let shown = scene.players.iter().map(|player| (&player.name, player.total));
            let room = self.status.rooms.iter().find(|room| *room.name == *scene.info.room);
            let players = room.iter().flat_map(|room| &room.players);
            let told = players.map(|player| (&player.name, player.total));
            agree("screens and status", shown.collect::<Vec<_>>(), told.collect())?;
            let standings = room.and_then(|room| room.standings.as_ref());
            agree("screens and status", scene.standings.as_deref(), standings)?;
        }
        Ok(())
    }

    fn status_against_results(&self) -> Result<(), Disagreement> {
        const BETWEEN: &str = "status and results";
        let stored = standings(&self.rows);
        let line_of = |id: SeatId| stored.iter().find(|line| line.student == i64::from(id.0));
        for player in self.status.rooms.iter().flat_map(|room| &room.players) {
            let Some(id) = player.student else { continue };
            let total = line_of(id).map(|line| line.total).unwrap_or_default();
            agree(BETWEEN, (player.total, player.place_points), (total.score, total.place_points))?;
            let name = player.chosen_name.as_ref().unwrap_or(&player.name);
            agree(BETWEEN, &**name, line_of(id).map_or(&**name, |line| &line.name))?;
        }
        let tables = self.status.rooms.iter().filter_map(|room| room.standings.as_ref());
        for line in
            tables.filter(|table| &*table.title == "Standings").flat_map(|table| &table.lines)
        {
            if line.kind != PlayerKind::House {
                agree(
                    BETWEEN,
                    Some(line.place_points),
                    line_of(line.seat).map(|it| it.total.place_points),
                )?;
            }
        }
        if let Some((shown, (qualifying, outcome))) =
            self.status.tournament.as_ref().zip(self.tournament.as_ref())
        {
            agree(BETWEEN, unnamed(&shown.qualifying), unnamed(qualifying))?;
            agree(BETWEEN, shown.outcome.as_ref().map(unnamed), outcome.as_ref().map(unnamed))?;
        }
        Ok(())
    }

    /// An endless match is stored as it goes, long before its `end`, so those have a test of their own.
    fn events_against_results(&self) -> Result<(), Disagreement> {
        let mut modes = BTreeMap::new();
        let mut races = BTreeMap::new();
        for event in &self.events {
            let room = event["room"].as_str();
            match event["event"].as_str() {
                Some("start") => _ = modes.insert(room, &event["settings"]["mode"]),
                Some("end") if event["counts"] == true && modes[&room] != "endless" => {
                    races.insert(event["race"].as_i64(), event["players"].as_array().unwrap());
                }
                Some("void") => _ = races.remove(&event["race"].as_i64()),
                _ => {}
            }
        }
        let told = races.into_values().flatten().filter_map(|player| {
            Some((
                player["student"].as_i64()?,
                (player["score"].as_i64()?, player["place_points"].as_i64()?),
            ))
        });
        let rows = self
            .rows
            .iter()
            .filter(|row| row.verdict.counts() && row.mode != "endless" && row.kind != "house");
        let stored = rows.map(|row| (row.student, (row.score, row.total.place_points)));
        agree("events and results", summed(told), summed(stored))
    }
}

/// Screens may be showing generated names.
fn unnamed(table: &Table) -> Vec<escape_protocol::TableLine> {
    let mut lines = table.lines.clone();
    for line in lines.iter_mut() {
        line.name = Name::fitted("");
    }
    lines
}

fn summed(scores: impl Iterator<Item = (i64, Sums)>) -> BTreeMap<i64, Sums> {
    let mut sums = BTreeMap::<_, Sums>::new();
    for (student, (score, points)) in scores {
        let sum = sums.entry(student).or_default();
        *sum = (sum.0 + score, sum.1 + points);
    }
    sums
}
