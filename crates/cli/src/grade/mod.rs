//! `escape grade`.

mod report;

use std::path::PathBuf;

use clap::value_parser;
use escape_setup::MatchOptions;
use escape_store::Who;
use escape_teaching::export::Platform;
use escape_teaching::marking::{Marked, Marking};

use crate::flags::{DataFlag, TimeoutFlags, TrustFlag};
use crate::system::cancel_on_interrupt;

/// Marks a class's bots and pilots, and writes a page of feedback for each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape grade submissions.zip --out marks
  escape grade --roster period3 --out maze1 --for moodle
  escape grade fixed.py --out maze1 --student \"Ada Quill\"
  escape grade --out maze1 --override \"Ada Quill=80\" --reason \"was ill\"")]
pub(crate) struct Grade {
    /// A platform's download, or students' files [default: the roster's latest hand-ins]
    #[arg(value_name = "FILE|FOLDER|ZIP")]
    work: Option<PathBuf>,
    /// Where grades.csv and the feedback go. Marks that are there are updated
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Give each of this roster's students a row, and keep their marks in its gradebook
    #[arg(long, value_name = "NAME")]
    roster: Option<String>,
    /// Its name, under which its marks and its secret seed are kept [default: the name of --out]
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// Also write the marks as a file that this platform imports
    #[arg(long = "for", value_name = "PLATFORM")]
    platform: Option<Platform>,
    /// Mark only this student, by id or name. A file or folder is taken as theirs
    #[arg(long, value_name = "WHO")]
    student: Option<String>,
    /// Say whose an entry is. A group's is ENTRY=WHO,WHO
    #[arg(long = "match", id = "matches", value_name = "ENTRY=WHO", value_parser = pair)]
    matches: Vec<(String, String)>,
    /// Set a mark, which later runs keep. WHO= takes it back
    #[arg(long = "override", value_name = "WHO=MARK", value_parser = pair)]
    overrides: Vec<(String, String)>,
    /// Why you override it, which a mark needs. The student is not shown this
    #[arg(long, value_name = "TEXT", requires = "overrides")]
    reason: Option<String>,
    #[command(flatten)]
    data: DataFlag,
    /// Races for each entry; race i, from 0, plays the next level with seed + i [default: 12 a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    #[command(flatten)]
    trust: TrustFlag,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    options: MatchOptions,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text.rsplit_once('=').ok_or("it needs an = in the middle")?;
    Ok((left.trim().into(), right.trim().into()))
}

impl Grade {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let mut records = self.data.records();
        let marking = Marking {
            work: self.work,
            out: self.out,
            roster: self.roster,
            assignment: self.assignment,
            platform: self.platform,
            student: self.student.map(Who::Called),
            matches: self.matches,
            overrides: self
                .overrides
                .into_iter()
                .map(|(who, mark)| (Who::Called(who), mark))
                .collect(),
            reason: self.reason.unwrap_or_default(),
            games: self.games,
            trust: self.trust.trust(),
            timeouts: self.timeouts.timeouts(),
            options: self.options,
        };
        let prepared = marking.prepare(&records)?;
        // Only after the questions, or Ctrl-C could not end them.
        records.cancel = cancel_on_interrupt()?;
        let Marked { book, outcome, overridden, exported } =
            tokio::task::spawn_blocking(move || prepared.run(&records)).await??;
        report::say_all(&book, outcome.as_ref())?;
        overridden.and(exported)
    }
}
