//! `escape grade`.

mod feedback;
mod sheet;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;
use escape_files::{create_file, create_folder, make_private};
use escape_grade::{
    Download, Entry, MARKING_SCRIPT, Marked, Marker, RACES_PER_LEVEL, Sandbox, Status, Trust,
    read_download,
};
use escape_protocol::counted;
use escape_roster::Person;
use escape_setup::{MatchOptions, Setup};
use escape_store::Store;
use indicatif::ProgressBar;
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use self::feedback::Scale;
use self::sheet::MarkLine;
use crate::flags::{DataFlag, TimeoutFlags, cancel_on_interrupt, cores, ensure_ends};
use crate::out_file::{Kind, OutFile};
use crate::output::{note, say, say_table, warn_of};

/// Unless one is given, so that marking twice gives the same marks.
const SEED: u64 = 1;

/// Marks a class's bots and pilots, and writes a page of feedback for each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape grade submissions.zip --out marks
  escape grade handed-in --out marks --roster period3 --script cup --seed 4711")]
pub(crate) struct Grade {
    /// A download from Canvas or Moodle, or a file or folder for each student
    #[arg(value_name = "FOLDER|ZIP")]
    download: PathBuf,
    /// Where to write grades.csv and the feedback pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Match the entries to this roster's students, and give every student a row
    #[arg(long, value_name = "NAME")]
    roster: Option<String>,
    #[command(flatten)]
    data: DataFlag,
    /// Races for each entry; race i, from 0, plays the next level with seed + i [default: 12 a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    /// Where students' programs cannot be confined, run them with your files, rights and network
    #[arg(long)]
    give_programs_full_access: bool,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    options: MatchOptions,
}

impl Grade {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let cancel = cancel_on_interrupt()?;
        tokio::task::spawn_blocking(move || {
            let graded = self.grade(&cancel);
            ensure!(!cancel.is_cancelled(), "interrupted; no marks were written");
            graded
        })
        .await?
    }

    fn grade(&self, cancel: &CancellationToken) -> anyhow::Result<()> {
        let students = self.students()?;
        let (sheet_path, data) = (self.out.join("grades.csv"), self.data.dir());
        let sheet_file = OutFile::new(&sheet_path, Kind::Marks, &data)?;
        let Download { entries, ignored, .. } = read_download(&self.download)
            .map_err(|error| anyhow::anyhow!("{} {error}", self.download.display()))?;
        for file in ignored {
            note(format!("warning: {file} is no bot, and was left out"));
        }
        let setup = self.setup()?;
        let pages = self.out.join(sheet::FEEDBACK_FOLDER);
        create_folder(&pages).with_context(|| format!("cannot write {}", pages.display()))?;
        // The names of its files are students' names.
        make_private(&pages);

        let races = self.games.map_or(RACES_PER_LEVEL * setup.course.level_count(), usize::from);
        note(format!("Marking {} over {}.", entry_count(entries.len()), counted(races, "race")));
        let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots.clone())?;
        marker.timeouts = self.timeouts.timeouts();
        marker.cancel = cancel.clone();
        let marks = self.mark_all(&marker, &entries)?;

        let rows = sheet::rows(&entries, &marks, students.as_deref());
        let scale = Scale::of(&marker);
        for row in &rows {
            self.write(&row.feedback, feedback::page(row, &scale))?;
        }
        sheet_file.write(&sheet::csv(&rows)?)?;
        self.report(&rows, &scale, setup.seed)
    }

    fn students(&self) -> anyhow::Result<Option<Vec<Person>>> {
        let Some(name) = &self.roster else { return Ok(None) };
        let members = Store::new(&self.data.dir()).roster(name)?.members;
        Ok(Some(members.into_iter().map(|member| member.person).collect()))
    }

    fn setup(&self) -> anyhow::Result<Setup> {
        let mut options = self.options.clone();
        options.seed.get_or_insert(SEED);
        if options.board.is_none() {
            options.script.get_or_insert(MARKING_SCRIPT.into());
        }
        let setup = options.load()?;
        ensure_ends(&setup.course)?;
        warn_of(&setup.warnings);
        Ok(setup)
    }

    fn mark_all(&self, marker: &Marker, entries: &[Entry]) -> anyhow::Result<Vec<Marked>> {
        let trust = if self.give_programs_full_access {
            Trust::FullAccessIfNeedBe
        } else {
            Trust::SandboxOnly
        };
        let sandbox = Sandbox::new(trust);
        let progress = ProgressBar::new(entries.len() as u64);
        let mark = |entry: &Entry| {
            let mut marked = match entry.prepare(&sandbox) {
                Ok(bot) => marker.mark(bot.contender())?,
                Err(unfit) => Marked::unfit(unfit),
            };
            if entry.is_late && marked.status == Status::Ok {
                marked.status = Status::Late;
            }
            progress.inc(1);
            let count = format!("{}/{}", progress.position(), entries.len());
            progress.suspend(|| note(format!("{count:>7}  {}: {}", entry.file, marked.status)));
            anyhow::Ok(marked)
        };
        // One thread more than cores, since a bot that hangs holds a thread but no core.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores() + 1).build()?;
        let marks = pool.install(|| entries.par_iter().with_max_len(1).map(mark).collect());
        progress.finish_and_clear();
        if sandbox.has_run_unconfined() {
            note("warning: programs could not be confined here, and ran with full access");
        }
        marks
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.out.join(name);
        create_file(&path).and_then(|mut file| file.write_all(contents.as_ref())).with_context(
            || {
                format!(
                    "cannot write {}; close it if it is open in another program",
                    path.display()
                )
            },
        )
    }

    fn report(&self, rows: &[MarkLine], scale: &Scale, seed: u64) -> anyhow::Result<()> {
        let line = |row: &MarkLine| [row.name.clone(), row.status().to_string(), row.mark_text()];
        say_table(["name", "status", "mark"], 2, rows.iter().map(line))?;
        say("")?;
        for row in rows.iter().filter(|row| !row.notes.is_empty()) {
            say(format!(" {}: {}", row.name, row.notes.join(" ")))?;
        }
        if rows.iter().any(|row| row.status() == Status::NotRun) {
            note(
                "warning: some entries were not run and have no mark. If there is no sandbox and \
                  you trust them, add --give-programs-full-access.",
            );
        }
        say(format!("\n {scale} The seed was {seed}."))?;
        say(format!(
            " Wrote {} and a page of feedback for each row.",
            self.out.join("grades.csv").display()
        ))
    }
}

fn entry_count(count: usize) -> String {
    if count == 1 { "1 entry".into() } else { format!("{count} entries") }
}
