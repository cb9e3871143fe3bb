//! Marking a class's entries, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::ensure;
use escape_arena::Timeouts;
use escape_grade::{Assessment, Marker, Terms, Trust};
use escape_protocol::counted;
use rayon::prelude::*;

use crate::handed_in::{Work, with_builder};
use crate::markbook::Scale;
use crate::records::Records;

/// Call it outside any async runtime.
pub(super) fn mark_all(
    work: Vec<Work>,
    terms: &Terms,
    timeouts: Timeouts,
    trust: Trust,
    records: &Records,
) -> anyhow::Result<(Vec<(Work, Assessment)>, Scale)> {
    let (setup, races) = terms.load()?;
    setup.warnings.iter().for_each(|warning| records.warn(warning));
    let total = work.len();
    let count = if total == 1 { "1 entry".into() } else { format!("{total} entries") };
    records.note(format!("Marking {count} over {}.", counted(races, "race")));
    let mut marker = Marker::new(&setup.course, setup.seed, races, setup.house_bots)?;
    marker.timeouts = timeouts;
    marker.cancel = records.cancel.clone();

    let (listener, done) = (&records.listener, AtomicUsize::new(0));
    listener.progress(0, total, None);
    let marked = with_builder(records, trust, |builder| {
        let assess = |work: Work| {
            let assessment = Assessment::of(&work.entry, builder, &marker)?;
            let latest = format!("{}: {}", assessment.file, assessment.marked.status);
            listener.progress(done.fetch_add(1, Ordering::Relaxed) + 1, total, Some(latest));
            anyhow::Ok((work, assessment))
        };
        let all = || work.into_par_iter().with_max_len(1).map(assess).collect::<Result<_, _>>();
        let (marked, scale) = rayon::join(all, || Scale::of(&marker));
        Ok((marked?, scale))
    });
    ensure!(!records.cancel.is_cancelled(), "interrupted; no marks were written");
    marked
}
