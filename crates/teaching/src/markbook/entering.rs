//! Putting each entry's mark on its rows. The rows of those who have no entry stay as they are.

use escape_files::plain_name;
use escape_grade::{Assessment, Author};

use super::feedback::Scale;
use super::record::Markbook;
use super::row::Row;
use crate::handed_in::Work;

/// What a marking did to the marks that were there.
#[derive(Default)]
pub struct Changes {
    /// Each name, with the mark before and after.
    pub changed: Vec<(String, u32, u32)>,
    /// The names of those whose mark is from an earlier run.
    pub kept: Vec<String>,
}

impl Markbook {
    pub(crate) fn enter(
        &mut self,
        marked: &[(Work, Assessment)],
        scale: &Scale,
        is_regrade: bool,
    ) -> Changes {
        marked.iter().for_each(|(work, _)| self.forget_whose(work));
        let authors: Vec<_> = marked.iter().map(|(work, _)| &work.entry.author).collect();
        let mut changes = Changes::default();
        for (work, assessment) in marked {
            for place in self.rows_for(work, &authors) {
                self.keep_work(place);
                let row = &mut self.rows[place];
                // A platform's name for them says more than a corrected file's own.
                if row.author.is_none()
                    || !matches!(work.entry.author, Author::Plain { .. })
                    || !is_regrade && row.student.is_some()
                {
                    row.author = Some(work.entry.author.clone());
                }
                row.doubt = work.doubt.as_ref().map(|doubt| doubt.words.clone());
                let before = row.mark.earned;
                row.take(&work.entry, assessment, scale.feedback(assessment), is_regrade);
                // A student may hand in their earlier code again.
                if is_regrade && work.hand_in.is_some() {
                    row.replaced.clear();
                }
                let change = before.zip(row.mark.earned).filter(|(before, after)| before != after);
                changes
                    .changed
                    .extend(change.map(|(before, after)| (row.name.clone(), before, after)));
            }
        }
        for row in self.rows.iter_mut().filter(|row| !row.is_marked_anew()) {
            let may_be_theirs = |work: &&Work| {
                work.doubt
                    .as_ref()
                    .zip(row.student)
                    .is_some_and(|(doubt, id)| doubt.candidates.contains(&id))
            };
            let files: Vec<_> = marked
                .iter()
                .map(|(work, _)| work)
                .filter(may_be_theirs)
                .map(|work| work.entry.file.clone())
                .collect();
            row.may_own.extend(files);
            changes.kept.extend(row.mark.earned.map(|_| row.name.clone()));
        }
        changes
    }

    /// Drops what an earlier run thought of whose `work` is, where that no longer holds.
    fn forget_whose(&mut self, Work { entry, students, .. }: &Work) {
        let is_told = self.matches.iter().any(|told| told.author == entry.author);
        for row in &mut self.rows {
            row.may_own.retain(|file| *file != entry.file);
            let is_anothers = row.student.is_some_and(|student| !students.contains(&student));
            if is_told && is_anothers && row.author.as_ref() == Some(&entry.author) {
                row.disown();
            }
        }
    }

    /// Its students' rows, which take over any that it had while it was nobody's. Or else its own.
    fn rows_for(&mut self, Work { entry, students, .. }: &Work, authors: &[&Author]) -> Vec<usize> {
        let own = own_row(&self.rows, &entry.author, authors);
        if students.is_empty() {
            let place = own.unwrap_or_else(|| self.add_row(entry.author.name()));
            // With a roster, only its ids belong in that column.
            if self.roster.is_none() && !entry.author.id().is_empty() {
                self.rows[place].id = entry.author.id().into();
            }
            return vec![place];
        }
        let own = own.map(|place| self.remove_row(place));
        let is_theirs =
            |place: &usize| self.rows[*place].student.is_some_and(|it| students.contains(&it));
        let places: Vec<_> = (0..self.rows.len()).filter(is_theirs).collect();
        for (&place, own) in places.iter().zip(own.iter().cycle()) {
            self.rows[place].inherit(own);
        }
        places
    }
}

/// The row that is no student's and has this author, or failing that their name alone. No row is
/// taken from another of the `authors` who are being marked.
fn own_row(rows: &[Row], author: &Author, authors: &[&Author]) -> Option<usize> {
    let loose = || (0..rows.len()).filter(|&place| rows[place].student.is_none());
    let has_name = |place: &usize| {
        let row = &rows[*place];
        let id = row.author.as_ref().map_or(&*row.id, Author::id);
        let has_other_id = !id.is_empty() && !author.id().is_empty() && id != author.id();
        let is_anothers = row.author.as_ref().is_some_and(|own| authors.contains(&own));
        plain_name(&row.name).to_lowercase() == plain_name(author.name()).to_lowercase()
            && !has_other_id
            && !is_anothers
    };
    let by_name = || match loose().filter(has_name).collect::<Vec<_>>()[..] {
        [place] => Some(place),
        _ => None,
    };
    loose().find(|&place| rows[place].author.as_ref() == Some(author)).or_else(by_name)
}
