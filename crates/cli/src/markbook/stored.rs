//! Keeping a folder's rows and a roster's stored marks the same.

use std::path::Path;

use anyhow::{Context, ensure};
use escape_store::{Assignment, Mark, Member, Roster, Store};

use super::record::Markbook;
use super::row::{Row, WorkNotes};
use crate::output::note;

impl Markbook {
    /// Says which roster and assignment the folder is for, and refuses one that holds another's.
    /// An assignment that is given no name takes the folder's.
    pub(crate) fn claim(
        &mut self,
        store: &Store,
        roster: Option<&Roster>,
        name: Option<&str>,
    ) -> anyhow::Result<()> {
        let folder = self.folder.display();
        let has_marks =
            self.rows.iter().any(|row| row.student.is_some() && !row.mark.text().is_empty());
        if self.roster.as_ref() != roster.map(|it| &it.name) {
            ensure!(
                !has_marks,
                "{folder} holds the marks of {}; give this class another --out",
                self.roster.as_deref().unwrap_or_default()
            );
            self.rows.retain(|row| row.student.is_none());
            self.matches.clear();
            self.assignment.clear();
        }
        self.roster = roster.map(|it| it.name.clone());
        if let Some(name) = name {
            ensure!(
                Assignment::is_fit_name(name),
                "an assignment's name is up to 60 visible characters, such as maze1"
            );
            ensure!(
                self.assignment.is_empty() || self.assignment.eq_ignore_ascii_case(name),
                "{folder} holds the assignment {}; give {name} another --out",
                self.assignment
            );
        }
        if self.assignment.is_empty() {
            let stored =
                roster.map(|roster| store.assignments(roster)).transpose()?.unwrap_or_default();
            let called = |name: &str| stored.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            let own_name = std::path::absolute(&self.folder)?
                .file_name()
                .map(|it| it.to_string_lossy().chars().take(50).collect::<String>());
            let own_name =
                own_name.filter(|it| Assignment::is_fit_name(it)).unwrap_or_else(|| "marks".into());
            let mut names = std::iter::once(own_name.clone())
                .chain((2..).map(|nth| format!("{own_name} {nth}")));
            let name = name
                .map(String::from)
                .or_else(|| names.find(|name| called(name).is_none()))
                .unwrap_or_default();
            let stored = called(&name);
            self.terms =
                stored.and_then(|it| serde_json::from_str(&it.terms).ok()).or(self.terms.take());
            self.assignment = stored.map_or(name.clone(), |it| it.name.clone());
        }
        Ok(())
    }

    /// Gives every student a row, in the roster's order and with their stored mark. The rows of
    /// work that is nobody's come after them.
    pub(crate) fn follow(&mut self, store: &Store, roster: &Roster) -> anyhow::Result<()> {
        self.check_students(store, roster)?;
        let stored = store.marks(roster, &self.assignment)?;
        let mut rows = Vec::new();
        for member in &roster.members {
            let own = self.rows.iter().position(|row| row.student == Some(member.id));
            let place = own
                .or_else(|| self.listed_row(member, roster))
                .unwrap_or_else(|| self.add_row(&member.person.name()));
            let row = &mut self.rows[place];
            (row.student, row.id, row.name) =
                (Some(member.id), member.person.id().into(), member.person.name());
            // A row from before the roster was given has the only copy of its mark.
            if own.is_some() || row.is_missing() {
                row.follow(stored.get(&member.id));
            }
            rows.push(row.clone());
        }
        let is_gone =
            |row: &Row| row.student.is_some_and(|id| roster.members.iter().all(|it| it.id != id));
        while let Some(place) = self.rows.iter().position(is_gone) {
            self.remove_row(place);
        }
        rows.extend(self.rows.drain(..).filter(|row| row.student.is_none()));
        self.rows = rows;
        Ok(())
    }

    /// Students' ids hold only within one data folder, and a roster's name may be used again.
    fn check_students(&self, store: &Store, roster: &Roster) -> anyhow::Result<()> {
        let is_stored = store.assignments(roster)?.iter().any(|it| it.name == self.assignment);
        let is_right = |row: &Row| {
            row.student.is_none_or(|id| {
                roster.members.iter().any(|it| it.id == id && it.person.name() == row.name)
            })
        };
        ensure!(
            is_stored || self.rows.iter().all(is_right),
            "{} is for other records than these; give the --data that it was marked with, or another --out",
            self.folder.display()
        );
        Ok(())
    }

    /// One that only the sheet had, with the student's name.
    fn listed_row(&self, member: &Member, roster: &Roster) -> Option<usize> {
        let has_namesake = roster.student(&member.person.name()).is_err();
        self.rows.iter().position(|row| {
            let has_id =
                row.id.trim_start_matches('0') == member.person.id().trim_start_matches('0');
            row.student.is_none()
                && row.author.is_none()
                && row.name == member.person.name()
                && (has_id || !has_namesake)
        })
    }

    pub(crate) fn store(&self, store: &Store, roster: &Roster) -> anyhow::Result<()> {
        let assignment = Assignment {
            name: self.assignment.clone(),
            terms: serde_json::to_string(&self.terms)?,
            folder: std::path::absolute(&self.folder)?,
        };
        let marks: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row.student?, row.mark.clone()))).collect();
        store.store_marks(roster, &assignment, &marks)?.into_iter().for_each(note);
        Ok(())
    }
}

impl Row {
    /// The store's may have been undone, or have come from another folder.
    fn follow(&mut self, stored: Option<&Mark>) {
        let mut mark = stored.cloned().unwrap_or_else(|| Self::missing(0, "", String::new()).mark);
        if self.is_overridden_anew {
            mark.overridden = self.mark.overridden.take();
        }
        if (mark.earned, &mark.status) != (self.mark.earned, &self.mark.status) {
            self.work = WorkNotes::default();
            self.new_feedback = Some(String::new());
        }
        self.mark = mark;
    }
}

/// Stores what has been typed into the roster's sheets, so that no gradebook is without it.
pub(crate) fn take_in_typed_marks(store: &Store, roster: &Roster) -> anyhow::Result<()> {
    let take_in = |name: &str, folder: &Path| {
        let mut book = Markbook::open(folder)?;
        let is_its_own = book.assignment == name && book.roster.as_ref() == Some(&roster.name);
        if is_its_own && book.rows.iter().any(|row| row.is_overridden_anew) {
            book.follow(store, roster)?;
            book.store(store, roster)?;
            book.write_pages()?;
            book.save_record()?;
        }
        anyhow::Ok(())
    };
    let assignments = store.assignments(roster)?;
    assignments.iter().try_for_each(|it| {
        take_in(&it.name, &it.folder)
            .with_context(|| format!("the marks of {} may have been typed over", it.name))
    })
}
