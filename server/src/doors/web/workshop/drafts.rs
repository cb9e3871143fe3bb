//! The drafts that the server keeps for a roster's student.

use std::collections::BTreeMap;
use std::time::Duration;

use escape_pages::workshop::{Answer, Draft, Drawing, EarlierDraft};
use escape_protocol::MAX_HAND_IN_BYTES;
use escape_store::{
    Author, ClassKey, DraftEntry, DraftKind, DraftSource, DraftVisit, new_key, passed_exercises,
    sole_names,
};
use rusqlite::Connection;
use tokio::time::Instant;

use super::answers::drawing;
use crate::archive::Archive;
use crate::workshop::{self, WorkshopError};

/// How much steady work one version of a draft holds.
const VERSION_LENGTH: Duration = Duration::from_secs(5 * 60);

pub(super) struct Drafts<'a> {
    archive: &'a Archive,
    visit: DraftVisit,
    /// When the version that is being written began. `None` if the next change begins one.
    began: Option<Instant>,
    /// For each kind, the latest draft that the page has.
    known: BTreeMap<DraftKind, i64>,
}

/// What a student finds on coming in.
#[derive(Default)]
pub(super) struct SavedWork {
    /// The latest of each kind.
    pub(super) drafts: Vec<Draft>,
    pub(super) earlier: Vec<EarlierDraft>,
    /// Those that have been this student's and nobody else's.
    pub(super) names: Vec<String>,
    /// The names of the exercises.
    pub(super) passed: Vec<String>,
}

impl<'a> Drafts<'a> {
    /// `None` unless the author is on a roster.
    pub(super) fn new(archive: &'a Archive, author: &Author) -> Option<Self> {
        let visit = DraftVisit { member: author.member?, class: author.class, number: new_key() };
        Some(Self { archive, visit, began: None, known: BTreeMap::new() })
    }

    pub(super) async fn saved_work(&mut self) -> Result<SavedWork, WorkshopError> {
        let visit = self.visit;
        let reading = self.archive.look(move |db| {
            let latest = visit.latest(db)?;
            let mut sources = BTreeMap::new();
            for entry in visit.list(db)?.into_iter().rev() {
                sources.insert(entry.kind, entry.source);
            }
            // Handing in an older file does not put it in place of a draft.
            sources.extend(latest.iter().map(|(kind, &id)| (kind.clone(), DraftSource::Draft(id))));
            let drafts =
                sources.into_values().filter_map(|source| read(db, visit, source).transpose());
            let drafts = drafts.collect::<Result<_, _>>()?;
            let passed = passed_exercises(db, visit.member)?.into_iter().collect();
            let names = sole_names(db, visit.member)?.iter().map(ToString::to_string).collect();
            Ok((SavedWork { drafts, earlier: list(db, visit)?, names, passed }, latest))
        });
        let saved_work;
        (saved_work, self.known) =
            reading.await.ok().flatten().ok_or(WorkshopError::DraftsUnread)?;
        Ok(saved_work)
    }

    pub(super) async fn open(&self, id: i64, is_hand_in: bool) -> Result<Draft, WorkshopError> {
        let visit = self.visit;
        let source = if is_hand_in { DraftSource::HandIn(id) } else { DraftSource::Draft(id) };
        let stored = self.archive.look(move |db| read(db, visit, source)).await;
        stored.ok().flatten().flatten().ok_or(WorkshopError::DraftsUnread)
    }

    /// What the student has saved elsewhere since this page last heard, so that an older tab does
    /// not go on from older work.
    pub(super) async fn news(&mut self) -> Vec<Answer> {
        let (visit, known) = (self.visit, self.known.clone());
        let reading = self.archive.look(move |db| {
            let now = visit.latest(db)?;
            let mut answers = Vec::new();
            for (_, &id) in now.iter().filter(|&(kind, id)| known.get(kind) != Some(id)) {
                if let Some(draft) = read(db, visit, DraftSource::Draft(id))? {
                    answers.push(Answer::NewerDraft { draft, earlier: list(db, visit)? });
                }
            }
            Ok((now, answers))
        });
        let Ok(Some((now, answers))) = reading.await else { return Vec::new() };
        self.known = now;
        self.began.take_if(|_| !answers.is_empty());
        answers
    }

    /// Gives the earlier drafts, if this one began a version.
    pub(super) async fn save(
        &mut self,
        class: ClassKey,
        draft: Draft,
        is_new_version: bool,
    ) -> Result<Option<Vec<EarlierDraft>>, WorkshopError> {
        let (kind, text) = match draft {
            Draft::Board { sketch } => {
                (DraftKind::Board, serde_json::to_string(&sketch).expect("a drawing is plain data"))
            }
            Draft::Pilot { source } => (DraftKind::Pilot, source),
            Draft::Exercise { name, source } => (DraftKind::Exercise(name), source),
        };
        let begins =
            is_new_version || self.began.is_none_or(|began| began.elapsed() >= VERSION_LENGTH);
        // If this fails, the next change must still begin a version.
        self.began.take_if(|_| begins);
        if text.len() > MAX_HAND_IN_BYTES {
            return Err(WorkshopError::TooLarge);
        }
        let number = if begins { new_key() } else { self.visit.number };
        let visit = DraftVisit { class, number, ..self.visit };
        let saved = kind.clone();
        let saving = self.archive.change(move |db| {
            visit.save(db, &kind, &text)?;
            let latest = visit.latest(db)?.remove(&kind);
            // The version that is being written is no earlier one, and its id changes as it goes on.
            let is_earlier = |it: &EarlierDraft| it.is_hand_in || Some(it.id) != latest;
            let earlier = begins.then(|| list(db, visit)).transpose()?;
            Ok((latest, earlier.map(|all| all.into_iter().filter(is_earlier).collect())))
        });
        let (latest, earlier) = saving.await.ok().flatten().ok_or(WorkshopError::DraftUnkept)?;
        self.visit = visit;
        self.known.extend(latest.map(|id| (saved, id)));
        if begins {
            self.began = Some(Instant::now());
        }
        Ok(earlier)
    }
}

fn list(db: &Connection, visit: DraftVisit) -> rusqlite::Result<Vec<EarlierDraft>> {
    let earlier = |DraftEntry { source, kind, saved }| match source {
        DraftSource::Draft(id) => EarlierDraft { id, is_hand_in: false, kind: kind.name(), saved },
        DraftSource::HandIn(id) => EarlierDraft { id, is_hand_in: true, kind: kind.name(), saved },
    };
    Ok(visit.list(db)?.into_iter().map(earlier).collect())
}

/// `None` for a board that the editor could not show.
fn read(
    db: &Connection,
    visit: DraftVisit,
    source: DraftSource,
) -> rusqlite::Result<Option<Draft>> {
    let Some((kind, bytes)) = visit.read(db, source)? else { return Ok(None) };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let sketch: Option<Drawing> = match (kind, source) {
        (DraftKind::Exercise(name), _) => {
            return Ok(Some(Draft::Exercise { name, source: text.into() }));
        }
        (DraftKind::Pilot, _) => return Ok(Some(Draft::Pilot { source: text.into() })),
        (DraftKind::Board, DraftSource::Draft(_)) => serde_json::from_str(&text).ok(),
        (DraftKind::Board, DraftSource::HandIn(_)) => workshop::open(&text).ok().map(drawing),
    };
    Ok(sketch.filter(|sketch| !sketch.lines.is_empty()).map(|sketch| Draft::Board { sketch }))
}
