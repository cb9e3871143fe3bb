//! `escape contest`.

mod report;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;
use escape_arena::ensure_ends;
use escape_game::Course;
use escape_grade::{Contest as Races, Entrants, Entry, Terms, enter};
use escape_protocol::{Name, counted};
use escape_setup::MatchOptions;
use escape_teaching::Records;
use escape_teaching::export::{Kind, OutFile};
use escape_teaching::handed_in::{self, Work, with_builder};
use indicatif::ProgressBar;
use tokio_util::sync::CancellationToken;

use crate::flags::{DataFlag, TimeoutFlags, TrustFlag};
use crate::output::{note, warn_of};
use crate::system::cancel_on_interrupt;

/// Races a class's bots against each other, and ranks them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape contest submissions.zip
  escape contest --roster period3 --games 100")]
pub(crate) struct Contest {
    /// What `escape grade` reads [default: the roster's latest hand-ins]
    #[arg(value_name = "FOLDER|ZIP", required_unless_present = "roster")]
    work: Option<PathBuf>,
    /// Call the entries by this roster's names on screen
    #[arg(long, value_name = "NAME")]
    roster: Option<String>,
    #[command(flatten)]
    data: DataFlag,
    /// Races for each entry; race i, from 0, plays the next level with seed + i [default: 6 a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    /// One JSON object for each entry, best first, instead of the table
    #[arg(long)]
    json: bool,
    /// Where the final is kept, as a page for the projector and as a trace
    #[arg(long, value_name = "DIR", default_value = "contest")]
    out: PathBuf,
    #[command(flatten)]
    trust: TrustFlag,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    options: MatchOptions,
}

impl Contest {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let cancel = cancel_on_interrupt()?;
        tokio::task::spawn_blocking(move || {
            let held = self.hold(&cancel);
            ensure!(!cancel.is_cancelled(), "interrupted");
            held
        })
        .await?
    }

    fn hold(&self, cancel: &CancellationToken) -> anyhow::Result<()> {
        let records = self.data.records();
        let (page_path, trace_path) = (self.out.join("final.html"), self.out.join("final.jsonl"));
        let page = OutFile::new(&page_path, Kind::Final, &records.data)?;
        let trace = OutFile::new(&trace_path, Kind::Trace, &records.data)?;
        let (entries, names) = self.entries(&records)?;
        let terms = Terms { options: self.options.clone(), races: self.games };
        let (setup, games) = terms.load_for_contest()?;
        ensure!(
            self.options.teams.is_none(),
            "a contest ranks single bots, so it cannot have teams; take them out"
        );
        warn_of(&setup.warnings);
        let levels = setup.course.levels().map(|level| level.clone().for_individuals());
        let course = Course::new(setup.course.name().into(), levels).context("it has no level")?;
        ensure_ends(&course)?;
        let races = Races {
            course: &course,
            seed: setup.seed,
            games,
            house_bots: setup.house_bots.clone(),
            timeouts: self.timeouts.timeouts(),
            cancel: cancel.clone(),
        };

        let (field, ratings, last) = with_builder(&records, self.trust.trust(), |builder| {
            let field = enter(&entries, builder, |entry| {
                names[entries.iter().position(|it| it.author == entry.author)?].clone()
            });
            let Entrants { entrants, refused, incomplete } = &field;
            refused.iter().for_each(|refusal| note(format!("warning: left out {refusal}")));
            warn_of(incomplete);
            ensure!(entrants.len() > 1, "a contest needs two bots that can play");
            note(format!(
                "Racing {}, {} each.",
                counted(entrants.len(), "bot"),
                counted(games, "race")
            ));
            let progress = ProgressBar::new(games as u64);
            let ratings = races.run(entrants, || progress.inc(1));
            progress.finish_and_clear();
            let ratings = ratings?;
            let last = races.play_final(entrants, &ratings)?;
            Ok((field, ratings, last))
        })?;
        if self.json {
            report::say_lines(&field, &ratings)?
        } else {
            report::say_ranking(&field, &ratings, games, setup.seed)?
        }

        escape_files::create_folder(&self.out)
            .with_context(|| format!("cannot write {}", self.out.display()))?;
        let mut recorded = Vec::new();
        last.write_trace(&mut recorded)?;
        trace.write(&recorded)?;
        page.write(report::page(&field, &ratings, &last).as_bytes())?;
        note(format!("Open {} on the projector to show the final.", page_path.display()));
        Ok(())
    }

    /// With what screens call each one's author, where a roster says.
    fn entries(&self, records: &Records) -> anyhow::Result<(Vec<Entry>, Vec<Option<Name>>)> {
        let store = &records.store;
        let roster = self.roster.as_ref().map(|name| store.roster(name)).transpose()?;
        let work = match (&self.work, &roster) {
            (Some(path), _) => handed_in::read(records, path)?,
            (None, roster) => handed_in::hand_ins(
                store,
                roster.as_ref().context("give a folder, a zip or --roster")?,
            )?,
        };
        let matched = roster.as_ref().map(|roster| handed_in::sure_owners(&work, roster));
        let rosters = if work.iter().any(|it| !it.students.is_empty()) {
            store.rosters()?
        } else {
            Vec::from_iter(roster)
        };
        let named = |(nth, Work { entry, students, .. }): (usize, Work)| {
            let student = students.first().copied().or_else(|| matched.as_ref()?[nth]);
            let member =
                rosters.iter().flat_map(|it| &it.members).find(|it| Some(it.id) == student);
            (entry, member.map(|it| it.screen_name.clone()))
        };
        Ok(work.into_iter().enumerate().map(named).unzip())
    }
}
