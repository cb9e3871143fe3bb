//! The class's side of the workshop: whether it is open, who a visitor is, and what they hand in.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use escape_protocol::control::WorkshopReport;
use escape_protocol::{DisconnectReason, Name, SeatId, Text, Token, WorkKind};
use escape_store::{Author, note_refusal};
use rusqlite::Connection;

use super::arrival::Arrival;
use super::shared::Class;
use super::state::State;
use crate::workshop::{Checked, WorkshopError};

impl Class {
    pub(crate) fn workshop_is_open(&self) -> bool {
        self.read(|state| state.settings().workshop)
    }

    /// Notes that a student has come into the workshop, which is coming to the lesson.
    pub(crate) fn enter_workshop(&self, student: SeatId) -> Result<Author, DisconnectReason> {
        self.change(|state| {
            let found = state.register.get_mut(student).ok_or(DisconnectReason::LoggedOut)?;
            found.seating.in_workshop = true;
            found.seating.is_visitor = false;
            state.author(student).ok_or(DisconnectReason::LoggedOut)
        })
    }

    /// The same student, with the name and the lesson that they have now: a class that nobody came
    /// back to ends under its newcomers. Work that outlasts its author's class stays with that.
    pub(crate) fn current_author(&self, author: &Author) -> Author {
        self.read(|state| state.author(author.seat)).unwrap_or_else(|| author.clone())
    }

    /// The name that a student came with, which no rename changes.
    pub(crate) fn asked_name(&self, student: SeatId) -> Option<Name> {
        self.read(|state| state.register.get(student)?.seating.asked_name.clone())
    }

    /// Who sends a file from a terminal, once they have passed the door. Without a roster it also
    /// gives the token by which they are known next time.
    pub(crate) async fn sender(
        self: &Arc<Self>,
        arrival: &Arrival,
    ) -> Result<(Author, Option<Token>), DisconnectReason> {
        let identity = self.identify(arrival).await?;
        let (student, token) = self.change(|state| {
            let student = self.visitor(state, identity, &arrival.join.name)?;
            let token =
                state.register.token_of(student).filter(|_| state.settings().roster.is_none());
            Ok::<_, DisconnectReason>((student, token))
        })?;
        Ok((self.enter_workshop(student)?, token))
    }

    /// Keeps a board that can be played or a pilot that compiles, and gives the receipt's words.
    /// A pilot that crashes at once is kept only for a student who `is_sure`.
    pub(crate) async fn hand_in(
        &self,
        author: &Author,
        kind: WorkKind,
        bytes: Vec<u8>,
        is_sure: bool,
    ) -> Result<String, WorkshopError> {
        if !self.workshop_is_open() {
            return Err(WorkshopError::Closed);
        }
        let folder = self.workshop.folder.clone().ok_or(WorkshopError::NoFolder)?;
        let checked = self.workshop.check(author, kind, bytes).await;
        if let Err(fault @ (WorkshopError::Faulty(_) | WorkshopError::TooLarge)) = &checked
            && let (Some(student), WorkKind::Pilot) = (author.member, kind)
        {
            // Or they would be marked as having handed nothing in.
            let cause = fault.to_string();
            let _ = self.archive.change(move |db| note_refusal(db, student, &cause)).await;
        }
        let Checked { what, bytes, crash } = checked?;
        let warning = match crash.map(WorkshopError::Crashes) {
            Some(crash) if !is_sure => return Err(crash),
            crash => crash
                .map(|crash| format!(" {crash} Mend it, and hand it in again."))
                .unwrap_or_default(),
        };
        let author = self.current_author(author);
        self.stored().await;
        let owner = author.clone();
        let keep = move |db: &Connection| {
            Ok((folder.hand_in(db, &owner, kind, &bytes)?, folder.report(db, owner.class)?))
        };
        let kept = self.archive.change(keep).await;
        let (version, work) = kept.ok().flatten().ok_or(WorkshopError::Unstored)?;
        self.change(|state| {
            if state.key() == author.class {
                state.work = work;
            }
        });
        Ok(format!(
            "The teacher has version {} of the {what} by {}.{warning}",
            version?, author.name
        ))
    }

    /// Keeps a run of an exercise, for the student's progress and for the teacher to see.
    pub(crate) async fn note_attempt(
        &self,
        author: Author,
        exercise: String,
        source: String,
        is_pass: bool,
    ) -> Result<(), WorkshopError> {
        let author = self.current_author(&author);
        self.stored().await;
        let noted = self
            .archive
            .change(move |db| author.note_attempt(db, &exercise, &source, is_pass))
            .await;
        Ok(noted.map_err(|_| WorkshopError::AttemptUnstored)?.unwrap_or(Ok(()))?)
    }

    /// The teacher's message, while every screen is frozen.
    pub(crate) fn freeze(&self) -> Option<Text> {
        self.read(|state| state.settings().frozen.clone())
    }

    /// What screens may call the authors of the files in `folder`, if it is one of hand-ins.
    pub(crate) async fn authors_in(&self, folder: PathBuf) -> BTreeMap<PathBuf, Name> {
        let Some(work) = self.workshop.folder.clone() else { return BTreeMap::new() };
        let found = self.archive.look(move |db| work.screen_names(db, &folder)).await;
        found.ok().flatten().unwrap_or_default()
    }
}

impl State {
    fn author(&self, seat: SeatId) -> Option<Author> {
        let student = self.register.get(seat)?;
        Some(Author {
            class: self.key(),
            seat,
            member: student.member(),
            name: student.name.clone(),
        })
    }

    pub(super) fn workshop_report(&self) -> WorkshopReport {
        WorkshopReport { open: self.settings().workshop, ..self.work.clone() }
    }
}
