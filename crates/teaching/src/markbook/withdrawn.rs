//! Work whose mark no longer stands. It is kept, since an undo may bring that mark back.

use super::record::Markbook;
use super::row::{Feedback, Row, UNMATCHED, Withdrawn, WorkNotes};

/// For one row.
const KEPT: usize = 3;

impl Row {
    fn take_back(&mut self, Withdrawn { earned, status, author, work, feedback }: Withdrawn) {
        (self.mark.earned, self.mark.status) = (earned, status);
        (self.author, self.work, self.feedback) = (author, work, Feedback::New(feedback));
    }
}

impl Markbook {
    /// Before the work on the row at `place` makes way for other work, or for none.
    pub(super) fn keep_work(&mut self, place: usize) -> Option<Withdrawn> {
        let feedback = self.feedback_body(&self.rows[place]);
        let row = Some(&mut self.rows[place]).filter(|row| !row.file().is_empty())?;
        let (earned, status) = (row.mark.earned, row.mark.status.clone());
        let (author, work) = (row.author.clone(), row.work.clone());
        row.withdrawn.retain(|it| (it.earned, &it.status) != (earned, &status));
        row.withdrawn.drain(..row.withdrawn.len().saturating_sub(KEPT - 1));
        row.withdrawn.push(Withdrawn { earned, status, author, work, feedback });
        row.withdrawn.last().cloned()
    }

    /// Gives a row the work that earned another mark, if it ever had that. Gives the work that left
    /// the row and the work that came, for [`Self::follow_entry`].
    pub(super) fn exchange_work(
        &mut self,
        place: usize,
        earned: Option<u32>,
        status: &str,
    ) -> impl Iterator<Item = Withdrawn> + use<> {
        let is_it = |it: &&Withdrawn| it.earned == earned && it.status == status;
        let back = self.rows[place].withdrawn.iter().find(is_it).cloned();
        let back = back.or_else(|| self.merged_work(place, earned, status));
        let gone = self.keep_work(place);
        let row = &mut self.rows[place];
        (row.work, row.feedback) = (WorkNotes::default(), Feedback::Withdrawn);
        row.replaced.clear();
        if let Some(back) = back.clone() {
            row.take_back(back);
        }
        gone.into_iter().chain(back)
    }

    /// The work that earned a mark for someone who is merged into the student at `place`.
    fn merged_work(&self, place: usize, earned: Option<u32>, status: &str) -> Option<Withdrawn> {
        let kept = self.rows[place].student?;
        let mut merged = self.former_rows.iter().filter(|row| row.merged_into == Some(kept));
        let row = merged
            .find(|it| it.mark.earned == earned && it.mark.status == status && !it.is_missing())?;
        let (author, work) = (row.author.clone(), row.work.clone());
        let feedback = self.feedback_body(row);
        Some(Withdrawn { earned, status: status.into(), author, work, feedback })
    }

    /// An entry that the teacher gave to someone is nobody's again once that has been undone.
    pub(super) fn follow_entry(&mut self, entry: Withdrawn) {
        let Some(author) = entry.author.clone() else { return };
        let has_it = |row: &Row| row.author.as_ref() == Some(&author);
        let own_row = self.rows.iter().position(|row| has_it(row) && row.student.is_none());
        let is_given = own_row.is_some() || self.matches.iter().any(|it| it.author == author);
        // After a merge is undone, the work is back on its own student's row.
        if is_given || self.rows.iter().any(|row| has_it(row) && !row.file().is_empty()) {
            for row in self.rows.iter_mut().filter(|row| has_it(row) && row.file().is_empty()) {
                row.author = None;
            }
        }
        if !is_given {
            return;
        }
        let owners: Vec<_> =
            self.rows.iter().filter(|it| has_it(it)).flat_map(|it| it.student).collect();
        if !owners.is_empty() {
            if let Some(place) = own_row {
                self.remove_row(place);
            }
            self.remember(&author, owners);
        } else if own_row.is_none() {
            self.matches.retain(|it| it.author != author);
            let place = self.add_row(author.name());
            self.rows[place].take_back(entry);
            self.rows[place].doubt = Some(UNMATCHED.into());
        }
    }
}
