//! `escape run`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use escape_arena::trace::{self, Ending};
use escape_arena::{Arena, Contender, Listener, Row, Summary, Takeover};
use escape_game::{MAX_PLAYERS, Match, Mode, PlayerId, Recording, Round};
use escape_protocol::counted;
use escape_setup::MatchFlags;
use indicatif::ProgressBar;

use crate::check::read_pilot;
use crate::flags::{PatienceFlags, cores, open_trace};
use crate::output::{note, say, say_json, say_table, warn_of};

/// Rounds before a catch at which `--from` starts unless told.
const RUN_UP: u32 = 10;

/// Plays headless matches between bots, pilots and house bots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape run --bot \"python3 bot.py\" --bots 3 --games 100
  escape run --pilot wary.rhai --board maze --seed 7 --trace lost.jsonl
  escape run --from lost.jsonl --round 40 --bot \"python3 bot.py\"")]
pub(crate) struct Run {
    /// An outside bot's command; give it again for more
    #[arg(long, value_name = "CMD")]
    bot: Vec<String>,
    /// A pilot's file; give it again for more
    #[arg(long, value_name = "FILE")]
    pilot: Vec<PathBuf>,
    /// Game i, from 0, plays the script's next level with seed + i
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Write every game to this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// One JSON object a game, instead of the table
    #[arg(long)]
    json: bool,
    /// Cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    patience: PatienceFlags,
    /// Have one bot or pilot take over a player in this trace
    #[arg(long, value_name = "TRACE", conflicts_with_all = ["games", "MatchFlags"])]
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
    #[command(flatten)]
    matches: MatchFlags,
    /// Where each bot, then each pilot, stood on the command line.
    #[arg(skip)]
    positions: Vec<usize>,
}

#[derive(serde::Serialize)]
struct GameLine {
    seed: u64,
    #[serde(flatten)]
    ending: Ending,
}

impl Run {
    pub(crate) fn in_order_of(mut self, matches: &clap::ArgMatches) -> Self {
        let positions = |flag| {
            matches.subcommand().and_then(|(_, run)| run.indices_of(flag)).into_iter().flatten()
        };
        self.positions = positions("bot").chain(positions("pilot")).collect();
        self
    }

    pub(crate) async fn run(mut self) -> anyhow::Result<()> {
        let contenders = self.contenders();
        ensure!(
            self.from.is_none() || contenders.len() == 1,
            "--from takes exactly one --bot or --pilot"
        );
        let endless = self.matches.mode == Some(Mode::Endless) && self.matches.max_rounds.is_none();
        ensure!(!endless, "an endless match would never finish; add --max-rounds N");
        if contenders.is_empty() {
            ensure!(
                *self.matches.bots.get_or_insert(3) > 0,
                "nobody would play; add --bot, --pilot or --bots N"
            );
        }
        let setup = self.matches.load()?;
        warn_of(&setup.warnings);

        let progress =
            if self.games > 1 { ProgressBar::new(self.games) } else { ProgressBar::hidden() };
        let bar = progress.clone();
        let listener: Listener = Arc::new(move |line| bar.suspend(|| note(line)));
        let takeover = self.takeover(&contenders)?;
        let mut arena = Arena::new(contenders, setup.bots.clone(), &listener)
            .with_context(|| format!("a match takes {MAX_PLAYERS} players at most"))?;
        arena.patience = self.patience.patience();

        // Bots are in process groups of their own, which Ctrl-C does not reach by itself.
        let (cancel, interrupted) = (arena.cancel.clone(), escape_client::interrupted()?);
        tokio::spawn(async move {
            interrupted.await;
            cancel.cancel()
        });
        tokio::task::spawn_blocking(move || {
            let played = self.play(&arena, &setup, takeover, &progress);
            progress.finish_and_clear();
            ensure!(!arena.cancel.is_cancelled(), "interrupted");
            let summary = played?;
            if self.json {
                Ok(())
            } else {
                say_summary(&summary, self.games, self.from.is_none().then_some(setup.seed))
            }
        })
        .await?
    }

    /// A pilot that does not compile is as broken as a bot that crashes: it scores 0.
    fn contenders(&self) -> Vec<Contender> {
        let pilot = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            read_pilot(file)
                .inspect_err(|error| note(error))
                .map_or(Contender::Broken(name), Contender::Pilot)
        };
        let all =
            self.bot.iter().cloned().map(Contender::Outside).chain(self.pilot.iter().map(pilot));
        let mut placed: Vec<_> = self.positions.iter().zip(all).collect();
        placed.sort_by_key(|&(position, _)| position);
        placed.into_iter().map(|(_, contender)| contender).collect()
    }

    fn takeover(&self, contenders: &[Contender]) -> anyhow::Result<Option<Takeover>> {
        let Some(path) = &self.from else { return Ok(None) };
        let recording = trace::read_game(open_trace(path)?, self.game)
            .with_context(|| path.display().to_string())?;
        let named = |name: &str| recording.entrants.iter().position(|entrant| entrant.name == name);
        let player = match &self.player {
            Some(name) => {
                named(name).with_context(|| format!("nobody in that game is called {name}"))?
            }
            None => named(&contenders[0].name()).unwrap_or(0),
        };
        ensure!(player < recording.entrants.len().min(MAX_PLAYERS), "that game has no such player");
        let (player, last) = (PlayerId(player as u16), recording.rounds.len());
        let before_catch = || {
            Takeover::first_catch(&recording, player).map(|round| round.0.saturating_sub(RUN_UP))
        };
        let round = self.round.or_else(before_catch).unwrap_or(0);
        if round as usize > last {
            bail!("that game has only {}; give an earlier --round", counted(last, "round"));
        }
        note(escape_protocol::Text::from(format!(
            "Taking over {} in round {round}.",
            recording.entrants[player.index()].name
        )));
        Ok(Some(Takeover { recording, player, round: Round(round) }))
    }

    fn play(
        &self,
        arena: &Arena,
        setup: &escape_setup::Setup,
        takeover: Option<Takeover>,
        progress: &ProgressBar,
    ) -> anyhow::Result<Summary> {
        let create = |path: &PathBuf| {
            File::create(path).with_context(|| format!("cannot write {}", path.display()))
        };
        let mut file = self.trace.as_ref().map(create).transpose()?.map(BufWriter::new);
        let mut summary = Summary::default();
        let mut deliver = |recording: Recording, game: Match| {
            file.iter_mut()
                .try_for_each(|file| trace::write(&recording, file).and_then(|()| file.flush()))?;
            summary.add(&game);
            progress.inc(1);
            let line = || GameLine { seed: game.plan().seed(), ending: Ending::of(&game) };
            if self.json { progress.suspend(|| say_json(&line())) } else { Ok(()) }
        };
        match takeover {
            Some(takeover) => {
                arena.take_over(&takeover).map(|(recording, game)| deliver(recording, game))??
            }
            None => arena.play(
                (&setup.course, setup.seed),
                self.games,
                self.threads.map_or_else(cores, usize::from),
                deliver,
            )?,
        }
        Ok(summary)
    }
}

fn say_summary(summary: &Summary, games: u64, seed: Option<u64>) -> anyhow::Result<()> {
    let line = |row: &Row| {
        [
            row.name.clone(),
            row.wins.to_string(),
            row.draws.to_string(),
            format!("{:.0}%", 100.0 * row.finish_rate()),
            format!("{:.1}", row.mean_score()),
            row.margin().map_or("-".into(), |margin| format!("± {margin:.1}")),
            row.caught.to_string(),
        ]
    };
    let heading =
        ["player", "wins", "draws", "finish rate", "mean score", "95% interval", "times caught"];
    say_table(heading, 1, summary.rows.iter().map(line))?;
    seed.map_or(Ok(()), |seed| {
        say(format!("\n {games} played; --seed {seed} plays the same again."))
    })
}
