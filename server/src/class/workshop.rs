//! The class's side of the workshop: whether it is open, who a visitor is, and whose folder it is.

use std::sync::Arc;

use escape_game::Course;
use escape_protocol::control::WorkshopReport;
use escape_protocol::{DisconnectReason, SeatId, Token, WorkKind};
use escape_store::{Author, ClassFolder, DraftVisit, new_key};

use super::admission::{Arrival, Identity};
use super::shared::Class;
use super::state::State;
use super::student::Pass;
use crate::workshop::WorkshopError;

impl Class {
    pub(crate) fn workshop_is_open(&self) -> bool {
        self.read(|state| state.settings().workshop)
    }

    /// Under the name that the class knows them by.
    pub(crate) fn author(&self, student: SeatId) -> Result<Author, DisconnectReason> {
        self.read(|state| state.author(student)).ok_or(DisconnectReason::LoggedOut)
    }

    /// Who sends a file from a terminal, once they have passed the door. Without a roster it also
    /// gives the token by which they are known next time.
    pub(crate) async fn sender(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<(Author, Option<Token>), DisconnectReason> {
        let identity = self.identify(arrival).await?;
        let (student, token) = self.change(|state| {
            let earlier = arrival.join.token.and_then(|token| state.register.with_token(token));
            let identity = match (identity, earlier) {
                (Identity::New, Some(id)) => Identity::Known(id),
                (identity, _) => identity,
            };
            let student = self.visitor(state, identity, &arrival.join.name)?;
            let token =
                state.register.token_of(student).filter(|_| state.settings().roster.is_none());
            Ok::<_, DisconnectReason>((student, token))
        })?;
        Ok((self.author(student)?, token))
    }

    /// Where a student's drafts go from now on. `None` unless they are on the roster.
    pub(crate) fn begin_drafts(&self, student: SeatId) -> Option<DraftVisit> {
        self.read(|state| {
            let member = state.register.get(student)?.member()?;
            Some(DraftVisit { member, class: state.key(), number: new_key() })
        })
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
        self.workshop.hand_in(self.folder(), author, kind, bytes).await
    }

    pub(super) async fn workshop_report(&self) -> WorkshopReport {
        let mut report = self.workshop.report(&self.folder()).await;
        report.open = self.workshop_is_open();
        report
    }

    fn folder(&self) -> ClassFolder {
        self.read(|state| ClassFolder::new(state.key(), state.term.as_ref().map(|it| &it.roster)))
    }
}

impl State {
    /// With a member's id, by which `escape grade` finds them on the roster.
    fn author(&self, id: SeatId) -> Option<Author> {
        let student = self.register.get(id)?;
        Some(match &student.seating.pass {
            None => Author::in_seat(student.name.clone(), id),
            Some(Pass::Guest(name)) => Author::new(name.clone(), None),
            Some(Pass::Member(id)) => {
                let member = self.term.as_ref()?.roster.members.iter().find(|it| it.id == *id)?;
                Author::new(member.screen_name.clone(), Some(member.person.id()))
            }
        })
    }
}
