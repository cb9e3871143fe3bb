//! Bringing the folders of marks into line with an undo, a restore or an erasure.

use std::path::PathBuf;

use anyhow::ensure;
use escape_grade::{Author, Owner, match_roster};
use escape_roster::Person;
use escape_store::{Assignment, Roster};

use super::record::Markbook;
use super::row::{Row, UNMATCHED};
use crate::records::Records;

const LOST_RECORD: &str =
    "its record.json has gone, so the marks in its grades.csv will be stored; check them";

/// Before the store changes, since afterwards a sheet without its record could not tell a typed mark
/// from one that is out of date. A failure is told when its folder is next brought into line.
pub(crate) fn remake_lost_records(records: &Records) {
    for roster in records.store.rosters().unwrap_or_default() {
        for assignment in records.store.assignments(&roster).unwrap_or_default() {
            if let Ok(mut book) = Markbook::open_record(&assignment.folder)
                && book.has_lost_record()
                && book.still_holds(&assignment)
            {
                let _ = book.remake_record(&records.store, &roster, &assignment);
            }
        }
    }
}

/// After an undo, so that no file which the teacher may upload has a mark that no longer stands.
pub(crate) fn show_stored_marks(records: &Records, roster: &Roster) -> anyhow::Result<()> {
    let failures = for_each_folder(&records.store.assignments(roster)?, |book| {
        let marks = |book: &Markbook| Vec::from_iter(book.rows.iter().map(|row| row.mark.clone()));
        let before = marks(book);
        book.follow(&records.store, roster)?;
        if marks(book) != before {
            // A typed mark waits, since a change that came after the undo would stop its redoing.
            book.store_rows(&records.store, roster, |row| !row.is_overridden_anew)?;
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
    for assignment in outside_assignments(records, roster)? {
        let Assignment { name, folder, .. } = &assignment;
        if Markbook::open_record(folder).is_ok_and(|book| book.is_newer_than(&assignment)) {
            records.warn(format_args!(
                "{} has newer marks of {name} than the backup, and they will be stored again; to \
                 keep the backup's, move that folder away",
                folder.display()
            ));
        }
    }
    for assignment in own_assignments(records, roster)? {
        let show = || {
            let mut book = Markbook::open_record(&assignment.folder)?;
            if !book.still_holds(&assignment) {
                if assignment.is_newest_in_folder {
                    let _ = std::fs::remove_dir_all(&assignment.folder);
                }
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

/// Those whose folders are in the data folder.
fn own_assignments(records: &Records, roster: &Roster) -> anyhow::Result<Vec<Assignment>> {
    let outside = outside_assignments(records, roster)?;
    let mut assignments = records.store.assignments(roster)?;
    assignments.retain(|it| !outside.contains(it));
    Ok(assignments)
}

/// Those in folders that the teacher named, which are theirs to delete.
pub(crate) fn outside_assignments(
    records: &Records,
    roster: &Roster,
) -> anyhow::Result<Vec<Assignment>> {
    let mut assignments = records.store.assignments(roster)?;
    assignments.retain(|it| !it.folder.starts_with(records.store.marks_folder(roster)));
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

pub(super) fn warn_of(
    records: &Records,
    failures: impl IntoIterator<Item = (PathBuf, anyhow::Error)>,
) {
    for (folder, error) in failures {
        let folder = folder.display();
        records.warn(format_args!("{folder} may have other marks than are stored: {error:#}"));
    }
}
