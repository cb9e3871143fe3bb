//! The class's side of the workshop: whether it is open, who a visitor is, and whose shelf it is.

use std::sync::Arc;

use escape_game::Course;
use escape_protocol::{Farewell, WorkKind, WorkshopReport};

use super::admission::Arrival;
use super::shared::Class;
use crate::workshop::{Author, WorkshopError};

impl Class {
    pub(crate) fn workshop_is_open(&self) -> bool {
        self.read(|state| state.settings().workshop)
    }

    /// Checks the door as for a seat. Someone who has one goes by the name that the class knows.
    pub(crate) async fn author(self: &Arc<Self>, arrival: &Arrival) -> Result<Author, Farewell> {
        let known = self.identify(arrival).await?;
        let name = self.read(|state| Some(state.register.get(known?)?.name.clone()));
        Ok(Author::new(name.unwrap_or_else(|| arrival.join.name.clone()), None))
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
        self.workshop.hand_in(&self.shelf_name(), author, kind, bytes).await
    }

    pub(super) async fn workshop_report(&self) -> WorkshopReport {
        let mut report = self.workshop.report(&self.shelf_name()).await;
        report.open = self.workshop_is_open();
        report
    }

    /// The same after a restart that carries the class on, and another after a reset.
    fn shelf_name(&self) -> String {
        format!("class-{:08x}", self.read(|state| state.key().0) as u32)
    }
}
