//! What the teacher must agree to before an operation.

use escape_protocol::counted;
use escape_store::Store;
use escape_view::lesson::Question;

use super::list::Operation;
use crate::records::{Records, contents};

impl Records {
    /// `None` for what loses nothing. It refuses what could not be carried out, as far as a glance
    /// can tell.
    pub fn question(&self, operation: &Operation) -> anyhow::Result<Option<Question>> {
        let erasing = |what: String| {
            let text = format!(
                "This would erase {what}, for good. The automatic backups have it too, so one new \
                 backup takes the place of them all."
            );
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
                let offered = self.store.look_into(file, described)??;
                if self.store.is_empty() {
                    return Ok(None);
                }
                let held = self.contents().unwrap_or_else(|_| "saves or unreadable records".into());
                let text = format!(
                    "The backup has {offered}.\n\nThis computer now has {held}. Restoring puts those \
 aside, as a backup."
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

/// Enough to tell one backup from another.
fn described(backup: &Store) -> anyhow::Result<String> {
    let mut words = contents(backup)?;
    let names: Vec<_> = backup.rosters()?.into_iter().map(|roster| roster.name).collect();
    if !names.is_empty() {
        words += &format!(" ({})", names.join(", "));
    }
    if let Some(lesson) = backup.lessons()?.last() {
        words += &format!(". Its last lesson began on {}", lesson.began);
    }
    Ok(words)
}
