//! `escape results`.

mod gradebook;

use anyhow::{Context, ensure};
use escape_protocol::{Table, Text, counted};
use escape_store::{self, Class, ResultRow, Rosters, Standing, StoredTournament, standings};
use escape_view::Scoreboard;

use self::gradebook::{Platform, Sheet, say_league};
use crate::flags::DataFlag;
use crate::output::{note, say, say_table};
use crate::sheet::{SheetFlags, as_text};

/// Shows, exports or deletes stored results
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("as_csv").args(["csv", "out", "separator"]).multiple(true))]
#[command(after_help = "Examples:
  escape results
  escape results --out results.csv
  escape results --class 3 --totals --out class3.csv --separator semicolon
  escape results --roster period3 --gradebook --for canvas --out grades.csv
  escape results --trace 17 --out race17.jsonl
  escape results --delete 3")]
pub(crate) struct Results {
    #[command(flatten)]
    data: DataFlag,
    /// Write CSV, as --out does too: a row for each player in each race
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    sheet: SheetFlags,
    /// With --csv, a row for each player in each class instead
    #[arg(long, requires = "as_csv")]
    totals: bool,
    /// Show each race's table, and not only the totals
    #[arg(long, conflicts_with = "as_csv")]
    races: bool,
    /// Only this class [default: all]
    #[arg(long, value_name = "N")]
    class: Option<i64>,
    /// Only this roster's classes, and without CSV its league
    #[arg(long, value_name = "NAME", conflicts_with_all = ["trace", "delete"])]
    roster: Option<String>,
    /// A row for each of the roster's students, and a column for each class
    #[arg(long, requires = "roster", conflicts_with_all = ["totals", "races", "class"])]
    gradebook: bool,
    /// Add each class's attendance, races and finishes to the gradebook
    #[arg(long, requires = "gradebook")]
    details: bool,
    /// Write the gradebook as CSV that this platform imports
    #[arg(
        long = "for",
        value_name = "PLATFORM",
        requires = "gradebook",
        conflicts_with = "details"
    )]
    platform: Option<Platform>,
    /// Write this race's trace
    #[arg(long, value_name = "RACE", conflicts_with_all = ["csv", "races", "class"])]
    trace: Option<i64>,
    /// Delete this class's names, scores and traces for good
    #[arg(long, value_name = "CLASS", conflicts_with_all = ["as_csv", "races", "class", "trace"])]
    delete: Option<i64>,
}

/// Columns are only ever added at the end.
const RACE_COLUMNS: &str = "class,race,ended,room,board,mode,name,kind,team,place,score,finishes,\
                            best_time,caught,efficiency,place_points,student";
const TOTAL_COLUMNS: &str =
    "class,name,score,races,wins,finishes,caught,place_points,place,student";

impl Results {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let data = self.data.dir();
        let book =
            self.roster.as_ref().map(|name| Rosters::new(&data).gradebook(name)).transpose()?;
        let is_csv = self.csv || self.sheet.are_given();
        match (&book, self.platform) {
            (Some(book), Some(platform)) => {
                return Sheet::for_platform(book, platform)?.write(&self.sheet);
            }
            (Some(book), None) if self.gradebook => {
                let sheet = Sheet::plain(book, self.details);
                return if is_csv { sheet.write(&self.sheet) } else { sheet.say() };
            }
            _ => {}
        }

        let store = escape_store::Results::open(&data)?.with_context(|| {
            format!("no results are stored in {}; give the server's --data", data.display())
        })?;
        if let Some(class) = self.delete {
            return delete(&store, class);
        } else if let Some(race) = self.trace {
            let recording = store.recording(race)?;
            let recording =
                recording.with_context(|| format!("no trace is kept of race {race}"))?;
            let mut trace = Vec::new();
            escape_arena::trace::write(&recording, &mut trace)?;
            return self.sheet.write(&trace);
        }

        let mut classes =
            book.as_ref().map_or_else(|| store.classes(), |it| Ok(it.classes.clone()))?;
        classes.retain(|class| self.class.is_none_or(|wanted| class.id == wanted));
        ensure!(
            self.class.is_none() || !classes.is_empty(),
            "there is no such class; `escape results` lists them"
        );
        if is_csv {
            return self.write_classes(&store, &classes);
        }
        if classes.is_empty() {
            note("No race has finished yet.");
            return Ok(());
        }
        classes.iter().try_for_each(|class| self.say_class(&store, class))?;
        book.as_ref().map_or(Ok(()), say_league)
    }

    /// `classes` are oldest first.
    fn write_classes(
        &self,
        store: &escape_store::Results,
        classes: &[Class],
    ) -> anyhow::Result<()> {
        let is_wanted =
            |row: &ResultRow| classes.binary_search_by_key(&row.class, |it| it.id).is_ok();
        let rows = store.rows(self.class)?.into_iter().filter(is_wanted).map(defused).collect();
        if self.totals { write_totals(rows, &self.sheet) } else { write_races(rows, &self.sheet) }
    }

    fn say_class(&self, store: &escape_store::Results, class: &Class) -> anyhow::Result<()> {
        let rows = store.rows(Some(class.id))?;
        say(format!("Class {}, from {}: {}", class.id, class.began, counted(class.races, "race")))?;
        rows.chunk_by(|a, b| a.race == b.race).filter(|_| self.races).try_for_each(say_race)?;
        let line = |Standing { name, place, total, .. }| {
            let [points, score, races, wins, finishes, caught] = [
                total.place_points,
                total.score,
                total.races,
                total.wins,
                total.finishes,
                total.caught,
            ]
            .map(|number| number.to_string());
            [place.to_string(), name, points, score, races, wins, finishes, caught]
        };
        let heading = ["place", "name", "points", "score", "races", "wins", "finishes", "caught"];
        say_table(heading, 2, standings(&rows).into_iter().map(line))?;
        say("")?;
        store.tournaments(class.id)?.iter().try_for_each(say_tournament)
    }
}

fn delete(store: &escape_store::Results, class: i64) -> anyhow::Result<()> {
    ensure!(store.delete(class)?, "there is no class {class}; `escape results` lists them");
    say(format!("Deleted class {class}."))
}

fn say_race(rows: &[ResultRow]) -> anyhow::Result<()> {
    let ResultRow { race, ended, room, board, mode, .. } = &rows[0];
    say(Text::from(format!("Race {race}, {ended}: {mode} on {board} in room {room}")))?;
    let or_dash = |number: Option<i64>| number.map_or("-".into(), |number| number.to_string());
    let line = |row: &ResultRow| {
        let [place, points, score, finishes, caught] =
            [row.place, row.total.place_points, row.score, row.finishes, row.caught]
                .map(|n| n.to_string());
        let name = row.name.clone();
        [
            place,
            name,
            points,
            score,
            finishes,
            or_dash(row.best_time),
            caught,
            or_dash(row.efficiency),
        ]
    };
    let heading =
        ["place", "name", "points", "score", "finishes", "best rounds", "caught", "route %"];
    say_table(heading, 2, rows.iter().map(line))?;
    say("")
}

fn say_tournament(tournament: &StoredTournament) -> anyhow::Result<()> {
    let StoredTournament { qualifying, outcome, most_improved, .. } = tournament;
    if qualifying.lines.iter().any(|line| line.races > 0) {
        say(format!("Tournament qualifying. {}", qualifying.tie_break))?;
        say_places(qualifying)?;
        say("")?;
    }
    let podium = outcome.iter().flat_map(|table| Scoreboard::new(table, None).podium());
    let steps: Vec<_> =
        podium.map(|step| format!("  {}. {}\n", step.place, step.names.join(", "))).collect();
    if steps.is_empty() {
        return Ok(());
    }
    let improved = most_improved.iter().map(|name| format!("  Most improved: {name}\n"));
    say(format!("Tournament podium\n{}", steps.into_iter().chain(improved).collect::<String>()))
}

fn say_places(table: &Table) -> anyhow::Result<()> {
    let lines = table.lines.iter().zip(&table.tie_breakers).map(|(line, tie_breaker)| {
        [
            line.place.to_string(),
            line.name.to_string(),
            line.place_points.to_string(),
            tie_breaker.wins.to_string(),
            tie_breaker.laps.to_string(),
            line.races.to_string(),
        ]
    });
    say_table(["place", "name", "points", "wins", "laps", "races"], 2, lines)
}

fn write_races(rows: Vec<ResultRow>, sheet: &SheetFlags) -> anyhow::Result<()> {
    let lines = rows.iter().map(|row| (row, row.total.place_points, row.student));
    sheet.write(&sheet.csv_of_records(RACE_COLUMNS.split(','), lines)?)
}

fn write_totals(mut rows: Vec<ResultRow>, sheet: &SheetFlags) -> anyhow::Result<()> {
    rows.sort_by_key(|row| row.class);
    let lines = rows.chunk_by(|a, b| a.class == b.class).flat_map(|rows| {
        standings(rows).into_iter().map(|Standing { student, name, place, total, .. }| {
            let sums = (total.score, total.races, total.wins, total.finishes, total.caught);
            (rows[0].class, name, sums, total.place_points, place, student)
        })
    });
    sheet.write(&sheet.csv_of_records(TOTAL_COLUMNS.split(','), lines)?)
}

fn defused(mut row: ResultRow) -> ResultRow {
    for text in [&mut row.name, &mut row.room, &mut row.board] {
        *text = as_text(text);
    }
    row
}
