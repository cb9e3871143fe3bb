//! Keeping a class's copy of its roster fresh. The teacher may add a student or replace a code in
//! mid-lesson, from another program, so the roster is read again whenever a code is typed, and
//! every few seconds. Only the one who asks waits for that, and never a room.

use std::sync::Arc;
use std::time::Duration;

use escape_protocol::{Text, tidy_code};
use escape_store::{History, Roster, is_personal_code, roster_names};
use tokio::time::{Instant, sleep, timeout};

use super::error::ClassError;
use super::shared::Class;
use super::term::Term;

/// After this the copy in memory will do.
const READ_TIMEOUT: Duration = Duration::from_secs(1);

/// How long a code that was replaced can go on being used.
const READ_EVERY: Duration = Duration::from_secs(2);

impl Class {
    /// Never ends.
    pub(crate) async fn follow_roster(self: Arc<Self>) {
        loop {
            sleep(READ_EVERY).await;
            if self.has_roster() {
                self.read_rosters().await;
            }
        }
    }

    /// Whether it is a student's on any roster.
    pub(super) async fn is_stored_code(&self, typed: &str) -> bool {
        let code = tidy_code(typed);
        let found = timeout(READ_TIMEOUT, self.archive.look(move |db| is_personal_code(db, &code)));
        matches!(found.await, Ok(Ok(Some(true))))
    }
    /// The name under which a roster is stored, given it in any letter case.
    pub(crate) async fn find_roster(&self, name: &Text) -> Result<String, ClassError> {
        let wanted = name.clone();
        let found = self.archive.look(move |db| Roster::read(db, &wanted)).await?.flatten();
        found.map(|roster| roster.name).ok_or_else(|| ClassError::NoRoster(name.clone()))
    }

    /// Whether anyone has come to this class, even if they have gone since.
    pub(crate) fn has_been_joined(&self) -> bool {
        self.read(|state| state.register.students().next().is_some())
    }

    pub(crate) fn has_raced(&self) -> bool {
        self.read(|state| !state.register.races().is_empty())
    }

    /// For a class that nobody has joined.
    pub(crate) fn use_roster(&self, name: Option<String>) {
        self.change(|state| {
            let settings = state.settings_mut();
            settings.roster = name;
            settings.guests.clear();
            state.term = None;
        });
    }

    /// Unless this class has tried already.
    pub(super) async fn read_rosters_once(&self) {
        if self.read(|state| state.stored_rosters.is_none()) {
            let _ = timeout(READ_TIMEOUT, self.read_rosters()).await;
            self.change(|state| _ = state.stored_rosters.get_or_insert_default());
        }
    }

    /// It waits for a slow disk only if there is no copy to go by.
    pub(crate) async fn read_rosters_again(&self) {
        if self.read(|state| state.term.is_some()) {
            let _ = timeout(READ_TIMEOUT, self.read_rosters()).await;
        } else {
            self.read_rosters().await;
        }
    }

    async fn read_rosters(&self) {
        let asked = Instant::now();
        let mut last_read = self.rosters_last_read.lock().await;
        let (class, name, has_term) =
            self.read(|state| (state.key(), state.settings().roster.clone(), state.term.is_some()));
        // One read serves a whole crowd that was waiting for it.
        if has_term && last_read.is_some_and(|began| began > asked) {
            return;
        }
        if name.is_some() && !has_term {
            // The league needs the last class's races, which may still be on their way to the disk.
            self.stored().await;
        }
        let began = Instant::now();
        let wanted = name.clone();
        let reading = self.archive.look(move |db| {
            let roster = wanted.map(|name| Roster::read(db, &name)).transpose()?.flatten();
            let history = roster.as_ref().filter(|_| !has_term).map(|it| History::read(db, it));
            Ok((roster_names(db)?, history.transpose()?, roster))
        });
        let Ok(Some((names, history, roster))) = reading.await else { return };
        *last_read = Some(began);

        let has_changed = self.change(|state| {
            if state.key() != class || state.settings().roster != name {
                return false;
            }
            state.stored_rosters = Some(names);
            if state.term.as_ref().map(|term| &term.roster) == roster.as_ref() {
                return false;
            }
            state.term = roster.and_then(|roster| match history {
                Some(history) => Some(Term::new(roster, history, class)),
                None => state.term.take().map(|term| term.with_roster(roster)),
            });
            if let Some(term) = &mut state.term {
                term.review(&state.register);
            }
            true
        });
        if has_changed {
            self.end_revoked_sessions();
            // Without waiting, since the caller may be timed out at any moment.
            for room in self.directory.lock().handles() {
                let _ = room.deliver((), |live, (), now| live.refresh(now));
            }
        }
    }
}
