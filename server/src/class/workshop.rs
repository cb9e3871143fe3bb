//! The class's side of the workshop: whether it is open, who a visitor is, and whose folder it is.

use std::sync::Arc;

use escape_game::Course;
use escape_protocol::control::WorkshopReport;
use escape_protocol::{DisconnectReason, WorkKind};

use super::admission::{Arrival, Identity};
use super::shared::Class;
use super::state::State;
use super::student::Pass;
use crate::workshop::{Author, WorkshopError};

impl Class {
    pub(crate) fn workshop_is_open(&self) -> bool {
        self.read(|state| state.settings().workshop)
    }

    /// Checks the door as for a seat. Someone who has one goes by the name that the class knows.
    pub(crate) async fn author(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<Author, DisconnectReason> {
        let author = match self.identify(arrival).await? {
            Identity::Pass(pass) => self.read(|state| author_with(state, &pass)),
            Identity::Known(id) => self.read(|state| {
                let student = state.register.get(id)?;
                let by_pass = student.seating.pass.as_ref().and_then(|it| author_with(state, it));
                by_pass.or_else(|| Some(Author::new(student.name.clone(), None)))
            }),
            Identity::New => None,
        };
        Ok(author.unwrap_or_else(|| Author::new(arrival.join.name.clone(), None)))
    }

    /// The levels that pilots are run on.
    pub(crate) fn course(&self) -> Arc<Course> {
        self.read(|state| state.setup.course.clone())
    }

    /// Gives the words of the receipt.
    pub(crate) async fn hand_in(
        &self,
        author: &Author,
        kind: WorkKind,
        bytes: Vec<u8>,
    ) -> Result<String, WorkshopError> {
        if !self.workshop_is_open() {
            return Err(WorkshopError::Closed);
        }
        self.workshop.hand_in(&self.folder_name(), author, kind, bytes).await
    }

    pub(super) async fn workshop_report(&self) -> WorkshopReport {
        let mut report = self.workshop.report(&self.folder_name()).await;
        report.open = self.workshop_is_open();
        report
    }

    /// The same after a restart that carries the class on, and another after a reset.
    fn folder_name(&self) -> String {
        format!("class-{:08x}", self.read(|state| state.key().0) as u32)
    }
}

/// With a member's id, by which `escape grade` finds them on the roster.
fn author_with(state: &State, pass: &Pass) -> Option<Author> {
    match pass {
        Pass::Guest(name) => Some(Author::new(name.clone(), None)),
        Pass::Member(id) => {
            let member = state.term.as_ref()?.roster.members.iter().find(|it| it.id == *id)?;
            Some(Author::new(member.screen_name.clone(), Some(member.person.id())))
        }
    }
}
