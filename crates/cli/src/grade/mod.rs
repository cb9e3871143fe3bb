//! `escape grade`.

mod marking;
mod owners;
mod report;

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use escape_grade::Terms;
use escape_setup::MatchOptions;
use escape_store::{Override, Roster, Store};

use self::marking::mark_all;
use self::report::Outcome;
use crate::flags::{DataFlag, TimeoutFlags, cancel_on_interrupt};
use crate::handed_in::{self, TrustFlag, Work};
use crate::markbook::Markbook;
use crate::platform::Platform;

/// Marks a class's bots and pilots, and writes a page of feedback for each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape grade submissions.zip --out marks
  escape grade --roster period3 --out maze1 --for moodle
  escape grade fixed.py --out maze1 --student \"Ada Quill\"
  escape grade --out maze1 --override \"Ada Quill=80\" --reason \"was ill\"")]
pub(crate) struct Grade {
    /// A platform's download, or students' files [default: the roster's latest hand-ins]
    #[arg(value_name = "FILE|FOLDER|ZIP")]
    work: Option<PathBuf>,
    /// Where grades.csv and the feedback go. Marks that are there are updated
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
    /// Give each of this roster's students a row, and keep their marks in its gradebook
    #[arg(long, value_name = "NAME")]
    roster: Option<String>,
    /// Its name, under which its marks and its secret seed are kept [default: the name of --out]
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// Also write the marks as a file that this platform imports
    #[arg(long = "for", value_name = "PLATFORM")]
    platform: Option<Platform>,
    /// Mark only this student, by id or name. A file or folder is taken as theirs
    #[arg(long, value_name = "WHO")]
    student: Option<String>,
    /// Say whose an entry is. A group's is ENTRY=WHO,WHO
    #[arg(long = "match", id = "matches", value_name = "ENTRY=WHO", value_parser = pair)]
    matches: Vec<(String, String)>,
    /// Set a mark, which later runs keep. WHO= takes it back
    #[arg(long = "override", value_name = "WHO=MARK", value_parser = pair)]
    overrides: Vec<(String, String)>,
    /// Why you override it. The student is not shown this
    #[arg(long, value_name = "TEXT", requires = "overrides")]
    reason: Option<String>,
    #[command(flatten)]
    data: DataFlag,
    /// Races for each entry; race i, from 0, plays the next level with seed + i [default: 12 a level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    games: Option<u16>,
    #[command(flatten)]
    trust: TrustFlag,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    options: MatchOptions,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (left, right) = text.rsplit_once('=').ok_or("it needs an = in the middle")?;
    Ok((left.trim().into(), right.trim().into()))
}

impl Grade {
    pub(crate) async fn run(self) -> anyhow::Result<()> {
        let store = Store::new(&self.data.dir());
        let mut book = Markbook::open(&self.out)?;
        let roster = self
            .roster
            .as_ref()
            .or(book.roster.as_ref())
            .map(|name| store.roster(name))
            .transpose()?;
        let roster = roster.as_ref();
        ensure!(
            roster.is_some() || !matches!(self.platform, Some(Platform::Moodle)),
            "Moodle's download has no id that Moodle imports by; import its list of participants \
             with `escape roster import`, and add --roster"
        );
        book.claim(&store, roster, self.assignment.as_deref())?;
        roster.iter().try_for_each(|roster| book.follow(&store, roster))?;

        let mut work = self.gather(&store, &book, roster)?;
        let are_hand_ins = self.wants_hand_ins(&book) || work.iter().any(|it| it.hand_in.is_some());
        // Questions come before Ctrl-C is caught, or it could not end them.
        owners::settle(&mut work, &mut book, roster, &self.matches)?;
        if let Some(roster) = roster {
            owners::doubt_old_hand_ins(&mut work, &book.assignment, &store.assignments(roster)?);
        }
        book.check_writable()?;
        let outcome = if work.is_empty() {
            None
        } else {
            Some(self.mark(work, &store, &mut book, roster).await?)
        };
        if are_hand_ins && self.student.is_none() {
            book.is_of_hand_ins = true;
            for (student, cause) in store.refusals()? {
                book.rows
                    .iter_mut()
                    .filter(|row| row.student == Some(student))
                    .for_each(|row| row.take_refusal(&cause));
            }
        }
        self.overrides
            .iter()
            .try_for_each(|(who, mark)| self.set_override(&mut book, roster, who, mark))?;

        roster.iter().try_for_each(|roster| book.store(&store, roster))?;
        let exported = book.export(self.platform, roster, &self.data.dir());
        book.write()?;
        report::say_all(&book, outcome.as_ref())?;
        exported
    }

    /// An override, or an export of a download's marks, must not put other work in their place.
    fn wants_hand_ins(&self, book: &Markbook) -> bool {
        let is_an_export = self.platform.is_some()
            && !book.is_of_hand_ins
            && book.rows.iter().any(|row| !row.is_missing());
        let wants_all = self.roster.is_some() && self.overrides.is_empty() && !is_an_export;
        self.work.is_none() && (wants_all || self.student.is_some())
    }

    /// What is to be marked. It is nothing if the marks are only to be overridden or exported.
    fn gather(
        &self,
        store: &Store,
        book: &Markbook,
        roster: Option<&Roster>,
    ) -> anyhow::Result<Vec<Work>> {
        let work = match (&self.work, roster) {
            (Some(path), _) => handed_in::read(store, path)?,
            (None, Some(roster)) if self.wants_hand_ins(book) => {
                handed_in::hand_ins(store, roster)?
            }
            (None, _) if !book.rows.is_empty() && self.student.is_none() => Vec::new(),
            (None, _) => bail!(
                "give the file, folder or zip to mark, or --roster NAME for a class's hand-ins"
            ),
        };
        match &self.student {
            Some(who) => Ok(vec![owners::work_of(who, work, self.work.as_deref(), book, roster)?]),
            None => Ok(work),
        }
    }

    async fn mark(
        &self,
        work: Vec<Work>,
        store: &Store,
        book: &mut Markbook,
        roster: Option<&Roster>,
    ) -> anyhow::Result<Outcome> {
        let is_regrade = self.student.is_some() || work.len() == 1 && self.work.is_some();
        let terms = self.terms(store, book)?;
        let has_other_races = book.terms.replace(terms.clone()).as_ref() != Some(&terms);
        let (timeouts, cancel, trust) =
            (self.timeouts.timeouts(), cancel_on_interrupt()?, self.trust);
        let mark = move || mark_all(work, &terms, timeouts, cancel, trust);
        let (marked, scale) = tokio::task::spawn_blocking(mark).await??;
        // The teacher may have saved the sheet, or changed the records, in the meantime.
        book.read_typing()?;
        roster.iter().try_for_each(|roster| book.follow(store, roster))?;
        Ok(Outcome {
            changes: book.enter(&marked, &scale, is_regrade),
            scale,
            is_regrade,
            has_other_races,
        })
    }

    /// Flags win over what the assignment was marked on before, and a seed is made only once.
    fn terms(&self, store: &Store, book: &Markbook) -> anyhow::Result<Terms> {
        let before = book.terms.clone().unwrap_or_default();
        let chooses_levels =
            MatchOptions { seed: None, ..self.options.clone() } != MatchOptions::default();
        let mut options =
            if chooses_levels { self.options.clone() } else { before.options.clone() };
        options.seed = match self.options.seed.or(before.options.seed) {
            Some(seed) => Some(seed),
            None => Some(
                store
                    .secret_seed(&book.assignment)
                    .context("the secret seed cannot be kept; give another --data, or --seed")?,
            ),
        };
        Ok(Terms { options, races: self.games.or(before.races) })
    }

    fn set_override(
        &self,
        book: &mut Markbook,
        roster: Option<&Roster>,
        who: &str,
        mark: &str,
    ) -> anyhow::Result<()> {
        let place = owners::row_of(book, roster, who)?
            .with_context(|| format!("no row of {} is {who}'s", book.sheet_path().display()))?;
        let overridden = if mark.is_empty() {
            None
        } else {
            let number =
                mark.replace(',', ".").parse().ok().filter(|it: &f64| (0.0..=100.0).contains(it));
            let number = number
                .with_context(|| format!("{mark} is no mark; give a number from 0 to 100"))?;
            let reason = self
                .reason
                .clone()
                .context("say why with --reason, so that you can defend the mark later")?;
            Some(Override { mark: number.to_string(), reason })
        };
        book.rows[place].set_override(overridden);
        Ok(())
    }
}
