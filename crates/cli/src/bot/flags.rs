//! The flags that say which bot is meant.

use std::path::PathBuf;

use escape_arena::Contender;

use crate::check::read_pilot;

#[derive(clap::Args)]
pub(super) struct BotFlags {
    /// The bot's command
    #[arg(long, value_name = "CMD", required_unless_present = "pilot", conflicts_with = "pilot")]
    bot: Option<String>,
    /// A pilot's file, instead of a command
    #[arg(long, value_name = "FILE")]
    pilot: Option<PathBuf>,
}

impl BotFlags {
    pub(super) fn contender(self) -> anyhow::Result<Contender> {
        Ok(match self.pilot {
            Some(file) => Contender::Pilot(read_pilot(&file)?),
            None => Contender::Outside(self.bot.unwrap_or_default()),
        })
    }
}
