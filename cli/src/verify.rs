//! `escape verify`.

use std::path::PathBuf;

use escape_arena::trace::verify;
use escape_protocol::{Text, counted};
use escape_setup::Note;

use crate::flags::open_trace;
use crate::output::{note, say};

/// Plays a trace's commands again, and checks that nothing in it breaks the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape run --trace games.jsonl && escape verify games.jsonl")]
pub(crate) struct Verify {
    trace: PathBuf,
}

impl Verify {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (report, file) = (verify(open_trace(&self.trace)?), self.trace.display());
        report
            .findings
            .iter()
            .try_for_each(|finding| say(Text::from(format!("finding: {finding}"))))?;
        let problems: Vec<_> =
            report.problems.iter().map(|problem| Note::about(&file, problem).to_string()).collect();
        anyhow::ensure!(problems.is_empty(), problems.join("\n"));
        if let Some(line) = report.cut_off_at {
            note(format!("warning: {file} is cut off at line {line}; it was checked that far"));
        }
        say(format!(
            "ok: {}, {}",
            counted(report.games, "whole game"),
            counted(report.rounds, "round")
        ))
    }
}
