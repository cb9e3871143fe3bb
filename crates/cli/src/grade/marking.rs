//! Marking a class's entries, on every core.

use anyhow::ensure;
use escape_arena::Timeouts;
use escape_grade::{Assessment, Marker, Terms};
use escape_protocol::counted;
use indicatif::ProgressBar;
use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use crate::flags::ensure_ends;
use crate::handed_in::{TrustFlag, Work};
use crate::markbook::Scale;
use crate::output::{note, warn_of};

/// Call it outside any async runtime.
pub(super) fn mark_all(
    work: Vec<Work>,
    terms: &Terms,
    timeouts: Timeouts,
    cancel: CancellationToken,
    trust: TrustFlag,
) -> anyhow::Result<(Vec<(Work, Assessment)>, Scale)> {
    let (setup, races) = terms.load()?;
    ensure_ends(&setup.course)?;
    warn_of(&setup.warnings);
    let total = work.len();
    let count = if total == 1 { "1 entry".into() } else { format!("{total} entries") };
    note(format!("Marking {count} over {}.", counted(races, "race")));
    let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots)?;
    marker.timeouts = timeouts;
    marker.cancel = cancel.clone();

    let progress = ProgressBar::new(total as u64);
    let marked = trust.with_builder(|builder| {
        let assess = |work: Work| {
            let assessment = Assessment::of(&work.entry, builder, &marker)?;
            progress.inc(1);
            let count = format!("{}/{total}", progress.position());
            let line = format!("{count:>7}  {}: {}", assessment.file, assessment.marked.status);
            progress.suspend(|| note(line));
            anyhow::Ok((work, assessment))
        };
        let all = || work.into_par_iter().with_max_len(1).map(assess).collect::<Result<_, _>>();
        let (marked, scale) = rayon::join(all, || Scale::of(&marker));
        progress.finish_and_clear();
        Ok((marked?, scale))
    });
    ensure!(!cancel.is_cancelled(), "interrupted; no marks were written");
    marked
}
