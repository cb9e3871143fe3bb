//! For operations that read or change stored marks, and are given no folder.

use anyhow::Context;
use escape_store::{Assignment, Gradebook, Roster};

use super::record::Markbook;
use crate::records::Records;

impl Records {
    /// To be exported. What has been typed into the roster's sheets is stored first.
    pub fn gradebook(&self, roster: &str) -> anyhow::Result<Gradebook> {
        let roster = self.store.roster(roster)?;
        for_each_folder(&self.store.assignments(&roster)?, |book| {
            if book.rows.iter().any(|row| row.is_overridden_anew) {
                book.follow(&self.store, &roster)?;
                if let Some(words) = book.store(&self.store, &roster)? {
                    self.note(words);
                }
                book.write_pages()?;
                book.save_record()?;
                book.export(None, Some(&roster), self)?;
            }
            Ok(())
        })?;
        Ok(self.store.gradebook(&roster.name)?)
    }
}

/// After an undo, so that no file which the teacher may upload has a mark that no longer stands.
pub(crate) fn show_stored_marks(records: &Records, roster: &Roster) -> anyhow::Result<()> {
    for_each_folder(&records.store.assignments(roster)?, |book| {
        let marks = |book: &Markbook| Vec::from_iter(book.rows.iter().map(|row| row.mark.clone()));
        let before = marks(book);
        book.follow(&records.store, roster)?;
        if marks(book) != before {
            book.store(&records.store, roster)?;
            book.write()?;
            book.export(None, Some(roster), records)?;
        }
        Ok(())
    })
}

/// From the folders within the data folder. Those that the teacher named are theirs to delete.
pub(crate) fn drop_erased_rows(records: &Records, roster: &Roster) -> anyhow::Result<()> {
    let mut assignments = records.store.assignments(roster)?;
    assignments.retain(|it| it.folder.starts_with(records.store.marks_folder(roster)));
    for_each_folder(&assignments, |book| {
        let students =
            |book: &Markbook| Vec::from_iter(book.all_rows().filter_map(|it| it.student));
        let before = students(book);
        book.follow(&records.store, roster)?;
        let left = students(book);
        if before.iter().all(|student| left.contains(student)) {
            return Ok(());
        }
        book.matches.retain(|told| told.students.iter().all(|student| left.contains(student)));
        // Notes of other rows may name them.
        for row in book.rows.iter_mut().chain(&mut book.former_rows) {
            row.versions.clear();
            row.doubt = row.is_unmatched().then(|| "Not matched. Say whose it is.".into());
        }
        book.write()
    })
}

fn for_each_folder(
    assignments: &[Assignment],
    work: impl Fn(&mut Markbook) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for assignment @ Assignment { name, folder, .. } in assignments {
        let done = Markbook::open(folder).and_then(|mut book| {
            if book.is_stored_as(assignment) { work(&mut book) } else { Ok(()) }
        });
        done.with_context(|| format!("the folder of {name} may have other marks than are stored"))?;
    }
    Ok(())
}
