//! Giving an entry that has been marked to the students whose it is.

use anyhow::{Context, bail};
use escape_grade::Author;
use escape_store::MemberId;

use super::record::{Markbook, Match};
use super::row::{Feedback, Row};

impl Markbook {
    /// So that marking the same download again does not ask again.
    pub(crate) fn remember(&mut self, author: &Author, students: Vec<MemberId>) {
        self.matches.retain(|it| it.author != *author);
        self.matches.push(Match { author: author.clone(), students });
    }

    /// Moves the work on the row at `place`, with its mark and feedback. With no `students` it gets
    /// a row of its own.
    pub(crate) fn give(&mut self, place: usize, students: &[MemberId]) -> anyhow::Result<()> {
        let source = self.rows[place].clone();
        let author = source.author.clone().filter(|_| !source.file().is_empty());
        let author = author.context("that row has no entry to give")?;
        let has_it = |row: &Row| row.author.as_ref() == Some(&author);
        let is_theirs = |row: &Row| row.student.is_some_and(|it| students.contains(&it));
        let has_another = |row: &&Row| is_theirs(row) && !has_it(row) && !row.file().is_empty();
        if let Some(other) = self.rows.iter().find(has_another) {
            bail!("{} has an entry already; first say that that one is nobody's", other.name);
        }
        let feedback = self.feedback_body(&source);
        for place in 0..self.rows.len() {
            if has_it(&self.rows[place]) {
                self.keep_work(place);
            }
        }

        for row in &mut self.rows {
            row.may_own.retain(|file| file != source.file());
            if has_it(row) && row.student.is_some() && !is_theirs(row) {
                row.disown();
            }
        }
        let own = source.student.is_none().then_some(place);
        let places = if students.is_empty() {
            vec![own.unwrap_or_else(|| self.add_row(author.name()))]
        } else {
            let own = own.map(|place| self.remove_row(place));
            for (row, own) in
                self.rows.iter_mut().filter(|it| is_theirs(it)).zip(own.iter().cycle())
            {
                row.inherit(own);
            }
            (0..self.rows.len()).filter(|&place| is_theirs(&self.rows[place])).collect()
        };
        for place in places {
            let row = &mut self.rows[place];
            (row.author, row.doubt, row.work) = (source.author.clone(), None, source.work.clone());
            (row.mark.earned, row.mark.status) = (source.mark.earned, source.mark.status.clone());
            row.feedback = Feedback::New(feedback.clone());
        }
        self.remember(&author, students.to_vec());
        Ok(())
    }
}
