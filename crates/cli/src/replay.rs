//! `escape replay`.

use std::path::PathBuf;

use escape_arena::Played;
use escape_client::{Preferences, open_terminal};
use escape_protocol::Scene;
use escape_setup::{Note, SetupError};
use escape_solo::replay;

use crate::flags::DataFlag;
use crate::system::open_trace;

/// Shows a trace, with pause, step, speed, seek, a jump to the next catch, and bots' notes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  escape replay games.jsonl --game 3")]
pub(crate) struct Replay {
    /// A trace, as `escape run --trace` writes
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
        let played = Played::read_trace(open_trace(&self.trace)?, self.game);
        let played =
            played.map_err(|error| SetupError::from(Note::about(self.trace.display(), error)))?;
        let mut preferences = Preferences::load(&self.data.dir(), self.preset.as_deref())?;
        let mut tty = open_terminal()?;
        let annotate = |scene: &mut Scene| played.annotations.add_to(scene);
        Ok(replay(&mut tty, &mut preferences, &played.recording, "Replay", None, annotate).await?)
    }
}
