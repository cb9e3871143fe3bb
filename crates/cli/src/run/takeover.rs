//! `escape run --from`.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use escape_arena::{Contender, Takeover, trace};
use escape_game::{MAX_PLAYERS, PlayerId, Recording, Round};
use escape_protocol::{Text, counted};

use crate::output::note;
use crate::system::open_trace;

/// Rounds before a catch at which `--from` starts unless told.
const RUN_UP: u32 = 10;

#[derive(clap::Args)]
pub(super) struct TakeoverFlags {
    /// Have one bot or pilot take over a player in this trace
    #[arg(long, value_name = "TRACE", conflicts_with_all = ["games", "match"])]
    from: Option<PathBuf>,
    /// With --from, the round to start at [default: 10 before the player is first caught]
    #[arg(long, value_name = "N", requires = "from")]
    round: Option<u32>,
    /// With --from, which game of the trace, from 1
    #[arg(long, value_name = "N", requires = "from", default_value_t = 1)]
    game: usize,
    /// With --from, the player to take over [default: the one of the bot's name, or the first]
    #[arg(long, value_name = "NAME", requires = "from")]
    player: Option<String>,
}

impl TakeoverFlags {
    /// `None` without `--from`.
    pub(super) fn load(&self, contenders: &[Contender]) -> anyhow::Result<Option<Takeover>> {
        let Some(path) = &self.from else { return Ok(None) };
        let [contender] = contenders else { bail!("--from takes exactly one --bot or --pilot") };
        let recording = trace::read_game(open_trace(path)?, self.game)
            .with_context(|| path.display().to_string())?;
        let player = self.player(&recording, contender)?;

        let before_catch = || {
            Takeover::first_catch(&recording, player).map(|round| round.0.saturating_sub(RUN_UP))
        };
        let round = self.round.or_else(before_catch).unwrap_or(0);
        let last = recording.rounds.len();
        ensure!(
            round as usize <= last,
            "that game has only {}; give an earlier --round",
            counted(last, "round")
        );
        let name = Text::from(&recording.entrants[player.index()].name);
        note(format!("Taking over {name} in round {round}."));
        Ok(Some(Takeover { recording, player, round: Round(round) }))
    }

    fn player(&self, recording: &Recording, contender: &Contender) -> anyhow::Result<PlayerId> {
        let named = |name: &str| recording.entrants.iter().position(|entrant| entrant.name == name);
        let index = match &self.player {
            Some(name) => {
                named(name).with_context(|| format!("nobody in that game is called {name}"))?
            }
            None => named(&contender.name()).unwrap_or(0),
        };
        ensure!(index < recording.entrants.len().min(MAX_PLAYERS), "that game has no such player");
        Ok(PlayerId(index as u16))
    }
}
