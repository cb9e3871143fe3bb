//! `escape results`.

use std::collections::BTreeMap;
use std::io::{Write, stdout};

use anyhow::{Context, ensure};
use escape_protocol::counted;
use escape_server::results::{self, Row};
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

#[derive(Clone, Default, Serialize)]
struct Total {
    class: i64,
    name: String,
    score: i64,
    races: i64,
    wins: i64,
    finishes: i64,
    caught: i64,
}

const RACE_COLUMNS: &str = "class,race,ended,room,board,mode,name,kind,team,place,score,finishes,best_time,caught,efficiency";
const TOTAL_COLUMNS: &str = "class,name,score,races,wins,finishes,caught";

impl Results {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let data = self.data.dir();
        let store = results::Results::open(&data)?;
        let store = store.with_context(|| {
            format!("no results are stored in {}; give the server's --data", data.display())
        })?;
        if let Some(class) = self.delete {
            ensure!(store.delete(class)?, "there is no class {class}; `escape results` lists them");
            return say(format!("Deleted class {class}."));
        } else if let Some(race) = self.trace {
            let recording = store
                .recording(race)?
                .with_context(|| format!("no trace is kept of race {race}"))?;
            return Ok(escape_arena::trace::write(&recording, &mut stdout().lock())?);
        }

        let (mut classes, rows) = (store.classes()?, store.rows(self.class)?);
        classes.retain(|class| self.class.is_none_or(|wanted| class.id == wanted));
        ensure!(
            self.class.is_none() || !classes.is_empty(),
            "there is no such class; `escape results` lists them"
        );
        if self.csv {
            let rows: Vec<_> = rows.into_iter().map(defused).collect();
            return if self.totals {
                write_csv(TOTAL_COLUMNS, &totals(&rows))
            } else {
                write_csv(RACE_COLUMNS, &rows)
            };
        }
        if classes.is_empty() {
            note("No race has finished yet.");
        }
        for class in classes {
            let rows: Vec<_> = rows.iter().filter(|row| row.class == class.id).cloned().collect();
            say(format!(
                "Class {}, from {}: {}",
                class.id,
                class.began,
                counted(class.races, "race")
            ))?;
            rows.chunk_by(|a, b| a.race == b.race).filter(|_| self.races).try_for_each(say_race)?;
            let line = |t: Total| {
                [
                    t.name,
                    t.score.to_string(),
                    t.races.to_string(),
                    t.wins.to_string(),
                    t.finishes.to_string(),
                    t.caught.to_string(),
                ]
            };
            say_table(
                ["name", "score", "races", "wins", "finishes", "caught"],
                1,
                totals(&rows).into_iter().map(line),
            )?;
            say("")?;
        }
        Ok(())
    }
}

fn say_race(rows: &[Row]) -> anyhow::Result<()> {
    let Row { race, ended, room, board, mode, .. } = &rows[0];
    say(escape_protocol::Text::from(format!(
        "Race {race}, {ended}: {mode} on {board} in room {room}"
    )))?;
    let or_dash = |number: Option<i64>| number.map_or("-".into(), |number| number.to_string());
    let line = |row: &Row| {
        let [place, score, finishes, caught] =
            [row.place, row.score, row.finishes, row.caught].map(|n| n.to_string());
        [
            place,
            row.name.clone(),
            score,
            finishes,
            or_dash(row.best_time),
            caught,
            or_dash(row.efficiency),
        ]
    };
    say_table(
        ["place", "name", "score", "finishes", "best rounds", "caught", "route %"],
        2,
        rows.iter().map(line),
    )?;
    say("")
}

/// By class, best first.
fn totals(rows: &[Row]) -> Vec<Total> {
    let mut totals = BTreeMap::new();
    for row in rows {
        let fresh = || Total { class: row.class, name: row.name.clone(), ..Total::default() };
        let total = totals.entry((row.class, &row.name)).or_insert_with(fresh);
        total.score += row.score;
        total.races += 1;
        total.wins += i64::from(row.place == 1 && row.score > 0);
        total.finishes += row.finishes;
        total.caught += row.caught;
    }
    let mut totals: Vec<_> = totals.into_values().collect();
    totals.sort_by_key(|total| (total.class, -total.score));
    totals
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
fn write_csv(columns: &str, rows: &[impl Serialize]) -> anyhow::Result<()> {
    let start = format!("\u{feff}{columns}\r\n").into_bytes();
    let mut csv = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(start);
    rows.iter().try_for_each(|row| csv.serialize(row))?;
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
