//! Erasing a roster or a student from all that the data folder holds.

use anyhow::ensure;
use escape_client::forget_codes;
use escape_protocol::counted;
use escape_store::{Erased, Who};

use crate::markbook::{drop_erased_rows, outside_assignments, remake_lost_records};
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
        remake_lost_records(self);
        // A student who was moved has rows in the folders of their old roster too.
        let mut rosters = Vec::new();
        for roster in self.store.rosters()? {
            let former = self.store.former_members(&roster.name)?;
            let outside = outside_assignments(self, &roster)?;
            rosters.push((roster, former, outside));
        }
        let Erased { members, codes, warnings } = match student {
            Some(student) => self.store.erase_student(roster, student)?,
            None => self.store.erase_roster(roster)?,
        };
        for warning in warnings {
            self.warn(warning);
        }

        // The erasure cannot be asked for again, so no failure may skip a later step.
        let mut left = Vec::new();
        if let Err(error) = self.clear_uploads() {
            left.push(format!("{}: {error}", Self::uploads(&self.data).display()));
        }
        if let Err(error) = forget_codes(&self.data, &codes) {
            left.push(format!("a remembered code in {}: {error}", self.data.display()));
        }
        for (mut roster, former, outside) in rosters {
            let current = roster.members.iter().map(|it| (it.id, &it.person));
            let everyone = current.chain(former.iter().map(|it| (it.id, &it.person)));
            let erased = everyone.filter(|(id, _)| members.contains(id));
            let erased: Vec<_> = erased.map(|(_, person)| person.clone()).collect();
            for assignment in outside.iter().filter(|it| !erased.is_empty() && it.folder.exists()) {
                self.note(format!("{} still has their marks.", assignment.folder.display()));
            }
            roster.members.retain(|it| !members.contains(&it.id));
            let failures = drop_erased_rows(self, &roster, &erased)
                .unwrap_or_else(|error| vec![(self.store.marks_folder(&roster), error)]);
            for (folder, error) in failures {
                let words = format!("{}: {error:#}", folder.display());
                // Another class's marks are not for the teacher to delete.
                if erased.is_empty() { self.warn(words) } else { left.push(words) }
            }
        }
        ensure!(
            left.is_empty(),
            "it is erased from the records, but copies may be left in these, so delete them \
             yourself:\n{}",
            left.join("\n")
        );
        self.note(
            "Slips, marks, backups and other files that you saved are separate; delete those yourself.",
        );
        Ok(format!("Erased {what}."))
    }
}
