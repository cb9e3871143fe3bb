//! A snapshot with its details, and the messages that carry the two on each wire.

use crate::{BadDelta, Delta, Details, DetailsDelta, Snapshot, ToClient, Wire, diff};

/// All that a client knows of its room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// What every wire carries.
    pub snapshot: Snapshot,
    /// Empty on wire 1.
    pub details: Details,
}

impl Scene {
    /// A snapshot with its details.
    pub fn new(snapshot: Snapshot, details: Details) -> Self {
        Self { snapshot, details }
    }

    /// The name of the mode, as truly as this scene's wire says it.
    pub fn mode(&self) -> &str {
        self.details.brief.as_ref().map_or(&self.snapshot.stage.mode, |brief| &brief.mode)
    }

    /// What a player is trying to do. It is only words, so wire 1 has the true mode's too.
    pub fn aim(&self) -> &str {
        &self.snapshot.stage.aim
    }

    /// The message that gives a client of `wire` this whole scene.
    pub fn full(&self, wire: Wire) -> ToClient {
        let snapshot = self.snapshot.clone();
        if wire < Wire::DETAILED {
            return ToClient::full(snapshot);
        }
        ToClient::Scene(snapshot, self.snapshot.extras.clone(), Box::new(self.details.clone()))
    }

    /// The message that brings a client of `wire` from `old` to this scene; `None` if nothing that
    /// it is told has changed.
    pub fn since(&self, old: &Self, wire: Wire) -> Option<ToClient> {
        let delta = diff(&old.snapshot, &self.snapshot);
        if wire >= Wire::DETAILED {
            let mut guessed = old.details.clone();
            if delta.plays_a_round() {
                guessed.guess_next_round(&self.snapshot);
            }
            let changes = DetailsDelta::between(&guessed, &self.details);
            if !changes.is_empty() {
                return Some(ToClient::DetailedDelta(delta, changes));
            }
        }
        (!delta.is_empty()).then_some(ToClient::Delta(delta))
    }

    /// Takes in what [`Self::since`] gave. A plain delta has the default `changes`. After an error
    /// the scene is of no use.
    pub fn apply(&mut self, delta: Delta, changes: DetailsDelta) -> Result<(), BadDelta> {
        let plays_a_round = delta.plays_a_round();
        self.snapshot.apply(delta)?;
        if plays_a_round {
            self.details.guess_next_round(&self.snapshot);
        }
        self.details.apply(changes)
    }
}

impl From<Snapshot> for Scene {
    fn from(snapshot: Snapshot) -> Self {
        Self::new(snapshot, Details::default())
    }
}
