//! `escape results`.

use std::io::{Write, stdout};

use anyhow::{Context, ensure};
use escape_protocol::{Text, counted};
use escape_store::{
    Gradebook, Lesson, LessonName, ResultRow, Standing, Store, StoredTournament, standings,
};
use escape_teaching::export::{Extra, Kind, Platform, Separator, as_text};
use escape_teaching::{Operation, Records, tables};

use crate::changes::carry_out;
use crate::flags::DataFlag;
use crate::output::{note, say, say_sheet};
use crate::sheet::SheetFlags;

/// Shows or exports stored results
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("as_csv").args(["csv", "out", "separator"]).multiple(true))]
#[command(after_help = "Examples:
  escape results
  escape results --out results.csv
  escape results --class 3 --totals --out class3.csv --separator semicolon
  escape results --roster period3 --gradebook --for canvas --out grades.csv
  escape results --trace 17 --out race17.jsonl")]
pub(crate) struct Results {
    #[command(flatten)]
    data: DataFlag,
    /// Write CSV, as --out does too: a row for each player in each race
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    sheet: SheetFlags,
    /// With --csv, a row for each player in each lesson instead
    #[arg(long, requires = "as_csv")]
    totals: bool,
    /// Show each race's table, and not only the totals
    #[arg(long, conflicts_with = "as_csv")]
    races: bool,
    /// Only this lesson, such as 7 or period3/2 [default: all]
    #[arg(long, value_name = "LESSON")]
    class: Option<LessonName>,
    /// Only this roster's lessons, and without CSV its league
    #[arg(long, value_name = "NAME", conflicts_with_all = ["trace", "delete"])]
    roster: Option<String>,
    /// A row for each of the roster's students, and a column for each lesson and assignment
    #[arg(long, requires = "roster", conflicts_with_all = ["totals", "races", "class"])]
    gradebook: bool,
    /// Show which exercises each student has passed (+) or is failing (x), by lesson
    #[arg(long, conflicts_with_all = ["gradebook", "as_csv", "races", "class", "trace", "delete"])]
    exercises: bool,
    /// Add each lesson's attendance, races and finishes to the gradebook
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
    /// Besides taking part, give the platform `marks`, `exercises`, `league`, `lessons` or a
    /// lesson by number
    #[arg(long, value_name = "GRADE", requires = "platform", value_delimiter = ',')]
    add: Vec<Extra>,
    /// Write this race's trace
    #[arg(long, value_name = "RACE", conflicts_with_all = ["csv", "races", "class"])]
    trace: Option<i64>,
    /// Void this lesson, as `escape lesson void` does. It can be undone
    #[arg(long, value_name = "LESSON", conflicts_with_all = ["as_csv", "races", "class", "trace"])]
    delete: Option<LessonName>,
}

/// Columns are only ever added at the end.
const RACE_COLUMNS: &str = "class,race,ended,room,board,mode,name,kind,team,place,score,finishes,\
                            best_time,caught,efficiency,place_points,student,counts";
const TOTAL_COLUMNS: &str =
    "class,name,score,races,wins,finishes,caught,place_points,place,student,kind";

impl Results {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let records = self.data.records();
        if let Some(roster) = self.roster.as_ref().filter(|_| self.gradebook) {
            let book = match self.platform {
                Some(_) => records.gradebook_with(roster, &self.add)?,
                None => records.gradebook(roster)?,
            };
            return self.write_gradebook(&book, &records);
        } else if self.exercises {
            return say_sheet(
                records.progress(self.roster.as_deref(), escape_sqlite::timestamp())?.sheet(),
            );
        } else if let Some(lesson) = self.delete {
            return carry_out(records, Operation::Void { lesson, race: None }, false);
        }
        let Records { store, data, .. } = records;
        let book = self.roster.as_ref().map(|name| store.gradebook(name)).transpose()?;
        if let Some(race) = self.trace {
            let recording = store.recording(race)?;
            let recording =
                recording.with_context(|| format!("no trace is kept of race {race}"))?;
            let mut trace = Vec::new();
            escape_arena::trace::write(&recording, &mut trace)?;
            return self.sheet.write(Kind::Trace, &data, &trace);
        }

        let lessons = self.chosen_lessons(&store)?;
        if self.is_csv() {
            let rows: Vec<_> =
                lessons.into_iter().flat_map(|(_, rows)| rows).map(defused).collect();
            let separator = self.sheet.separator();
            return match self.totals {
                true => self.sheet.write(Kind::Totals, &data, &totals_csv(&rows, separator)?),
                false => self.sheet.write(Kind::Races, &data, &races_csv(&rows, separator)?),
            };
        } else if lessons.is_empty() {
            note("No race has finished yet.");
            return Ok(());
        }
        lessons.iter().try_for_each(|(lesson, rows)| self.say_lesson(&store, lesson, rows))?;
        book.as_ref().map_or(Ok(()), say_league)
    }

    fn is_csv(&self) -> bool {
        self.csv || self.sheet.are_given()
    }

    fn write_gradebook(&self, book: &Gradebook, records: &Records) -> anyhow::Result<()> {
        let separator = self.sheet.separator();
        if let Some(platform) = self.platform {
            let files = platform.gradebook(book, &self.add, separator, records)?;
            let Some(out) = &self.sheet.out else {
                ensure!(files.len() == 1, "these grades need {} files, so give --out", files.len());
                return Ok(stdout().write_all(&files[0].bytes)?);
            };
            return platform.save(&files, out, records);
        }
        let sheet = tables::gradebook(book, self.details);
        if self.is_csv() {
            self.sheet.write(
                Kind::Gradebook,
                &records.data,
                &separator.csv(sheet.headings, sheet.rows)?,
            )
        } else {
            say_sheet(sheet)
        }
    }

    /// Those that have a race to show, oldest first, each with its rows.
    fn chosen_lessons(&self, store: &Store) -> anyhow::Result<Vec<(Lesson, Vec<ResultRow>)>> {
        let roster =
            self.roster.as_ref().map(|name| store.roster(name)).transpose()?.map(|it| it.name);
        let mut lessons = store.lessons()?;
        lessons.retain(|lesson| roster.is_none() || lesson.roster == roster);
        if let Some(name) = &self.class {
            lessons.retain(|lesson| lesson.answers_to(name));
            let lesson = lessons
                .first()
                .context("there is no such lesson; `escape lesson list` shows them")?;
            ensure!(
                !lesson.is_void,
                "{lesson} is void; `escape lesson count {name}` brings it back"
            );
        }
        let mut chosen = Vec::new();
        for lesson in lessons {
            let rows = store.rows(Some(lesson.id))?;
            chosen.extend((!rows.is_empty()).then_some((lesson, rows)));
        }
        Ok(chosen)
    }

    fn say_lesson(&self, store: &Store, lesson: &Lesson, rows: &[ResultRow]) -> anyhow::Result<()> {
        say(format!(
            "Class {}, from {}: {}",
            lesson.id,
            lesson.began,
            counted(lesson.races, "race")
        ))?;
        if lesson.number.is_some() || !lesson.title.is_empty() {
            say(format!("Lesson {} {}", lesson.name(), lesson.title).trim_end())?;
        }
        let races = || rows.chunk_by(|a, b| a.race == b.race);
        races().filter(|_| self.races).try_for_each(say_race)?;
        if let uncounted @ 1.. =
            races().filter(|rows| !rows[0].verdict.counts() && !self.races).count()
        {
            say(format!("Not counted: {}. --races says why.", counted(uncounted, "race")))?;
        }
        say_sheet(tables::standings(rows))?;
        say("")?;
        store.tournaments(lesson.id)?.iter().try_for_each(say_tournament)
    }
}

fn say_race(rows: &[ResultRow]) -> anyhow::Result<()> {
    let ResultRow { race, ended, room, board, mode, verdict, .. } = &rows[0];
    say(Text::from(format!("Race {race}, {ended}: {mode} on {board} in room {room}")))?;
    tables::why_uncounted(*verdict).map_or(Ok(()), say)?;
    say_sheet(tables::race(rows))?;
    say("")
}

fn say_tournament(tournament: &StoredTournament) -> anyhow::Result<()> {
    if let Some(sheet) = tables::qualifying(&tournament.qualifying) {
        say(format!("Tournament qualifying. {}", tournament.qualifying.tie_break))?;
        say_sheet(sheet)?;
        say("")?;
    }
    match &tables::podium(tournament)[..] {
        [] => Ok(()),
        lines => say(format!("Tournament podium\n  {}\n", lines.join("\n  "))),
    }
}

fn say_league(book: &Gradebook) -> anyhow::Result<()> {
    say(format!("League: {}", tables::league_rule(book)))?;
    say_sheet(tables::league(book))?;
    let mut improved = book.lines.iter().filter(|line| line.is_most_improved);
    improved.try_for_each(|line| say(format!("Most improved: {}", line.member.person.name())))
}

fn races_csv(rows: &[ResultRow], separator: Separator) -> anyhow::Result<Vec<u8>> {
    let lines = rows
        .iter()
        .map(|row| (row, row.total.place_points, row.student, u8::from(row.verdict.counts())));
    separator.csv_of_records(RACE_COLUMNS.split(','), lines)
}

fn totals_csv(rows: &[ResultRow], separator: Separator) -> anyhow::Result<Vec<u8>> {
    let lines = rows.chunk_by(|a, b| a.class == b.class).flat_map(|rows| {
        standings(rows).into_iter().map(|Standing { student, name, kind, place, total }| {
            let sums = (total.score, total.races, total.wins, total.finishes, total.caught);
            (rows[0].class, name, sums, total.place_points, place, student, kind)
        })
    });
    separator.csv_of_records(TOTAL_COLUMNS.split(','), lines)
}

fn defused(mut row: ResultRow) -> ResultRow {
    for text in [&mut row.name, &mut row.room, &mut row.board] {
        *text = as_text(text);
    }
    row
}
