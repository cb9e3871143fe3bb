//! The drafts that the server keeps for a roster's student.

use escape_pages::workshop::{Draft, Drawing, EarlierDraft};
use escape_protocol::{MAX_HAND_IN_BYTES, WorkKind};
use escape_store::{DraftEntry, DraftVisit, new_key};

use crate::archive::Archive;
use crate::workshop::WorkshopError;

#[derive(Clone, Copy)]
pub(super) struct Drafts<'a> {
    pub(super) archive: &'a Archive,
    pub(super) visit: DraftVisit,
}

impl Drafts<'_> {
    /// The latest of each kind, and a list of all.
    pub(super) async fn shelf(&self) -> Result<(Vec<Draft>, Vec<EarlierDraft>), WorkshopError> {
        let visit = self.visit;
        let reading = self.archive.look(move |db| {
            let (mut latest, mut all) = (Vec::new(), Vec::new());
            for kind in [WorkKind::Board, WorkKind::Pilot] {
                let entries = visit.list(db, kind)?;
                if let Some(newest) = entries.first() {
                    latest.extend(visit.read(db, newest.id)?.and_then(draft_of));
                }
                let earlier = |DraftEntry { id, kind, saved }| EarlierDraft { id, kind, saved };
                all.extend(entries.into_iter().map(earlier));
            }
            Ok((latest, all))
        });
        reading.await.ok().flatten().ok_or(WorkshopError::DraftsUnread)
    }

    /// Begins a new visit, so that what was in the editor stays among the earlier drafts.
    pub(super) async fn open(&mut self, id: i64) -> Result<Draft, WorkshopError> {
        self.visit.number = new_key();
        let visit = self.visit;
        let stored = self.archive.look(move |db| visit.read(db, id)).await;
        stored.ok().flatten().flatten().and_then(draft_of).ok_or(WorkshopError::DraftsUnread)
    }

    pub(super) async fn save(&self, draft: Draft) -> Result<(), WorkshopError> {
        let (kind, text) = match draft {
            Draft::Board { sketch } => {
                (WorkKind::Board, serde_json::to_string(&sketch).expect("a drawing is plain data"))
            }
            Draft::Pilot { source } => (WorkKind::Pilot, source),
        };
        if text.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        let visit = self.visit;
        let saved = self.archive.change(move |db| visit.save(db, kind, &text)).await;
        matches!(saved, Ok(Some(true))).then_some(()).ok_or(WorkshopError::DraftUnkept)
    }
}

/// `None` for a board that the editor could not show.
fn draft_of((kind, text): (WorkKind, String)) -> Option<Draft> {
    match kind {
        WorkKind::Pilot => Some(Draft::Pilot { source: text }),
        WorkKind::Board => {
            let sketch: Drawing = serde_json::from_str(&text).ok()?;
            (!sketch.lines.is_empty()).then_some(Draft::Board { sketch })
        }
    }
}
