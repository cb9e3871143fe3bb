//! Storing an assignment's marks.

use escape_protocol::counted;

use super::rosters::is_fit_to_show;
use crate::error::StoreError;
use crate::journal::{Change, RowKey, Subject};
use crate::marks::{Assignment, Mark, Stamp};
use crate::members::{MemberId, Roster};
use crate::random::new_key;
use crate::store::Store;

impl Assignment {
    /// Whether it can head a column.
    pub fn is_fit_name(name: &str) -> bool {
        !name.is_empty() && is_fit_to_show(name)
    }
}

impl Store {
    /// Those who are not among `marks` keep what they have. Gives the new stamp, and the words of
    /// the change if there was one.
    pub fn store_marks(
        &self,
        roster: &Roster,
        assignment: &Assignment,
        marks: &[(MemberId, Mark)],
    ) -> Result<(Stamp, Option<String>), StoreError> {
        let Assignment { name, terms, folder, stamp, .. } = assignment;
        if !Assignment::is_fit_name(name) {
            return Err(StoreError::BadTitle);
        }
        let folder = self.within_data(folder);
        let stored = self.marks(roster, name)?;
        let changed: Vec<_> =
            marks.iter().filter(|(member, mark)| stored.get(member) != Some(mark)).collect();
        self.write(|db| {
            let (id, key, revision) = db.query_row(
                "INSERT INTO assignments
                 VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6 + 1, (SELECT coalesce(max(id), 0) FROM hand_ins))
                 ON CONFLICT DO UPDATE SET terms = ?3, folder = ?4, revision = max(revision, ?6) + 1
                 RETURNING id, key, revision",
                (roster.id.0, name, terms, folder.to_string_lossy(), new_key(), stamp.revision),
                |row| row.try_into(),
            )?;
            let mut change = Change::new(db);
            for (member, Mark { earned, status, overridden }) in &changed {
                db.execute(
                    "INSERT OR IGNORE INTO marks (assignment, member) VALUES (?, ?)",
                    [id, member.0],
                )?;
                let row_key = RowKey::Mark(id, *member);
                change.set(row_key, "earned", *earned)?;
                change.set(row_key, "status", status.clone())?;
                change.set(row_key, "override", overridden.as_ref().map(|it| it.mark.clone()))?;
                change.set(
                    row_key,
                    "reason",
                    overridden.as_ref().map(|it| it.reason.clone()).unwrap_or_default(),
                )?;
            }
            let is_by_hand = |(member, mark): &&(_, Mark)| {
                mark.earned == stored.get(member).and_then(|it| it.earned)
            };
            let how = if changed.iter().all(is_by_hand) { ", as you set them" } else { "" };
            let words = format!(
                "Stored the marks of {} of {} for {name}{how}.",
                counted(changed.len(), "student"),
                roster.name
            );
            let words = change.log(Subject::roster(roster.id), words)?;
            Ok((Stamp { key, revision }, (!changed.is_empty()).then_some(words)))
        })
    }
}
