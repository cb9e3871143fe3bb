//! Storing what the folders of marks have and the store lacks, before an export or a backup.

use anyhow::Context;
use escape_store::{Assignment, Gradebook, Roster};

use super::following::{outside_assignments, warn_of};
use super::record::Markbook;
use crate::export::Extra;
use crate::records::Records;

impl Records {
    /// To be exported. What has been typed into the roster's sheets is stored first, and it is
    /// refused if that fails, since it could then have marks that the teacher has changed.
    pub fn gradebook(&self, roster: &str) -> anyhow::Result<Gradebook> {
        let roster = self.store.roster(roster)?;
        for Assignment { name, folder, .. } in outside_assignments(self, &roster)? {
            if !folder.exists() {
                let folder = folder.display();
                self.warn(format_args!("{folder} has gone, so {name} has the marks last stored"));
            }
        }
        for assignment in &self.store.assignments(&roster)? {
            let name = &assignment.name;
            self.store_typed_marks(&roster, assignment).with_context(|| {
                format!("nothing was exported, since marks of {name} may be missing")
            })?;
        }
        self.stored_gradebook(&roster.name)
    }

    /// For a platform, whose file has marks only if they are among the `extras`.
    pub fn gradebook_with(&self, roster: &str, extras: &[Extra]) -> anyhow::Result<Gradebook> {
        if !extras.contains(&Extra::Marks) {
            return self.stored_gradebook(roster);
        }
        let book = self.gradebook(roster)?;
        for marks in &book.homework {
            for line in &book.lines {
                if let Some(mark) =
                    marks.by_student.get(&line.member.id).filter(|it| it.is_no_number())
                {
                    self.warn(format_args!(
                        "{}'s mark for {}, {}, is no number from 0 to 100, so no platform gets it",
                        line.member.person.name(),
                        marks.assignment,
                        mark.text()
                    ));
                }
            }
        }
        Ok(book)
    }

    /// For a backup, which goes ahead whatever fails here.
    pub(crate) fn store_all_typed_marks(&self) {
        for roster in self.store.rosters().unwrap_or_default() {
            for assignment in self.store.assignments(&roster).unwrap_or_default() {
                let failure = self.store_typed_marks(&roster, &assignment).err();
                warn_of(self, failure.map(|error| (assignment.folder, error)));
            }
        }
    }

    fn stored_gradebook(&self, roster: &str) -> anyhow::Result<Gradebook> {
        Ok(self.keep_to_syllabus(self.store.gradebook(roster)?))
    }

    pub(crate) fn store_typed_marks(
        &self,
        roster: &Roster,
        assignment: &Assignment,
    ) -> anyhow::Result<()> {
        let mut book = Markbook::open_record(&assignment.folder)?;
        if !book.still_holds(assignment) {
            return Ok(());
        }
        book.read_typing()?;
        let has_typing = book.all_rows().any(|row| row.is_overridden_anew);
        if has_typing || book.has_lost_record() || book.is_newer_than(assignment) {
            book.claim(&self.store, Some(roster), Some(&assignment.name))?;
            book.follow(&self.store, roster)?;
            if let Some(words) = book.store(&self.store, roster)? {
                self.note(words);
            }
            let failure = self.write_beside_sheet(&mut book, roster).err();
            warn_of(self, failure.map(|error| (book.folder, error)));
        }
        Ok(())
    }

    /// The sheet itself may be open in a spreadsheet.
    fn write_beside_sheet(&self, book: &mut Markbook, roster: &Roster) -> anyhow::Result<()> {
        book.write_pages()?;
        book.save_record()?;
        book.export(None, Some(roster), self)?;
        book.remove_dropped_pages()
    }
}
