//! What each operation does.

use anyhow::ensure;
use escape_protocol::Text;
use escape_roster::Person;
use escape_store::{LessonName, Move, Ruling, Store};

use super::list::{Done, Operation};
use crate::markbook::{remake_lost_records, show_restored_marks, show_stored_marks};
use crate::records::Records;

impl Records {
    /// It asks nothing; [`Self::question`] comes first.
    pub fn carry_out(&mut self, operation: Operation) -> anyhow::Result<Done> {
        if matches!(operation, Operation::BackUp { .. }) {
            // Here, so that it is not offered as a change to undo.
            self.store_all_typed_marks();
        }
        // Records that cannot be read can still be restored.
        let before = self.store.latest_change().unwrap_or(i64::MAX);
        let done = self.apply(operation)?;
        let latest = self.store.log().unwrap_or_default().pop();
        let change = latest.filter(|it| it.number > before && !it.is_final);
        Ok(Done { change: change.map(|it| it.number), ..done })
    }

    fn apply(&mut self, operation: Operation) -> anyhow::Result<Done> {
        let store = &self.store;
        let words = match operation {
            Operation::Import(import) => {
                let (words, details) = self.import(&import)?;
                return Ok(Done { details, ..words.into() });
            }
            Operation::Add { roster, name, id } => return self.add(&roster, &name, &id),
            Operation::Remove { roster, student } => store.remove(&roster, &student)?,
            Operation::BringBack { roster, student } => {
                let member = store.bring_back(&roster, student)?;
                let words = format!("Brought back {}.", member.person.label());
                return Ok(Done { student: Some(member), ..words.into() });
            }
            Operation::Move { roster, student, to } => {
                let Move { words, namesake } = store.move_student(&roster, &student, &to)?;
                if let Some(namesake) = namesake {
                    let name = namesake.person.label();
                    self.note(format!("{to} had {name} already. If they are one, merge them."));
                }
                words
            }
            Operation::Merge { roster, student, into } => store.merge(&roster, &student, &into)?,
            Operation::Rename { roster, student, to } => store.rename(&roster, &student, &to)?,
            Operation::ReplaceCode { roster, student } => {
                let member = store.replace_code(&roster, &student)?;
                let words = format!("The old code of {} no longer works.", member.person.label());
                return Ok(Done { student: Some(member), ..words.into() });
            }
            Operation::CountBest { roster, lessons } => {
                ensure!(lessons != Some(0), "the league must count at least one lesson");
                store.count_best(&roster, lessons)?
            }

            Operation::Void { lesson, race } => self.rule(&lesson, race, Ruling::Void)?,
            Operation::Count { lesson, race } => self.rule(&lesson, race, Ruling::Counts)?,
            Operation::Title { lesson, title } => store.set_title(&lesson, &title)?,
            Operation::Excuse { lesson, student } => store.excuse(&lesson, &student)?,
            Operation::Assign { lesson, roster, matches } => {
                store.assign(&store.plan_assignment(&lesson, &roster, &matches)?)?
            }
            Operation::MergeSeats { lesson, student, into } => {
                store.merge_seats(&lesson, &student, &into)?
            }

            Operation::Mark { roster, assignment, work, student, has_full_access } => {
                self.mark_assignment(&roster, &assignment, work, student, has_full_access)?
            }
            Operation::GiveEntry { roster, assignment, row, students } => {
                self.give_entry(&roster, &assignment, &row, &students)?
            }
            Operation::SetMark { roster, assignment, student, mark, reason } => {
                self.set_mark(&roster, &assignment, &student, &mark, &reason)?
            }

            Operation::Undo { change } => {
                remake_lost_records(self);
                let words = store.undo(change)?;
                for roster in store.rosters()? {
                    show_stored_marks(self, &roster)
                        .unwrap_or_else(|error| self.warn(format_args!("{error:#}")));
                }
                words
            }
            Operation::BackUp { file } => {
                store.back_up(&file)?;
                self.note(
                    "It holds names and personal codes, so keep it where only you can read it.",
                );
                format!("The backup has {}.", self.contents()?)
            }
            Operation::Restore { file } => {
                remake_lost_records(self);
                let store = std::mem::replace(&mut self.store, Store::new(&self.data));
                if let Some(replaced) = store.restore(&file)?.replaced {
                    self.note(format!("What the folder held before is in {}.", replaced.display()));
                }
                let _ = self.clear_uploads();
                for roster in self.store.rosters()? {
                    show_restored_marks(self, &roster)
                        .unwrap_or_else(|error| self.warn(format_args!("{error:#}")));
                }
                format!("Restored {}.", self.contents()?)
            }
            Operation::EraseRoster { roster } => self.erase(&roster, None)?,
            Operation::EraseStudent { roster, student } => self.erase(&roster, Some(&student))?,
            Operation::EraseLesson { lesson } => {
                let found = store.lesson(&lesson)?;
                for warning in store.erase_lesson(&lesson)?.warnings {
                    self.warn(warning);
                }
                format!("Erased {found}.")
            }
        };
        Ok(words.into())
    }

    fn add(&self, roster: &str, name: &str, id: &str) -> anyhow::Result<Done> {
        let mut person = Person::named(name);
        ensure!(person.name().contains(char::is_alphanumeric), "give the student's name");
        person.school_id = Text::from(id.trim()).to_string();
        let member = self.store.add(roster, &person)?;
        let words =
            format!("Added {}, who is {} on screen.", member.person.label(), member.screen_name);
        Ok(Done { student: Some(member), ..words.into() })
    }

    fn rule(
        &self,
        lesson: &LessonName,
        race: Option<i64>,
        ruling: Ruling,
    ) -> anyhow::Result<String> {
        Ok(match race {
            Some(race) => self.store.rule(lesson, race, ruling)?,
            None => self.store.void_lesson(lesson, ruling == Ruling::Void)?,
        })
    }
}
