//! `escape bot`.

mod estimate;
mod flags;
mod join;
mod new;

/// Writes a starter bot, estimates a bot's mark, or seats it in a live room
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape bot new my-bot
  escape bot estimate --bot \"python3 my-bot/bot.py\"
  escape bot join 192.168.1.20:7000 --bot \"python3 my-bot/bot.py\" --name Ada")]
pub(crate) struct Bot {
    #[command(subcommand)]
    command: BotAction,
}

#[derive(clap::Subcommand)]
enum BotAction {
    New(new::NewBot),
    Estimate(estimate::Estimate),
    Join(join::JoinRoom),
}

impl Bot {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        match self.command {
            BotAction::New(new) => new.run(),
            BotAction::Estimate(estimate) => estimate.run().await,
            BotAction::Join(join) => join.run().await,
        }
    }
}
