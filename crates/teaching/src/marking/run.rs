//! One run of marking, from what was asked for to a folder that is up to date.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use escape_arena::Timeouts;
use escape_grade::{Terms, Trust};
use escape_setup::MatchOptions;
use escape_store::{Assignment, Override, Roster, Store, Who};

use super::owners;
use super::playing::mark_all;
use crate::export::Platform;
use crate::handed_in::{self, Work};
use crate::markbook::{Changes, Markbook, Scale, parse_override};
use crate::records::Records;

/// What is asked for. Where something is left out, the folder remembers it from the run before.
#[derive(Default)]
pub struct Marking {
    /// A download, or one student's work. Without it, the roster's latest hand-ins.
    pub work: Option<PathBuf>,
    /// The folder of marks.
    pub out: PathBuf,
    pub roster: Option<String>,
    pub assignment: Option<String>,
    /// Also writes the file that it imports.
    pub platform: Option<Platform>,
    /// Marks nobody else.
    pub student: Option<Who>,
    /// An entry, and the students whose it is with commas between.
    pub matches: Vec<(String, String)>,
    /// A student, and the mark that they are to have.
    pub overrides: Vec<(Who, String)>,
    /// For the overrides.
    pub reason: String,
    pub games: Option<u16>,
    pub trust: Trust,
    pub timeouts: Timeouts,
    pub options: MatchOptions,
}

/// A marking that has asked all of its questions, and written nothing.
pub struct Prepared {
    marking: Marking,
    book: Markbook,
    roster: Option<Roster>,
    work: Vec<Work>,
    overrides: Vec<(Who, Option<Override>)>,
}

/// A folder of marks, as a run has left it.
pub struct Marked {
    pub book: Markbook,
    /// `None` if marks were only matched, overridden or exported.
    pub outcome: Option<Outcome>,
    /// The marks stand even if an override was for nobody, which only the marking can show.
    pub overridden: anyhow::Result<()>,
    /// The marks stand even if the platform's file could not be written.
    pub exported: anyhow::Result<()>,
}

/// What playing the entries did to the marks.
pub struct Outcome {
    pub scale: Scale,
    pub changes: Changes,
    pub is_regrade: bool,
    /// Whether its races were not those of the run before.
    pub has_other_races: bool,
}

impl Marking {
    pub fn prepare(self, records: &Records) -> anyhow::Result<Prepared> {
        let store = &records.store;
        let mut overrides = Vec::new();
        for (who, mark) in &self.overrides {
            overrides.push((who.clone(), parse_override(mark, &self.reason)?));
        }
        let mut book = Markbook::open(&self.out)?;
        let name = self.roster.as_ref().or(book.roster.as_ref());
        let roster = match name {
            Some(name) => Some(store.roster(name)?),
            None if book.has_lost_record() => roster_marked_into(&self.out, store)?,
            None => None,
        };
        ensure!(
            roster.is_some() || !matches!(self.platform, Some(Platform::Moodle)),
            "Moodle's download has no id that Moodle imports by; import its list of participants \
             with `escape roster import`, and add --roster"
        );
        book.claim(store, roster.as_ref(), self.assignment.as_deref())?;
        if let Some(roster) = &roster {
            // What was typed into the folder that this one takes over from would never be read.
            let folder = std::path::absolute(&self.out)?;
            let is_moving = |it: &Assignment| it.name == book.assignment && it.folder != folder;
            if let Some(earlier) = store.assignments(roster)?.into_iter().find(is_moving) {
                records.store_typed_marks(roster, &earlier)?;
            }
            book.follow(store, roster)?;
        }

        let mut work = self.gather(records, &book, roster.as_ref())?;
        owners::settle(&mut work, &mut book, roster.as_ref(), &self.matches, records)?;
        if let Some(roster) = &roster {
            owners::doubt_old_hand_ins(&mut work, &book.assignment, &store.assignments(roster)?);
        }
        Ok(Prepared { marking: self, book, roster, work, overrides })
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
        records: &Records,
        book: &Markbook,
        roster: Option<&Roster>,
    ) -> anyhow::Result<Vec<Work>> {
        let work = match (&self.work, roster) {
            (Some(path), _) => handed_in::read(records, path)?,
            (None, Some(roster)) if self.wants_hand_ins(book) => {
                handed_in::hand_ins(&records.store, roster)?
            }
            (None, _) if !book.rows.is_empty() && self.student.is_none() => Vec::new(),
            (None, _) => bail!(
                "give the file, folder or zip to mark, or --roster NAME for a class's hand-ins"
            ),
        };
        match &self.student {
            Some(who) => {
                Ok(vec![owners::work_of(who, work, self.work.as_deref(), book, roster, records)?])
            }
            None => Ok(work),
        }
    }

    /// The options win over what the assignment was marked on before, and a seed is made only once.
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

    fn mark(
        &self,
        work: Vec<Work>,
        records: &Records,
        book: &mut Markbook,
        roster: Option<&Roster>,
    ) -> anyhow::Result<Outcome> {
        let is_regrade = self.student.is_some() || work.len() == 1 && self.work.is_some();
        let terms = self.terms(&records.store, book)?;
        let has_other_races = book.terms.replace(terms.clone()).as_ref() != Some(&terms);
        let (marked, scale) = mark_all(work, &terms, self.timeouts, self.trust, records)?;
        // The teacher may have saved the sheet, or changed the records, in the meantime.
        book.read_typing()?;
        roster.iter().try_for_each(|roster| book.follow(&records.store, roster))?;
        let changes = book.enter(&marked, &scale, is_regrade);
        Ok(Outcome { changes, scale, is_regrade, has_other_races })
    }
}

fn roster_marked_into(folder: &Path, store: &Store) -> anyhow::Result<Option<Roster>> {
    let folder = std::path::absolute(folder)?;
    for roster in store.rosters()? {
        if store
            .assignments(&roster)?
            .iter()
            .any(|it| it.folder == folder && it.is_newest_in_folder)
        {
            return Ok(Some(roster));
        }
    }
    Ok(None)
}

impl Prepared {
    /// Call it outside any async runtime.
    pub fn run(self, records: &Records) -> anyhow::Result<Marked> {
        let Self { marking, mut book, roster, work, overrides } = self;
        let roster = roster.as_ref();
        let are_hand_ins =
            marking.wants_hand_ins(&book) || work.iter().any(|it| it.hand_in.is_some());
        book.check_writable()?;
        let outcome = if work.is_empty() {
            None
        } else {
            Some(marking.mark(work, records, &mut book, roster)?)
        };
        if are_hand_ins && marking.student.is_none() {
            book.is_of_hand_ins = true;
            for (student, cause) in records.store.refusals()? {
                for row in book.rows.iter_mut().filter(|row| row.student == Some(student)) {
                    row.take_refusal(&cause);
                }
            }
        }
        let overridden = set_overrides(&mut book, roster, overrides);

        if let Some(roster) = roster
            && let Some(words) = book.store(&records.store, roster)?
        {
            records.note(words);
        }
        let exported = book.export(marking.platform, roster, records);
        book.write()?;
        Ok(Marked { book, outcome, overridden, exported })
    }
}

/// Sets all that it can, and fails for those whose student has no row.
fn set_overrides(
    book: &mut Markbook,
    roster: Option<&Roster>,
    overrides: Vec<(Who, Option<Override>)>,
) -> anyhow::Result<()> {
    let mut refusals = Vec::new();
    for (who, overridden) in overrides {
        match owners::row_of(book, roster, &who) {
            Ok(Some(place)) => book.rows[place].set_override(overridden),
            Ok(None) => {
                refusals.push(format!("no row of {} is {who}'s", book.sheet_path().display()))
            }
            Err(error) => refusals.push(format!("{error:#}")),
        }
    }
    ensure!(refusals.is_empty(), "all is saved but for an --override: {}", refusals.join("\n"));
    Ok(())
}
