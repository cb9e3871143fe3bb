//! `escape expedition`.

use crate::player::PlayerFlags;

/// A solo adventure of about twenty minutes: a branching map, shops, and three bosses
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  escape expedition\n  escape expedition --seed 7 --real-time")]
pub(crate) struct Expedition {
    /// The same seed gives the same map [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fights do not wait for your keys; `t` on the map changes this
    #[arg(long)]
    real_time: bool,
    #[command(flatten)]
    player: PlayerFlags,
}

impl Expedition {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let seed = self.seed.unwrap_or_else(escape_setup::random_seed);
        self.player.open_solo().await?.expedition(seed, !self.real_time).await
    }
}
