//! `escape bot estimate`.

use anyhow::ensure;
use clap::value_parser;
use escape_grade::{LevelMark, Marker, Terms};
use escape_protocol::counted;
use escape_setup::MatchOptions;

use super::flags::BotFlags;
use crate::flags::TimeoutFlags;
use crate::output::{note, say, say_table, warn_of};
use crate::system::cancel_on_interrupt;

/// Estimates the mark that `escape grade` would give a bot
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape bot estimate --bot \"python3 bot.py\"
  escape bot estimate --pilot pilot.rhai --games 100")]
pub(super) struct Estimate {
    #[command(flatten)]
    bot: BotFlags,
    /// Races to run; more give a closer estimate [default: as many as the workshop's Run]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    options: MatchOptions,
}

impl Estimate {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let contender = self.bot.contender()?;
        let (setup, races) =
            Terms { options: self.options, races: self.games }.load_for_estimate()?;
        warn_of(&setup.warnings);
        let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots)?;
        let cancel = cancel_on_interrupt()?;
        (marker.timeouts, marker.cancel) = (self.timeouts.timeouts(), cancel.clone());
        let explanation = marker.explanation();
        let marked = tokio::task::spawn_blocking(move || marker.mark(&contender)).await?;
        ensure!(!cancel.is_cancelled(), "interrupted");
        let marked = marked?;

        marked.said.iter().for_each(note);
        let line = |LevelMark { name, mark, races, finished, failed, caught, .. }: &LevelMark| {
            [
                name.clone(),
                format!("{mark:.0}"),
                format!("{finished} of {races}"),
                caught.to_string(),
                failed.to_string(),
            ]
        };
        say_table(
            ["level", "mark", "reached the X", "caught", "failed"],
            1,
            marked.levels.iter().map(line),
        )?;
        say(format!(
            "\nEstimated mark: {} out of 100, over {}.",
            marked.mark.unwrap_or_default(),
            counted(marked.races_run(), "race")
        ))?;
        say(format!("{explanation} Your teacher's races use a different seed."))
    }
}
