//! `escape results`.

use std::io::{Write, stdout};

use anyhow::{Context, ensure};
use escape_protocol::{Table, Text, counted};
use escape_server::results::{self, Class, Row, Standing, StoredTournament, standings};
use escape_view::Scoreboard;
use serde::Serialize;

use crate::flags::DataFlag;
use crate::output::{note, say, say_table};

/// Shows, exports or deletes stored results
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape results
  escape results --csv > results.csv
  escape results --class 3 --totals --csv > period3.csv
  escape results --trace 17 > race17.jsonl
  escape results --delete 3")]
pub(crate) struct Results {
    #[command(flatten)]
    data: DataFlag,
    /// Write CSV: a row for each player in each race
    #[arg(long)]
    csv: bool,
    /// With --csv, a row for each player in each class instead
    #[arg(long, requires = "csv")]
    totals: bool,
    /// Show each race's table, and not only the totals
    #[arg(long, conflicts_with = "csv")]
    races: bool,
    /// Only this class [default: all]
    #[arg(long, value_name = "N")]
    class: Option<i64>,
    /// Write this race's trace
    #[arg(long, value_name = "RACE", conflicts_with_all = ["csv", "races", "class"])]
    trace: Option<i64>,
    /// Delete this class's names, scores and traces for good
    #[arg(long, value_name = "CLASS", conflicts_with_all = ["csv", "races", "class", "trace"])]
    delete: Option<i64>,
}

/// The first release's columns come first, in their order.
const RACE_COLUMNS: &str = "class,race,ended,room,board,mode,name,kind,team,place,score,finishes,\
                            best_time,caught,efficiency,place_points,student";
const TOTAL_COLUMNS: &str =
    "class,name,score,races,wins,finishes,caught,place_points,place,student";

impl Results {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let data = self.data.dir();
        let store = results::Results::open(&data)?.with_context(|| {
            format!("no results are stored in {}; give the server's --data", data.display())
        })?;
        if let Some(class) = self.delete {
            return delete(&store, class);
        } else if let Some(race) = self.trace {
            let recording = store.recording(race)?;
            let recording =
                recording.with_context(|| format!("no trace is kept of race {race}"))?;
            return Ok(escape_arena::trace::write(&recording, &mut stdout().lock())?);
        }

        let mut classes = store.classes()?;
        classes.retain(|class| self.class.is_none_or(|wanted| class.id == wanted));
        ensure!(
            self.class.is_none() || !classes.is_empty(),
            "there is no such class; `escape results` lists them"
        );
        if self.csv {
            let rows: Vec<_> = store.rows(self.class)?.into_iter().map(defused).collect();
            return if self.totals { write_totals(rows) } else { write_races(&rows) };
        }
        if classes.is_empty() {
            note("No race has finished yet.");
        }
        classes.iter().try_for_each(|class| self.say_class(&store, class))
    }

    fn say_class(&self, store: &results::Results, class: &Class) -> anyhow::Result<()> {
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

fn delete(store: &results::Results, class: i64) -> anyhow::Result<()> {
    ensure!(store.delete(class)?, "there is no class {class}; `escape results` lists them");
    if let Some(backup) = store.backup() {
        note(format!("The classes from before the upgrade are also in {}.", backup.display()));
    }
    say(format!("Deleted class {class}."))
}

fn say_race(rows: &[Row]) -> anyhow::Result<()> {
    let Row { race, ended, room, board, mode, .. } = &rows[0];
    say(Text::from(format!("Race {race}, {ended}: {mode} on {board} in room {room}")))?;
    let or_dash = |number: Option<i64>| number.map_or("-".into(), |number| number.to_string());
    let line = |row: &Row| {
        let [place, points, score, finishes, caught] =
            [row.place, row.place_points, row.score, row.finishes, row.caught]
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
    let lines = table.lines.iter().map(|line| {
        [
            line.place.to_string(),
            line.name.to_string(),
            line.place_points.to_string(),
            line.races.to_string(),
        ]
    });
    say_table(["place", "name", "points", "races"], 2, lines)
}

fn write_races(rows: &[Row]) -> anyhow::Result<()> {
    write_csv(RACE_COLUMNS, rows.iter().map(|row| (row, row.place_points, row.student)))
}

fn write_totals(mut rows: Vec<Row>) -> anyhow::Result<()> {
    rows.sort_by_key(|row| row.class);
    let lines = rows.chunk_by(|a, b| a.class == b.class).flat_map(|rows| {
        standings(rows).into_iter().map(|Standing { student, name, place, total, .. }| {
            let released = (total.score, total.races, total.wins, total.finishes, total.caught);
            (rows[0].class, name, released, total.place_points, place, student)
        })
    });
    write_csv(TOTAL_COLUMNS, lines)
}

fn defused(mut row: Row) -> Row {
    for text in [&mut row.name, &mut row.room, &mut row.board] {
        *text = as_text(text);
    }
    row
}

/// Keeps a spreadsheet from reading a formula, also where it splits cells at semicolons.
fn as_text(cell: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts: Vec<_> = cell
        .split(';')
        .map(|part| format!("{}{part}", if is_formula(part) { "'" } else { "" }))
        .collect();
    parts.join(";")
}

/// The byte-order mark is what makes Excel read UTF-8.
fn write_csv(columns: &str, mut rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let start = format!("\u{feff}{columns}\r\n").into_bytes();
    let mut csv = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(start);
    rows.try_for_each(|row| csv.serialize(row))?;
    Ok(stdout().write_all(&csv.into_inner()?)?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "-2", "@a", "a;=1", "Zoë-Ann"].map(super::as_text);
        assert_eq!(names, ["'=1+1", "'-2", "'@a", "a;'=1", "Zoë-Ann"]);
    }
}
