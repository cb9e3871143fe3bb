//! The flags of every command that is played at this terminal.

use std::path::PathBuf;
use std::time::Duration;

use escape_client::{Preferences, login_name, open_terminal};
use escape_protocol::{Name, ROUND_LENGTH};
use escape_solo::Solo;

use crate::flags::DataFlag;

#[derive(Clone, clap::Args)]
pub(crate) struct PlayerFlags {
    #[command(flatten)]
    pub(crate) data: DataFlag,
    /// Looks and controls from a preset file
    #[arg(long, value_name = "FILE")]
    preset: Option<PathBuf>,
    /// What you are called, in up to 14 letters [default: your login name]
    #[arg(long)]
    name: Option<Name>,
    /// The length of a round in milliseconds
    #[arg(long, value_name = "N", default_value_t = ROUND_LENGTH.as_millis() as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    tick_ms: u32,
}

impl PlayerFlags {
    /// Takes over the terminal.
    pub(crate) async fn open_solo(&self) -> anyhow::Result<Solo> {
        let data = self.data.dir();
        let name = self.name.clone().unwrap_or_else(login_name);
        let preferences = Preferences::load(&data, self.preset.as_deref())?;
        let mut solo = Solo::new(open_terminal()?, preferences, name, &data).await?;
        solo.tick = Duration::from_millis(self.tick_ms.into());
        Ok(solo)
    }
}
