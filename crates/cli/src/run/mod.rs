//! `escape run`.

mod report;
mod takeover;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::value_parser;
use escape_arena::trace::Results;
use escape_arena::{Arena, Contender, Listener, Played, Summary, Takeover, ensure_ends};
use escape_game::{MAX_PLAYERS, MAX_TEAMS};
use escape_setup::{MatchOptions, Setup};
use escape_teaching::export::Kind;
use indicatif::ProgressBar;

use self::takeover::TakeoverFlags;
use crate::check::read_pilot;
use crate::flags::TimeoutFlags;
use crate::output::{note, say, say_json, warn_of};
use crate::system::{cancel_on_interrupt, cores};

/// Plays headless matches between bots, pilots and house bots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape run --bot \"python3 bot.py\" --bots 3 --games 100
  escape run --pilot new.rhai --pilot old.rhai --games 45
  escape run --pilot wary.rhai --board maze --seed 7 --trace lost.jsonl
  escape run --from lost.jsonl --round 40 --bot \"python3 bot.py\"")]
pub(crate) struct Run {
    /// An outside bot's command; give it again for more
    #[arg(long, value_name = "CMD")]
    bot: Vec<String>,
    /// A pilot's file; give it again for more
    #[arg(long, value_name = "FILE")]
    pilot: Vec<PathBuf>,
    /// Seat N copies of each bot or pilot as one team, and any house bots as another
    #[arg(long, value_name = "N", conflicts_with_all = ["teams", "from"])]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    fleet: Option<u8>,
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
    timeouts: TimeoutFlags,
    #[command(flatten)]
    takeover: TakeoverFlags,
    #[command(flatten)]
    options: MatchOptions,
    /// Where each bot, then each pilot, stood on the command line.
    #[arg(skip)]
    positions: Vec<usize>,
}

/// A bot or pilot of the command line.
#[derive(Clone)]
struct Entry {
    contender: Contender,
    /// Why it is [`Contender::Broken`].
    refusal: Option<String>,
}

/// Everything that the games need.
struct Games {
    arena: Arena,
    setup: Setup,
    takeover: Option<Takeover>,
    /// One for each of the arena's contenders.
    seated: Vec<Entry>,
    progress: ProgressBar,
}

#[derive(serde::Serialize)]
struct GameLine {
    seed: u64,
    #[serde(flatten)]
    results: Results,
}

impl Run {
    pub(crate) fn in_order_of(mut self, matches: &clap::ArgMatches) -> Self {
        let positions = |flag| {
            matches.subcommand().and_then(|(_, run)| run.indices_of(flag)).into_iter().flatten()
        };
        self.positions = positions("bot").chain(positions("pilot")).collect();
        self
    }

    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let mut games = self.prepare()?;
        games.arena.cancel = cancel_on_interrupt()?;
        tokio::task::spawn_blocking(move || {
            let summary = self.play(&games);
            games.progress.finish_and_clear();
            ensure!(!games.arena.cancel.is_cancelled(), "interrupted");
            self.report(&summary?, &games)
        })
        .await?
    }

    fn prepare(&self) -> anyhow::Result<Games> {
        let entries = self.entries()?;
        let setup = self.options_for(entries.len())?.load()?;
        ensure_ends(&setup.course)?;
        warn_of(&setup.warnings);

        let copies = usize::from(self.fleet.unwrap_or(1));
        let seated: Vec<_> =
            entries.iter().flat_map(|entry| std::iter::repeat_n(entry.clone(), copies)).collect();
        let contenders: Vec<_> = seated.iter().map(|entry| entry.contender.clone()).collect();
        let takeover = self.takeover.load(&contenders)?;

        let progress =
            if self.games > 1 { ProgressBar::new(self.games) } else { ProgressBar::hidden() };
        let bar = progress.clone();
        let listener: Listener = Arc::new(move |line| bar.suspend(|| note(line)));
        let mut arena = Arena::new(contenders, setup.house_bots.clone(), &listener)
            .with_context(|| format!("a match takes {MAX_PLAYERS} players at most"))?;
        arena.timeouts = self.timeouts.timeouts();
        if self.fleet.is_some() {
            for (nth, entrant) in arena.entrants_mut().iter_mut().enumerate() {
                entrant.team = Some((nth / copies).min(entries.len()) as u8);
            }
        }
        Ok(Games { arena, setup, takeover, seated, progress })
    }

    /// The match options, with the house bots and teams that `entries` bots and pilots call for.
    fn options_for(&self, entries: usize) -> anyhow::Result<MatchOptions> {
        let mut options = self.options.clone();
        if entries == 0 {
            ensure!(self.fleet.is_none(), "--fleet copies bots and pilots; add --bot or --pilot");
            ensure!(
                *options.bots.get_or_insert(3) > 0,
                "nobody would play; add --bot, --pilot or --bots N"
            );
        }
        if self.fleet.is_some() {
            let teams = entries + usize::from(options.bots > Some(0));
            ensure!(
                teams <= MAX_TEAMS.into(),
                "--fleet makes a team of each, and a match takes {MAX_TEAMS} teams at most"
            );
            options.teams = (teams > 1).then_some(teams as u8);
        }
        Ok(options)
    }

    /// In the order of the command line.
    fn entries(&self) -> anyhow::Result<Vec<Entry>> {
        let program = |command: &String| {
            Ok(Entry { contender: Contender::Outside(command.clone()), refusal: None })
        };
        let all = self.bot.iter().map(program).chain(self.pilot.iter().map(|it| pilot_entry(it)));
        let mut placed: Vec<_> = self.positions.iter().zip(all).collect();
        placed.sort_by_key(|&(position, _)| position);
        placed.into_iter().map(|(_, entry)| entry).collect()
    }

    fn play(&self, games: &Games) -> anyhow::Result<Summary> {
        let create = |path: &PathBuf| {
            Kind::Trace.check(path)?;
            escape_files::create_file(path)
                .with_context(|| format!("cannot write {}", path.display()))
        };
        let mut file = self.trace.as_ref().map(create).transpose()?.map(BufWriter::new);
        let mut summary = Summary::default();
        let mut deliver = |played: Played| {
            if let Some(file) = &mut file {
                played.write_trace(file)?;
                file.flush()?;
            }
            if self.fleet.is_some() && played.game.rules().teams > 0 {
                summary.add_teams(&played.game);
            } else {
                summary.add(&played.game);
            }
            games.progress.inc(1);
            if self.json {
                games.progress.suspend(|| say_json(&games.line(&played)))?;
            }
            anyhow::Ok(())
        };
        let Games { arena, setup, takeover, .. } = games;
        let cores = self.threads.map_or_else(cores, usize::from);
        match takeover {
            Some(takeover) => deliver(arena.play_from(takeover)?)?,
            None => arena.play_course(&setup.course, setup.seed, self.games, cores, deliver)?,
        }
        Ok(summary)
    }

    fn report(&self, summary: &Summary, games: &Games) -> anyhow::Result<()> {
        if self.json {
            return Ok(());
        }
        report::say_rows(summary)?;
        if games.takeover.is_some() {
            return Ok(());
        }
        say("")?;
        if self.games > 1 && !games.seated.is_empty() && !self.options.practice {
            report::say_comparisons(summary, self.games)?;
        }
        say(format!(" {} played; --seed {} plays the same again.", self.games, games.setup.seed))
    }
}

impl Games {
    fn line(&self, played: &Played) -> GameLine {
        let mut results = played.results();
        let first = self.takeover.as_ref().map_or(0, |takeover| takeover.player.index());
        for (player, entry) in results.players.iter_mut().skip(first).zip(&self.seated) {
            player.error = entry.refusal.clone().or(player.error.take());
        }
        GameLine { seed: played.game.plan().seed(), results }
    }
}

/// A pilot that does not compile is as broken as a bot that crashes: it scores 0.
fn pilot_entry(file: &Path) -> anyhow::Result<Entry> {
    ensure!(
        !file.is_dir(),
        "{} is a folder; give --pilot for each file, or mark them all with `escape grade`",
        file.display()
    );
    Ok(match read_pilot(file) {
        Ok(pilot) => Entry { contender: Contender::Pilot(pilot), refusal: None },
        Err(error) => {
            note(&error);
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Entry { contender: Contender::Broken(name), refusal: Some(error.to_string()) }
        }
    })
}
