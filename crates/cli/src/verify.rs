//! `escape verify`.

use std::path::PathBuf;

use escape_arena::trace::verify;
use escape_protocol::{Text, counted};
use escape_setup::Note;

use crate::output::{note, say};
use crate::system::open_trace;

/// Plays a trace's commands again, and checks that nothing in it breaks the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape run --trace games.jsonl && escape verify games.jsonl")]
pub(crate) struct Verify {
    /// A file that --trace wrote
    trace: PathBuf,
}

impl Verify {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let report = verify(open_trace(&self.trace)?);
        let file = self.trace.display();
        for finding in &report.findings {
            say(format!("finding: {}", Text::from(finding)))?;
        }
        for game in &report.unfinished {
            note(format!("warning: game {game} of {file} was broken off; it was checked that far"));
        }
        let problems: Vec<_> =
            report.problems.iter().map(|problem| Note::about(&file, problem).to_string()).collect();
        anyhow::ensure!(problems.is_empty(), problems.join("\n"));
        if let Some(line) = report.cut_off_at {
            note(format!("warning: {file} is cut off at line {line}; it was checked that far"));
        }
        let games = counted(report.games, "whole game");
        say(format!("ok: {games}, {}", counted(report.rounds, "round")))
    }
}
