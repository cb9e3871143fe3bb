//! For commands that read or change stored marks, and are given no folder.

use std::path::Path;

use anyhow::Context;
use escape_store::{Assignment, Roster, Store};

use super::record::Markbook;

/// Stores what has been typed into the roster's sheets, so that no gradebook is without it.
pub(crate) fn take_in_typed_marks(
    store: &Store,
    roster: &Roster,
    data: &Path,
) -> anyhow::Result<()> {
    for_each_folder(store, roster, |book| {
        if book.rows.iter().any(|row| row.is_overridden_anew) {
            book.follow(store, roster)?;
            book.store(store, roster)?;
            book.write_pages()?;
            book.save_record()?;
            book.export(None, Some(roster), data)?;
        }
        Ok(())
    })
}

/// After an undo, so that no file which the teacher may upload has a mark that no longer stands.
pub(crate) fn show_stored_marks(store: &Store, roster: &Roster, data: &Path) -> anyhow::Result<()> {
    for_each_folder(store, roster, |book| {
        let marks = |book: &Markbook| Vec::from_iter(book.rows.iter().map(|row| row.mark.clone()));
        let before = marks(book);
        book.follow(store, roster)?;
        if marks(book) != before {
            book.store(store, roster)?;
            book.write()?;
            book.export(None, Some(roster), data)?;
        }
        Ok(())
    })
}

fn for_each_folder(
    store: &Store,
    roster: &Roster,
    work: impl Fn(&mut Markbook) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for Assignment { name, folder, stamp, .. } in store.assignments(roster)? {
        let is_its_own = |book: &Markbook| book.stored_as.is_some_and(|own| own.key == stamp.key);
        let done = Markbook::open(&folder)
            .and_then(|mut book| if is_its_own(&book) { work(&mut book) } else { Ok(()) });
        done.with_context(|| format!("the folder of {name} may have other marks than are stored"))?;
    }
    Ok(())
}
