//! For operations that read or change stored marks, and are given no folder.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use escape_grade::{Author, Owner, match_roster};
use escape_roster::Person;
use escape_store::{Assignment, Gradebook, Roster};

use super::record::Markbook;
use super::row::{Row, UNMATCHED};
use crate::export::Extra;
use crate::records::Records;

const LOST_RECORD: &str = "its record.json has gone, so check the marks in its grades.csv";

impl Records {
    /// To be exported. What has been typed into the roster's sheets is stored first, and it is
    /// refused if that fails, since it could then have marks that the teacher has changed.
    pub fn gradebook(&self, roster: &str) -> anyhow::Result<Gradebook> {
        let roster = self.store.roster(roster)?;
        for assignment in &self.store.assignments(&roster)? {
            let Assignment { name, folder, .. } = assignment;
            if !folder.exists() && !self.keeps_folder(&roster, assignment) {
                let folder = folder.display();
                self.warn(format_args!("{folder} has gone, so {name} has the marks last stored"));
            }
            self.store_typed_marks(&roster, assignment).with_context(|| {
                format!("nothing was exported, since marks of {name} may be missing")
            })?;
        }
        self.stored_gradebook(&roster.name)
    }

    /// For a platform, whose file has marks only if they are among the `extras`.
    pub fn gradebook_with(&self, roster: &str, extras: &[Extra]) -> anyhow::Result<Gradebook> {
        if extras.contains(&Extra::Marks) {
            self.gradebook(roster)
        } else {
            self.stored_gradebook(roster)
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
        if book.has_lost_record() || book.all_rows().any(|row| row.is_overridden_anew) {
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

    /// Before the store changes under the sheets. Afterwards, a sheet without its record could not
    /// tell a typed mark from one that is out of date.
    pub(crate) fn remake_lost_records(&self) -> anyhow::Result<()> {
        for roster in self.store.rosters()? {
            for assignment in self.store.assignments(&roster)? {
                if Markbook::open_record(&assignment.folder).is_ok_and(|it| it.has_lost_record()) {
                    // A failure is told when the folder is next brought up to date.
                    let _ = self.store_typed_marks(&roster, &assignment);
                }
            }
        }
        Ok(())
    }

    /// Whether its folder is in the data folder. One that the teacher named is theirs to delete.
    fn keeps_folder(&self, roster: &Roster, assignment: &Assignment) -> bool {
        assignment.folder.starts_with(self.store.marks_folder(roster))
    }

    /// The sheet itself may be open in a spreadsheet.
    fn write_beside_sheet(&self, book: &mut Markbook, roster: &Roster) -> anyhow::Result<()> {
        book.write_pages()?;
        book.save_record()?;
        book.export(None, Some(roster), self)?;
        book.remove_dropped_pages()
    }
}

/// After an undo, so that no file which the teacher may upload has a mark that no longer stands.
pub(crate) fn show_stored_marks(records: &Records, roster: &Roster) -> anyhow::Result<()> {
    let failures = for_each_folder(&records.store.assignments(roster)?, |book| {
        let marks = |book: &Markbook| Vec::from_iter(book.rows.iter().map(|row| row.mark.clone()));
        let before = marks(book);
        book.follow(&records.store, roster)?;
        if marks(book) != before {
            book.store(&records.store, roster)?;
            book.write()?;
            book.export(None, Some(roster), records)?;
        }
        Ok(())
    });
    warn_of(records, failures);
    Ok(())
}

/// An automatic backup has the marks and no folders, so those in the data folder are brought back to it.
pub(crate) fn show_restored_marks(records: &Records, roster: &Roster) -> anyhow::Result<()> {
    let mut failures = Vec::new();
    for assignment in own_assignments(records, roster)? {
        let show = || {
            let mut book = Markbook::open_record(&assignment.folder)?;
            if !book.still_holds(&assignment) {
                let _ = std::fs::remove_dir_all(&assignment.folder);
            } else if book.stored_as != Some(assignment.stamp) {
                ensure!(!book.has_lost_record(), LOST_RECORD);
                book.read_typing()?;
                book.stored_as = Some(assignment.stamp);
                book.follow(&records.store, roster)?;
                book.write()?;
                book.export(None, Some(roster), records)?;
            }
            Ok(())
        };
        failures.extend(show().err().map(|error| (assignment.folder, error)));
    }
    warn_of(records, failures);
    Ok(())
}

fn own_assignments(records: &Records, roster: &Roster) -> anyhow::Result<Vec<Assignment>> {
    let mut assignments = records.store.assignments(roster)?;
    assignments.retain(|it| records.keeps_folder(roster, it));
    Ok(assignments)
}

/// With any entry that was given to nobody, and has the name or id of one of the `erased`. Gives the
/// folders in which that failed.
pub(crate) fn drop_erased_rows(
    records: &Records,
    roster: &Roster,
    erased: &[Person],
) -> anyhow::Result<Vec<(PathBuf, anyhow::Error)>> {
    let others = roster.members.iter().map(|it| &it.person);
    let people: Vec<_> = erased.iter().chain(others).cloned().collect();
    let is_theirs = |author: &Author| match &match_roster(std::iter::once(author), &people)[..] {
        [Owner::Student(place) | Owner::Group(place)] => *place < erased.len(),
        [Owner::Doubtful(places)] => places.iter().all(|&place| place < erased.len()),
        _ => false,
    };
    let failures = for_each_folder(&own_assignments(records, roster)?, |book| {
        let students =
            |book: &Markbook| Vec::from_iter(book.all_rows().filter_map(|it| it.student));
        let before = students(book);
        book.follow(&records.store, roster)?;
        let left = students(book);
        let is_loose = |row: &Row| {
            let has_their_name = || {
                let is_called = |it: &Person| it.name() == row.name;
                erased.iter().any(is_called)
                    && !roster.members.iter().any(|it| is_called(&it.person))
            };
            row.student.is_none() && row.author.as_ref().map_or_else(has_their_name, is_theirs)
        };
        if before.iter().all(|student| left.contains(student)) && !book.rows.iter().any(is_loose) {
            return Ok(());
        }
        while let Some(place) = book.rows.iter().position(is_loose) {
            book.remove_row(place);
        }
        book.matches.retain(|told| {
            let is_kept = |student| left.contains(student);
            told.students.iter().all(is_kept)
                && !(told.students.is_empty() && is_theirs(&told.author))
        });
        // Notes of other rows may name them.
        for row in book.rows.iter_mut().chain(&mut book.former_rows) {
            row.versions.clear();
            row.withdrawn.clear();
            row.may_own.clear();
            row.doubt = row.is_unmatched().then(|| UNMATCHED.into());
        }
        book.write()
    });
    Ok(failures)
}

/// Gives the folders in which it failed, since one must not hold up the others.
fn for_each_folder(
    assignments: &[Assignment],
    work: impl Fn(&mut Markbook) -> anyhow::Result<()>,
) -> Vec<(PathBuf, anyhow::Error)> {
    let attempt = |assignment: &Assignment| {
        let mut book = Markbook::open_record(&assignment.folder)?;
        if !book.still_holds(assignment) {
            return Ok(());
        }
        book.read_typing()?;
        ensure!(!book.has_lost_record(), LOST_RECORD);
        work(&mut book)
    };
    assignments.iter().filter_map(|it| Some((it.folder.clone(), attempt(it).err()?))).collect()
}

fn warn_of(records: &Records, failures: impl IntoIterator<Item = (PathBuf, anyhow::Error)>) {
    for (folder, error) in failures {
        let folder = folder.display();
        records.warn(format_args!("{folder} may have other marks than are stored: {error:#}"));
    }
}
