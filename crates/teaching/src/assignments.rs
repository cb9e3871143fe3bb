//! A roster's assignments by their names, for a teacher who is never asked for a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use escape_files::plain_name;
use escape_grade::Trust;
use escape_store::{MemberId, Roster, Who};

use crate::markbook::{Markbook, parse_override};
use crate::marking::Marking;
use crate::records::Records;

impl Records {
    /// As the store has it now, with what has been typed into its sheet. To be handed out.
    pub fn markbook(&self, roster: &Roster, assignment: &str) -> anyhow::Result<Markbook> {
        self.open_markbook(roster, assignment, Markbook::open)
    }

    /// The same for the teacher's own eyes, so a sheet that cannot be read is only warned of.
    pub fn markbook_to_show(&self, roster: &Roster, assignment: &str) -> anyhow::Result<Markbook> {
        self.open_markbook(roster, assignment, |folder| {
            Markbook::open(folder).or_else(|error| {
                self.warn(format_args!("{error:#}"));
                let mut book = Markbook::open_record(folder)?;
                book.unread_sheet = Some(format!("{error:#}"));
                Ok(book)
            })
        })
    }

    /// Nothing is written.
    fn open_markbook(
        &self,
        roster: &Roster,
        assignment: &str,
        open: impl FnOnce(&Path) -> anyhow::Result<Markbook>,
    ) -> anyhow::Result<Markbook> {
        let stored = self.store.assignments(roster)?;
        ensure!(
            stored.iter().any(|it| it.name.eq_ignore_ascii_case(assignment)),
            "{} has no homework called {assignment}",
            roster.name
        );
        let mut book = open(&self.folder_of(roster, assignment)?)?;
        book.claim(&self.store, Some(roster), Some(assignment))?;
        book.follow(&self.store, roster)?;
        Ok(book)
    }

    /// The one that it was marked into, unless that has gone. Otherwise a new one in the data folder.
    fn folder_of(&self, roster: &Roster, assignment: &str) -> anyhow::Result<PathBuf> {
        let stored = self.store.assignments(roster)?;
        if let Some(known) = stored.iter().find(|it| it.name.eq_ignore_ascii_case(assignment))
            && Markbook::open_record(&known.folder)?.still_holds(known)
        {
            return Ok(known.folder.clone());
        }
        let parent = self.store.marks_folder(roster);
        let folders = (1..).map(|nth| parent.join(format!("{nth}-{}", plain_name(assignment))));
        folders.into_iter().find(|folder| !folder.exists()).context("no folder is free")
    }

    pub(crate) fn mark_assignment(
        &self,
        roster: &str,
        assignment: &str,
        work: Option<PathBuf>,
        student: Option<Who>,
        has_full_access: bool,
    ) -> anyhow::Result<String> {
        let assignment = assignment.trim();
        let marking = Marking {
            work,
            out: self.folder_of(&self.store.roster(roster)?, assignment)?,
            roster: Some(roster.into()),
            assignment: Some(assignment.into()),
            student,
            trust: if has_full_access { Trust::FullAccessIfNeedBe } else { Trust::SandboxOnly },
            ..Marking::default()
        };
        let marked = marking.prepare(self)?.run(self)?;
        marked.exported?;
        Ok(format!("Finished marking {}.", marked.book.assignment))
    }

    pub(crate) fn give_entry(
        &self,
        roster: &str,
        assignment: &str,
        row: &str,
        students: &[MemberId],
    ) -> anyhow::Result<String> {
        self.change_marks(roster, assignment, |book, roster| {
            let names = students.iter().map(|&id| Ok(roster.student(Who::Id(id))?.person.label()));
            let names = names.collect::<anyhow::Result<Vec<_>>>()?;
            let place = book.rows.iter().position(|it| it.key() == row);
            book.give(place.context("that entry has been settled already")?, students)?;
            Ok(match &names[..] {
                [] => "The entry is nobody's.".into(),
                names => format!("The entry and its mark go to {}.", names.join(", ")),
            })
        })
    }

    pub(crate) fn set_mark(
        &self,
        roster: &str,
        assignment: &str,
        student: &Who,
        mark: &str,
        reason: &str,
    ) -> anyhow::Result<String> {
        self.change_marks(roster, assignment, |book, roster| {
            let member = roster.student(student)?;
            let row = book.rows.iter_mut().find(|row| row.student == Some(member.id));
            row.context("they have no row")?.set_override(parse_override(mark, reason)?);
            Ok(format!("Changed the mark of {}.", member.person.label()))
        })
    }

    fn change_marks(
        &self,
        roster: &str,
        assignment: &str,
        change: impl FnOnce(&mut Markbook, &Roster) -> anyhow::Result<String>,
    ) -> anyhow::Result<String> {
        let roster = self.store.roster(roster)?;
        let mut book = self.markbook(&roster, assignment)?;
        let words = change(&mut book, &roster)?;
        book.check_writable()?;
        book.store(&self.store, &roster)?;
        book.write()?;
        book.export(None, Some(&roster), self)?;
        Ok(words)
    }
}
