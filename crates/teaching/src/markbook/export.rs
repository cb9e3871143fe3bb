//! An assignment's marks as a file that Canvas or Moodle imports.

use anyhow::ensure;
use escape_grade::Author;
use escape_roster::Person;
use escape_store::{Marks, Roster};

use super::record::Markbook;
use super::row::Row;
use crate::export::{GradeColumn, Platform, Separator};
use crate::records::Records;

impl Markbook {
    /// For `platform`, or else the one that it was last exported for.
    pub(crate) fn export(
        &mut self,
        platform: Option<Platform>,
        roster: Option<&Roster>,
        records: &Records,
    ) -> anyhow::Result<()> {
        let Some(platform) = platform.or(self.platform) else { return Ok(()) };
        let (mut people, mut grades, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for row in &self.rows {
            match self.person(row, roster) {
                Some(person) => {
                    people.push(person);
                    grades.push(row.mark.number());
                }
                None => unknown.push(row.name.as_str()),
            }
        }
        ensure!(
            !people.is_empty(),
            "no file was written for the platform, since the entries have none of its ids; add --roster"
        );
        if !unknown.is_empty() {
            records.note(format!(
                "Left out, as the platform would not know them: {}.",
                unknown.join(", ")
            ));
        }
        let column = GradeColumn { title: Marks::heading_for(&self.assignment), grades };
        let files =
            platform.files(&Vec::from_iter(&people), &[column], Separator::Comma, records)?;
        platform.save(&files, &self.folder.join(platform.file_name()), records)?;
        self.platform = Some(platform);
        Ok(())
    }

    /// Canvas's download has the id that Canvas imports by, which a roster may lack.
    fn person(&self, row: &Row, roster: Option<&Roster>) -> Option<Person> {
        // Work that the teacher has given to a student may be filed under another.
        let own_author =
            row.author.as_ref().filter(|&own| self.matches.iter().all(|it| it.author != *own));
        let canvas_id = own_author.filter(|it| matches!(it, Author::Canvas { .. })).map(Author::id);
        let mut person = match roster {
            Some(roster) => {
                roster.members.iter().find(|it| Some(it.id) == row.student)?.person.clone()
            }
            None => canvas_id.map(|_| Person::named(&row.name))?,
        };
        if person.platform_id.is_empty() {
            person.platform_id = canvas_id.unwrap_or_default().into();
        }
        Some(person)
    }
}
