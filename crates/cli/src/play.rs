//! `escape play`.

use escape_game::{GameMode, Level};
use escape_setup::{MatchOptions, Setup};
use escape_solo::Solo;

use crate::output::{say, warn_of};
use crate::player::PlayerFlags;

/// Plays the campaign; with a mode, house bots or teams, a room of your own instead
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape play
  escape play --script week1.txt --turn-based
  escape play --script cup --bots 9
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
        let mut setup = self.matches.load()?;
        let alone = is_campaign(&setup);
        if alone {
            self.matches.mode = Some(GameMode::Solo);
            setup = self.matches.load()?;
        }
        warn_of(&setup.warnings);
        let mut solo = self.player.open_solo().await?;
        solo.preferences.current.turn_based |= self.turn_based;
        let outcome =
            if alone { solo.campaign(&setup).await } else { solo.race(self.matches).await };
        sign_off(solo, outcome)
    }
}

/// Whether nothing that was asked for, by a flag or by the script, needs a room.
fn is_campaign(setup: &Setup) -> bool {
    let is_plain = |level: &Level| level.rules().mode == GameMode::Race && level.rules().teams == 0;
    setup.options.mode.is_none()
        && setup.house_bots.is_empty()
        && setup.course.levels().all(is_plain)
}

/// Gives the terminal back and prints the total, however the game was left.
pub(crate) fn sign_off(solo: Solo, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
    let total = solo.total;
    drop(solo);
    total.map_or(Ok(()), |total| say(format!("Total score: {total}"))).and(outcome)
}
