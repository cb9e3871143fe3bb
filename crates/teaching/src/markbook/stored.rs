//! Keeping a folder's rows and a roster's stored marks the same. The store is followed, unless it
//! lacks what the folder has seen, as after a restore.

use anyhow::ensure;
use escape_grade::{Owner, match_roster};
use escape_store::{Assignment, Departure, FormerMember, Member, MemberId, Roster, Store};

use super::record::Markbook;
use super::row::{Row, UNMATCHED, no_mark};

impl Markbook {
    /// Says which roster and assignment the folder is for, and refuses one that holds another's.
    pub(crate) fn claim(
        &mut self,
        store: &Store,
        roster: Option<&Roster>,
        name: Option<&str>,
    ) -> anyhow::Result<()> {
        if let Some(roster) = roster.filter(|it| Some(&it.name) != self.roster.as_ref()) {
            self.change_roster(roster)?;
        }
        if let Some(name) = name {
            ensure!(
                Assignment::is_fit_name(name),
                "an assignment's name is up to 60 visible characters, such as maze1"
            );
            let (folder, own) = (self.folder.display(), &self.assignment);
            ensure!(
                own.is_empty() || own.eq_ignore_ascii_case(name),
                "{folder} holds the assignment {own}; give {name} another --out"
            );
        }
        if self.assignment.is_empty() {
            let stored = roster.map(|roster| store.assignments(roster)).transpose()?;
            self.choose_assignment(name, &stored.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Work that was marked with no roster, or with the wrong one, finds its students.
    fn change_roster(&mut self, roster: &Roster) -> anyhow::Result<()> {
        let has_marks =
            self.rows.iter().any(|row| row.student.is_some() && !row.mark.text().is_empty());
        let (folder, own) = (self.folder.display(), self.roster.as_deref().unwrap_or_default());
        ensure!(!has_marks, "{folder} holds the marks of {own}; give this class another --out");
        while let Some(place) = self.rows.iter().position(|row| row.student.is_some()) {
            self.remove_row(place);
        }
        (self.roster, self.stored_as) = (Some(roster.name.clone()), None);
        self.assignment.clear();
        self.matches.clear();
        self.former_rows.clear();

        let people: Vec<_> = roster.members.iter().map(|it| it.person.clone()).collect();
        let owners = match_roster(self.rows.iter().filter_map(|row| row.author.as_ref()), &people);
        for (row, owner) in self.rows.iter_mut().filter(|row| row.author.is_some()).zip(owners) {
            (row.id, row.doubt) = (String::new(), Some(UNMATCHED.into()));
            if let Owner::Student(place) = owner {
                (row.student, row.name, row.doubt) =
                    (Some(roster.members[place].id), people[place].name(), None);
            }
        }
        Ok(())
    }

    /// Without a `name` it is the one whose sheet this is, or else a new one with the folder's name.
    fn choose_assignment(
        &mut self,
        name: Option<&str>,
        stored: &[Assignment],
    ) -> anyhow::Result<()> {
        let folder = std::path::absolute(&self.folder)?;
        let called = |name: &str| stored.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let known = match name {
            Some(name) => called(name),
            None => stored.iter().rfind(|it| it.folder == folder && !self.rows.is_empty()),
        };
        if let Some(known) = known {
            self.assignment.clone_from(&known.name);
            self.terms = serde_json::from_str(&known.terms).ok().or(self.terms.take());
            return Ok(());
        }
        let own: String =
            folder.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
        let own = name.or(Some(&*own).filter(|it| Assignment::is_fit_name(it))).unwrap_or("marks");
        let mut names =
            std::iter::once(own.to_owned()).chain((2..).map(|nth| format!("{own} {nth}")));
        self.assignment = names.find(|name| called(name).is_none()).unwrap_or_default();
        Ok(())
    }

    /// Gives every student a row, in the roster's order and with their stored mark. The rows of
    /// work that is nobody's come after them.
    pub(crate) fn follow(&mut self, store: &Store, roster: &Roster) -> anyhow::Result<()> {
        let is_ahead = self.is_ahead_of(store, roster)?;
        let former = store.former_members(&roster.name)?;
        self.set_former_rows_aside(roster, &former);
        let stored = store.marks(roster, &self.assignment)?;
        let (mut rows, mut moved) = (Vec::new(), Vec::new());
        for member in &roster.members {
            let own = self.rows.iter().position(|row| row.student == Some(member.id));
            let place = own
                .or_else(|| self.listed_row(member, roster))
                .unwrap_or_else(|| self.add_row(&member.person.name()));
            let row = &mut self.rows[place];
            (row.student, row.id, row.name) =
                (Some(member.id), member.person.id().into(), member.person.name());
            let is_only_copy = (is_ahead || own.is_none()) && row.mark != no_mark();
            self.inherit_from_merged(place, member.id, &former);
            let row = &mut self.rows[place];
            if !is_only_copy {
                // The store's may have been undone, or have come from another folder.
                let mut mark = stored.get(&member.id).cloned().unwrap_or_else(no_mark);
                if row.is_overridden_anew {
                    mark.overridden = row.mark.overridden.take();
                }
                if (mark.earned, &mark.status) != (row.mark.earned, &row.mark.status) {
                    moved.extend(self.exchange_work(place, mark.earned, &mark.status));
                }
                self.rows[place].mark = mark;
            }
            rows.push(self.rows[place].clone());
        }
        rows.extend(self.rows.drain(..).filter(|row| row.student.is_none()));
        self.rows = rows;
        for entry in moved {
            self.follow_entry(entry);
        }
        Ok(())
    }

    /// Refuses other records than it was marked with, since students' ids mean other students there.
    fn is_ahead_of(&self, store: &Store, roster: &Roster) -> anyhow::Result<bool> {
        if let Some(stored) = store.assignments(roster)?.iter().find(|it| self.is_stored_as(it)) {
            return Ok(self.is_newer_than(stored));
        }
        let is_listed = |row: &Row| {
            row.student.is_none_or(|id| {
                roster.members.iter().any(|it| it.id == id && it.person.name() == row.name)
            })
        };
        let folder = self.folder.display();
        ensure!(
            self.rows.iter().all(is_listed),
            "{folder} is for other records than these; give the --data that it was marked with, or another --out"
        );
        Ok(true)
    }

    /// The row of a student who was removed, moved or merged is kept, since that can be undone. The
    /// row of one who was erased is dropped.
    fn set_former_rows_aside(&mut self, roster: &Roster, former: &[FormerMember]) {
        self.rows.append(&mut self.former_rows);
        let departure =
            |row: &Row| former.iter().find(|it| Some(it.id) == row.student).map(|it| &it.departure);
        for place in 0..self.rows.len() {
            if !matches!(departure(&self.rows[place]), Some(Departure::Merged(_)))
                && let Some(kept) = self.rows[place].merged_into.take()
                && let Some(kept) = self.rows.iter().position(|row| row.student == Some(kept))
            {
                let unmerged = self.rows[place].clone();
                self.rows[kept].disinherit(&unmerged);
            }
        }
        let is_gone =
            |row: &Row| row.student.is_some_and(|id| roster.members.iter().all(|it| it.id != id));
        while let Some(place) = self.rows.iter().position(is_gone) {
            match departure(&self.rows[place]) {
                Some(_) => self.former_rows.push(self.rows.remove(place)),
                None => _ = self.remove_row(place),
            }
        }
    }

    /// Gives the row at `place` what the teacher typed for those merged into `kept`, once each.
    /// Their work comes with their mark, in [`Self::exchange_work`].
    fn inherit_from_merged(&mut self, place: usize, kept: MemberId, former: &[FormerMember]) {
        for merged in former.iter().filter(|it| it.departure == Departure::Merged(kept)) {
            if let Some(row) = self.former_rows.iter_mut().find(|it| it.student == Some(merged.id))
                && row.merged_into.replace(kept).is_none()
            {
                // The store has already chosen among the overrides that it knows.
                let mut typed = row.clone();
                typed.mark.overridden.take_if(|_| !row.is_overridden_anew);
                self.rows[place].inherit(&typed);
            }
        }
    }

    /// A row that the teacher added to the sheet under this student's name.
    fn listed_row(&self, member: &Member, roster: &Roster) -> Option<usize> {
        let name = member.person.name();
        self.rows.iter().position(|row| {
            let has_id =
                || row.id.trim_start_matches('0') == member.person.id().trim_start_matches('0');
            // Last, since it reads every name on the roster.
            let has_no_namesake = || roster.student(&*name).is_ok();
            row.student.is_none()
                && row.author.is_none()
                && row.name == name
                && (has_id() || has_no_namesake())
        })
    }

    /// Stores the rows' marks. Gives the log's words for the change, if there was one.
    pub(crate) fn store(
        &mut self,
        store: &Store,
        roster: &Roster,
    ) -> anyhow::Result<Option<String>> {
        let words = self.store_rows(store, roster, |_| true)?;
        for row in self.rows.iter_mut().chain(&mut self.former_rows) {
            row.is_overridden_anew = false;
        }
        Ok(words)
    }

    pub(super) fn store_rows(
        &mut self,
        store: &Store,
        roster: &Roster,
        is_wanted: fn(&Row) -> bool,
    ) -> anyhow::Result<Option<String>> {
        let assignment = Assignment {
            name: self.assignment.clone(),
            terms: serde_json::to_string(&self.terms)?,
            folder: std::path::absolute(&self.folder)?,
            stamp: self.stored_as.unwrap_or_default(),
            last_hand_in: 0,
            is_newest_in_folder: true,
        };
        let rows =
            self.rows.iter().chain(self.former_rows.iter().filter(|row| row.is_overridden_anew));
        let stored = store.marks(roster, &self.assignment)?;
        let mut marks: Vec<_> = rows
            .filter(|row| is_wanted(row))
            .filter_map(|row| Some((row.student?, row.mark.clone())))
            .collect();
        marks.retain(|(student, mark)| *mark != no_mark() || stored.contains_key(student));
        let (stamp, words) = store.store_marks(roster, &assignment, &marks)?;
        self.stored_as = Some(stamp);
        Ok(words)
    }

    /// For a folder that has lost its record. It stores nothing: an override that the store lacks is
    /// left as newly typed.
    pub(super) fn remake_record(
        &mut self,
        store: &Store,
        roster: &Roster,
        assignment: &Assignment,
    ) -> anyhow::Result<()> {
        self.read_typing()?;
        self.claim(store, Some(roster), Some(&assignment.name))?;
        self.follow(store, roster)?;
        let stored = store.marks(roster, &assignment.name)?;
        for row in &mut self.rows {
            let known = row.student.and_then(|id| stored.get(&id)?.overridden.as_ref());
            row.is_overridden_anew = row.mark.overridden.as_ref() != known;
        }
        self.stored_as = Some(assignment.stamp);
        self.save_record()
    }
}
