//! What the teacher must agree to before an operation.

use escape_protocol::counted;
use escape_view::lesson::Question;

use super::list::Operation;
use crate::records::Records;

impl Records {
    /// `None` for what loses nothing. It refuses what could not be carried out, as far as a glance
    /// can tell.
    pub fn question(&self, operation: &Operation) -> anyhow::Result<Option<Question>> {
        let erasing = |what: String| {
            let text = format!("This would erase {what}, for good.");
            Question::new("Erase it for good?", text, "Keep it", "Erase it")
        };
        Ok(Some(match operation {
            Operation::EraseRoster { roster } => erasing(self.erasable(roster, None)?),
            Operation::EraseStudent { roster, student } => {
                erasing(self.erasable(roster, Some(student))?)
            }
            Operation::EraseLesson { lesson } => {
                let found = self.store.lesson(lesson)?;
                erasing(format!("{found} with its {}", counted(found.races, "race")))
            }
            Operation::Restore { file } => {
                self.store.check_backup(file)?;
                if self.store.is_empty() {
                    return Ok(None);
                }
                let held = self.contents().unwrap_or_else(|_| "saves or unreadable records".into());
                let text = format!(
                    "The data folder holds {held}. Restoring puts those aside, as a backup."
                );
                Question::new("Restore this backup?", text, "Keep what is here", "Restore it")
            }
            Operation::Mark { has_full_access: true, .. } => Question::new(
                "Give programs full access?",
                "Where they cannot be confined, students' programs will run with your files, your \
                 rights and your network. Do this only if you trust every one of them.",
                "Do not run them",
                "Run them",
            ),
            _ => return Ok(None),
        }))
    }
}
