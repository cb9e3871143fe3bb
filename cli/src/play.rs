//! `escape play`.

use escape_game::GameMode;
use escape_setup::MatchOptions;
use escape_solo::Solo;

use crate::flags::PlayerFlags;
use crate::output::{say, warn_of};

/// Plays the campaign; with --mode, --bots or --teams, a room of your own instead
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape play
  escape play --script week1.txt --turn-based
  escape play --board maze --mode survival --bots 5")]
pub(crate) struct Play {
    #[command(flatten)]
    player: PlayerFlags,
    /// The world moves only when you press a key (campaign only; ranked separately)
    #[arg(long, conflicts_with_all = ["mode", "bots", "teams"])]
    turn_based: bool,
    #[command(flatten)]
    matches: MatchOptions,
}

impl Play {
    pub(crate) async fn run(mut self) -> anyhow::Result<()> {
        let alone = self.matches.mode.is_none()
            && self.matches.teams.is_none()
            && self.matches.bots.unwrap_or(0) == 0;
        if alone {
            self.matches.mode = Some(GameMode::Solo);
        }
        let setup = self.matches.load()?;
        warn_of(&setup.warnings);
        let mut solo = self.player.sit_down().await?;
        solo.preferences.current.turn_based |= self.turn_based;
        let outcome =
            if alone { solo.campaign(&setup).await } else { solo.race(self.matches.into()).await };
        sign_off(solo, outcome)
    }
}

/// Gives the terminal back and prints the total, however the game was left.
pub(crate) fn sign_off(solo: Solo, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
    let total = solo.total;
    drop(solo);
    total.map_or(Ok(()), |total| say(format!("Total score: {total}"))).and(outcome)
}
