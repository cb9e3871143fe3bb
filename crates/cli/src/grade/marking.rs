//! Marking the entries, and putting each mark on its rows.

use anyhow::ensure;
use escape_arena::Timeouts;
use escape_grade::{Assessment, Author, Entry, Marker, Terms};
use escape_protocol::counted;
use indicatif::ProgressBar;
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use super::owners::Doubt;
use crate::flags::ensure_ends;
use crate::handed_in::{TrustFlag, Work};
use crate::markbook::{Markbook, Row, Scale};
use crate::output::{note, warn_of};

pub(super) struct Marking {
    terms: Terms,
    scale: Scale,
    /// One for each entry.
    assessments: Vec<Assessment>,
}

/// What a marking did to the sheet.
pub(super) struct Outcome {
    pub(super) scale: Scale,
    /// The names of those whose marks are from other races than this marking's.
    pub(super) on_other_races: Vec<String>,
    /// The rows that have a mark from an earlier run.
    pub(super) kept: usize,
}

impl Marking {
    /// Call it outside any async runtime.
    pub(super) fn of(
        entries: &[Entry],
        terms: Terms,
        timeouts: Timeouts,
        cancel: CancellationToken,
        trust: TrustFlag,
    ) -> anyhow::Result<Self> {
        let (setup, races) = terms.load()?;
        ensure_ends(&setup.course)?;
        warn_of(&setup.warnings);
        let count = if entries.len() == 1 {
            "1 entry".into()
        } else {
            format!("{} entries", entries.len())
        };
        note(format!("Marking {count} over {}.", counted(races, "race")));
        let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots)?;
        marker.timeouts = timeouts;
        marker.cancel = cancel.clone();

        let progress = ProgressBar::new(entries.len() as u64);
        let marked = trust.with_builder(|builder| {
            let assess = |entry| {
                let assessment = Assessment::of(entry, builder, &marker)?;
                progress.inc(1);
                let count = format!("{}/{}", progress.position(), entries.len());
                progress.suspend(|| {
                    note(format!("{count:>7}  {}: {}", assessment.file, assessment.marked.status))
                });
                anyhow::Ok(assessment)
            };
            let all = || entries.par_iter().with_max_len(1).map(assess).collect::<Result<_, _>>();
            let (assessments, scale) = rayon::join(all, || Scale::of(&marker));
            progress.finish_and_clear();
            Ok(Self { terms, scale, assessments: assessments? })
        });
        ensure!(!cancel.is_cancelled(), "interrupted; no marks were written");
        marked
    }

    /// The rows of those who are not in `work` stay as they are.
    pub(super) fn enter(
        self,
        book: &mut Markbook,
        work: &[Work],
        doubts: &[Option<Doubt>],
    ) -> Outcome {
        let is_here = |author: &Author| work.iter().any(|it| it.entry.author == *author);
        for row in &mut book.rows {
            row.doubt.take_if(|doubt| {
                work.iter().any(|it| doubt.starts_with(&may_be_theirs(&it.entry)))
            });
            // The teacher has since given this work to someone else.
            let is_disowned = |it: &Work| {
                row.author.as_ref() == Some(&it.entry.author)
                    && row.student.is_some_and(|id| !it.students.contains(&id))
            };
            if work.iter().any(is_disowned)
                && book.matches.iter().any(|it| Some(&it.author) == row.author.as_ref())
            {
                row.disown();
            }
        }
        for ((Work { entry, students }, assessment), doubt) in
            work.iter().zip(&self.assessments).zip(doubts)
        {
            let own_row = row_of_author(&book.rows, &entry.author, is_here);
            let places = if students.is_empty() {
                let place = own_row.unwrap_or_else(|| book.add_row(entry.author.name()));
                // With a roster, only its ids belong in that column.
                if book.roster.is_none() && !entry.author.id().is_empty() {
                    book.rows[place].id = entry.author.id().into();
                }
                vec![place]
            } else {
                let unmatched = own_row.map(|place| book.remove_row(place));
                let is_theirs = |place: &usize| {
                    book.rows[*place].student.is_some_and(|it| students.contains(&it))
                };
                let places: Vec<_> = (0..book.rows.len()).filter(is_theirs).collect();
                places.iter().for_each(|&place| {
                    unmatched.iter().for_each(|row| book.rows[place].inherit(row))
                });
                places
            };
            for place in places {
                let row = &mut book.rows[place];
                // A platform's name for them says more than a file's own.
                if row.student.is_some()
                    || row.author.is_none()
                    || !matches!(entry.author, Author::Plain { .. })
                {
                    row.author = Some(entry.author.clone());
                }
                row.doubt = doubt.as_ref().map(|doubt| doubt.words.clone());
                row.take(entry, assessment, self.scale.feedback(assessment));
            }
        }
        for (work, doubt) in work.iter().zip(doubts) {
            let may_be = |row: &&mut Row| {
                doubt
                    .as_ref()
                    .zip(row.student)
                    .is_some_and(|(doubt, id)| doubt.candidates.contains(&id))
                    && !row.is_marked_anew()
            };
            book.rows
                .iter_mut()
                .filter(may_be)
                .for_each(|row| row.doubt = Some(may_be_theirs(&work.entry)));
        }
        let kept: Vec<_> = book
            .rows
            .iter()
            .filter(|row| !row.is_marked_anew() && row.mark.earned.is_some())
            .map(|row| row.name.clone())
            .collect();
        let has_same_races = book.terms.replace(self.terms.clone()) == Some(self.terms);
        Outcome {
            scale: self.scale,
            kept: kept.len(),
            on_other_races: if has_same_races { Vec::new() } else { kept },
        }
    }
}

fn may_be_theirs(entry: &Entry) -> String {
    format!("{} may be theirs.", entry.file)
}

/// The row that is no student's and has this author, or failing that their name alone.
fn row_of_author(
    rows: &[Row],
    author: &Author,
    is_here: impl Fn(&Author) -> bool,
) -> Option<usize> {
    let loose = || (0..rows.len()).filter(|&place| rows[place].student.is_none());
    let words = |name: &str| escape_files::plain_name(name).to_lowercase();
    let has_name = |place: &usize| {
        let row = &rows[*place];
        // Moodle numbers its students anew for each assignment, but Canvas does not.
        let has_other_id =
            matches!(author, Author::Canvas { .. }) && !row.id.is_empty() && row.id != author.id();
        words(&row.name) == words(author.name())
            && !has_other_id
            && !row.author.as_ref().is_some_and(&is_here)
    };
    let by_name = || match loose().filter(has_name).collect::<Vec<_>>()[..] {
        [place] => Some(place),
        _ => None,
    };
    loose().find(|&place| rows[place].author.as_ref() == Some(author)).or_else(by_name)
}
