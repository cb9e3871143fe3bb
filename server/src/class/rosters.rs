//! Choosing the class's roster.

use escape_protocol::Text;
use escape_store::Roster;

use super::error::ClassError;
use super::shared::Class;

impl Class {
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

    /// Whether a race of it counts.
    pub(crate) fn has_raced(&self) -> bool {
        self.read(|state| state.register.races.counted() > 0)
    }

    /// For a class that nobody has joined.
    pub(crate) fn use_roster(&self, name: Option<String>) {
        self.change(|state| {
            let settings = state.settings_mut();
            settings.roster = name;
            settings.guests.clear();
            state.term = None;
            state.strays.clear();
            state.read_at = None;
        });
    }
}
