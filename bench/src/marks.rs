//! What the marking scale gives to bots of known quality, and how much of it is luck.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};
use escape_arena::{Arena, Contender, Listener, Pilot, Played, STARTER_PILOT};
use escape_game::{BotStrength, Command, Course, Order};
use escape_grade::{MARKING_SCRIPT, Marker, RACES_PER_LEVEL, Status};
use escape_setup::MatchOptions;
use rayon::prelude::*;

/// Each rung adds one idea of `docs/assignment.md` to the one before. The examples come last.
const PILOTS: [(&str, &str); 8] = [
    ("starter", STARTER_PILOT),
    ("1-wait", include_str!("../ladder/1-wait.rhai")),
    ("2-decoy", include_str!("../ladder/2-decoy.rhai")),
    ("3-bounce", include_str!("../ladder/3-bounce.rhai")),
    ("4-ahead", include_str!("../ladder/4-ahead.rhai")),
    ("5-odds", include_str!("../ladder/5-odds.rhai")),
    ("beeline", include_str!("../../crates/arena/pilots/beeline.rhai")),
    ("wary", include_str!("../../crates/arena/pilots/wary.rhai")),
];
/// Race `i` plays `seed + i`, so seeds that are close would share races.
const BETWEEN_SEEDS: u64 = 100_000;
const REHEARSED_SEED: u64 = 0;

#[derive(clap::Args)]
pub(crate) struct Marks {
    /// How many seeds each bot is marked with
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..))]
    seeds: u64,
    /// Races on each level
    #[arg(long, default_value_t = RACES_PER_LEVEL)]
    races: usize,
    /// Only these rows: pilots by name, `rehearsed` or `house`
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
}

impl Marks {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        let options = MatchOptions { script: Some(MARKING_SCRIPT.into()), ..Default::default() };
        let course = options.load()?.course;
        let races = self.races * course.level_count();
        let marker = |seed| Marker::new(&course, seed, races, Vec::new());
        let markers = (1..=self.seeds).map(|nth| marker(nth * BETWEEN_SEEDS));
        let markers: Vec<_> = markers.collect::<Result<_, _>>()?;

        println!("| Bot | Mean | Standard deviation | Lowest | Highest |\n|---|---|---|---|---|");
        for (name, source) in PILOTS.into_iter().filter(|(name, _)| self.wants(name)) {
            let started = Instant::now();
            print_row(name, &marks(&pilot(name, source)?, &markers)?);
            eprintln!("{name} took {:.0?}", started.elapsed());
        }
        if self.wants("house") {
            let house: Vec<_> = markers.par_iter().map(Marker::house_marks).collect();
            for (nth, (bot, _)) in house[0].iter().enumerate() {
                print_row(bot.name(), &house.iter().map(|it| it[nth].1).collect::<Vec<_>>());
            }
        }
        if self.wants("rehearsed") {
            let list = pilot("rehearsed", &rehearse(&course, races)?)?;
            print_row("rehearsed", &marks(&list, &markers)?);
            let own = marks(&list, &[marker(REHEARSED_SEED)?])?[0];
            println!("\nOn the seed that it was rehearsed on, the list marks {own}.");
        }
        Ok(())
    }

    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted == name)
    }
}

fn pilot(name: &str, source: &str) -> anyhow::Result<Contender> {
    let pilot = Pilot::compile(name.into(), source.as_bytes())?;
    Ok(Contender::Pilot(pilot.map_err(|fault| anyhow!("{name}: {fault}"))?.into()))
}

fn marks(bot: &Contender, markers: &[Marker]) -> anyhow::Result<Vec<u32>> {
    let mark = |marker: &Marker| {
        let marked = marker.mark(bot)?;
        let failure = marked.worst().and_then(|race| race.failure());
        ensure!(marked.status == Status::Ok, "{} failed: {failure:?}", bot.name());
        marked.mark.context("no mark")
    };
    markers.par_iter().with_max_len(1).map(mark).collect()
}

fn print_row(name: &str, marks: &[u32]) {
    let count = marks.len() as f64;
    let mean = f64::from(marks.iter().sum::<u32>()) / count;
    let squares: f64 = marks.iter().map(|&mark| (f64::from(mark) - mean).powi(2)).sum();
    let deviation = (squares / (count - 1.0)).sqrt();
    let lowest = marks.iter().min().unwrap_or(&0);
    let highest = marks.iter().max().unwrap_or(&0);
    println!("| {name} | {mean:.1} | {deviation:.1} | {lowest} | {highest} |");
}

/// A pilot that repeats the champion's moves. It knows a race by its board and the ways that the
/// hunters face at first, and in a strange race it repeats another on the same board.
fn rehearse(course: &Course, races: usize) -> anyhow::Result<String> {
    let unheard: Listener = Arc::new(|_| ());
    let arena = Arena::new(Vec::new(), vec![BotStrength::Champion], &unheard).context("full")?;
    let mut lists = String::new();
    arena.play_course(course, REHEARSED_SEED, races as u64, 1, |played| {
        lists += &list_of(&played);
        anyhow::Ok(())
    })?;
    Ok(format!("let lists = || [\n{lists}];\n{}", include_str!("../ladder/rehearsed.rhai")))
}

fn list_of(played: &Played) -> String {
    let opening = played.recording.opening();
    let goal = opening.board().goal();
    let ways: String = opening.hunters().iter().map(|it| format!("{:?}", it.figure.dir)).collect();
    let letter = |orders: &Vec<Order>| match orders.first() {
        Some(Order::Command(_, Command::Go(dir))) => format!("{dir:?}"),
        Some(Order::Command(_, Command::Stop)) => "s".into(),
        Some(Order::Command(_, Command::Fire)) => "f".into(),
        _ => ".".into(),
    };
    let moves: String = played.recording.rounds.iter().map(letter).collect();
    let [row, col] = [goal.row, goal.col];
    let killers = opening.rules().killers as usize * opening.board().spawns().len();
    format!("#{{ level: [[{row}, {col}], {killers}], facing: \"{ways}\", moves: \"{moves}\" }},\n")
}
