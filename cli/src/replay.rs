//! `escape replay`.

use std::path::PathBuf;

use escape_arena::trace::read_game;
use escape_client::{Preferences, open_terminal};
use escape_setup::{Note, SetupError};

use crate::flags::{DataFlag, open_trace};

/// Shows a trace, with pause, step, speed, seek, and the shortest route against the one taken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape replay games.jsonl --game 3")]
pub(crate) struct Replay {
    trace: PathBuf,
    /// Which game of the trace, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    /// Looks and controls from a preset file
    #[arg(long, value_name = "FILE")]
    preset: Option<PathBuf>,
    #[command(flatten)]
    data: DataFlag,
}

impl Replay {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let recording = read_game(open_trace(&self.trace)?, self.game);
        let recording = recording
            .map_err(|error| SetupError::from(Note::about(self.trace.display(), error)))?;
        let mut preferences = Preferences::load(&self.data.dir(), self.preset.as_deref())?;
        Ok(escape_solo::replay(&mut open_terminal()?, &mut preferences, &recording, "Replay")
            .await?)
    }
}
