//! Personal codes of a roster that is not this class's. They mean that the teacher has chosen the
//! wrong roster or none, so the teacher is told.

use escape_protocol::control::StrayCodes;
use escape_store::{Member, Roster};

use super::shared::Class;
use super::state::State;
use crate::secret::is_code;

/// Each code that a client might be proving makes every join a little slower.
const MAX_CODES: usize = 1000;

impl State {
    fn other_members(&self) -> impl Iterator<Item = (&Roster, &Member)> {
        let others =
            self.rosters.iter().filter(|it| Some(&it.name) != self.settings().roster.as_ref());
        others.flat_map(|roster| roster.members.iter().map(move |member| (roster, member)))
    }

    /// As many as there is space for beside the class's `own`.
    pub(super) fn other_codes(&self, own: usize) -> impl Iterator<Item = String> {
        self.other_members().take(MAX_CODES.saturating_sub(own)).map(|(_, it)| it.code.clone())
    }

    pub(super) fn stray_report(&self) -> Vec<StrayCodes> {
        let report = |roster: &Roster| {
            let students = roster.members.iter().filter(|it| self.strays.contains(&it.id)).count();
            (students > 0).then(|| StrayCodes { roster: roster.name.as_str().into(), students })
        };
        self.rosters
            .iter()
            .filter(|it| Some(&it.name) != self.settings().roster.as_ref())
            .filter_map(report)
            .collect()
    }
}

impl Class {
    /// The student of another roster whose code was `typed`. Every code is compared, so that the
    /// time taken says nothing.
    pub(super) fn note_stray(&self, typed: &str) -> Option<Member> {
        self.change(|state| {
            let found = state.other_members().filter(|(_, it)| is_code(typed, &it.code)).last();
            let (roster, member) =
                found.map(|(roster, member)| (roster.name.clone(), member.clone()))?;
            let is_first = state.stray_report().iter().all(|known| *known.roster != *roster);
            state.strays.insert(member.id);
            if is_first {
                tracing::info!(
                    "Someone has come with a code of {roster}, which is not this class's roster."
                );
            }
            Some(member)
        })
    }
}
