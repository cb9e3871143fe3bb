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
        let codes = match student {
            Some(student) => self.store.erase_student(roster, student)?,
            None => self.store.erase_roster(roster)?,
        };
        forget_codes(&self.data, &codes)
            .context("it is erased, but a remembered code may be left")?;
        // A student who was moved has rows in the folders of their old roster too.
        for roster in self.store.rosters()? {
            drop_erased_rows(self, &roster).context("it is erased, but a mark may be left")?;
        }
        self.note(
            "Slips, marks, backups and other files that you saved are separate; delete those yourself.",
        );
        Ok(format!("Erased {what}."))
    }
}
