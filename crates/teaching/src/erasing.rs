//! Erasing a roster or a student from all that the data folder holds.

use anyhow::Context;
use escape_client::forget_codes;
use escape_protocol::counted;
use escape_store::Who;

use crate::markbook::drop_erased_rows;
use crate::records::Records;

impl Records {
    /// What [`Self::erase`] would destroy, in words.
    pub(crate) fn erasable(&self, roster: &str, student: Option<&Who>) -> anyhow::Result<String> {
        if let Some(student) = student {
            let (_, name) = self.store.find_erasable(roster, student)?;
            return Ok(format!("{name}, with their code, work and results"));
        }
        let book = self.store.gradebook(roster)?;
        let races: i64 = book.lessons.iter().map(|lesson| lesson.races).sum();
        Ok(format!(
            "{roster}, with its {}, their work and the results of {}",
            counted(book.lines.len(), "student"),
            counted(races, "race")
        ))
    }

    /// One student, or else the whole roster.
    pub(crate) fn erase(&self, roster: &str, student: Option<&Who>) -> anyhow::Result<String> {
        let what = self.erasable(roster, student)?;
        let people = |records: &Self| -> anyhow::Result<Vec<_>> {
            let mut all = Vec::new();
            for roster in records.store.rosters()? {
                let former = records.store.former_members(&roster.name)?;
                all.extend(former.into_iter().map(|it| (it.id, it.person)));
                all.extend(roster.members.into_iter().map(|it| (it.id, it.person)));
            }
            Ok(all)
        };
        let before = people(self)?;
        let codes = match student {
            Some(student) => self.store.erase_student(roster, student)?,
            None => self.store.erase_roster(roster)?,
        };
        self.clear_uploads();
        forget_codes(&self.data, &codes)
            .context("it is erased, but a remembered code may be left")?;
        let left = people(self)?;
        let is_gone = |(id, _): &(_, _)| left.iter().all(|(own, _)| own != id);
        let erased: Vec<_> = before.into_iter().filter(is_gone).map(|(_, person)| person).collect();
        // A student who was moved has rows in the folders of their old roster too.
        for roster in self.store.rosters()? {
            drop_erased_rows(self, &roster, &erased)
                .context("it is erased, but a mark may be left")?;
        }
        self.note(
            "Slips, marks, backups and other files that you saved are separate; delete those yourself.",
        );
        Ok(format!("Erased {what}."))
    }
}
