//! A snapshot with its details, and the messages that carry the two on each wire.

use crate::{BadDelta, CompactDelta, Details, DetailsDelta, Snapshot, ToClient, Wire, diff};

/// All that a client knows of its room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        let mut snapshot = self.snapshot.clone();
        if wire < Wire::DETAILED {
            for player in &mut snapshot.players {
                player.profile.name = player.profile.name.without_joiners();
            }
            return ToClient::full(snapshot);
        }
        ToClient::Scene(snapshot, self.snapshot.extras.clone(), Box::new(self.details.clone()))
    }

    /// The message that brings a client of `wire` from `old` to this scene; `None` if nothing that
    /// it is told has changed.
    pub fn since(&self, old: &Self, wire: Wire) -> Option<ToClient> {
        if wire < Wire::DETAILED {
            let delta = diff(&old.snapshot, &self.snapshot).without_joiners();
            return (!delta.is_empty()).then_some(ToClient::Delta(delta));
        }
        let delta = CompactDelta::between(&old.snapshot, &self.snapshot);
        let played = delta.plays_a_round().then_some(&self.snapshot);
        let changes = DetailsDelta::between(&old.details, &self.details, played);
        if changes.is_empty() {
            return (!delta.is_empty()).then_some(ToClient::CompactDelta(delta));
        }
        Some(ToClient::DetailedDelta(delta, changes))
    }

    /// Takes in a message that [`Self::since`] gave; any other does not fit. After an error the
    /// scene is of no use.
    pub fn apply(&mut self, message: ToClient) -> Result<(), BadDelta> {
        if let ToClient::Delta(delta) = message {
            self.snapshot.apply(delta)
        } else if let ToClient::CompactDelta(delta) = message {
            self.apply_compact(delta)
        } else if let ToClient::DetailedDelta(delta, changes) = message {
            self.apply_compact(delta)?;
            self.details.apply(changes)
        } else {
            Err(BadDelta)
        }
    }

    fn apply_compact(&mut self, delta: CompactDelta) -> Result<(), BadDelta> {
        let plays_a_round = delta.plays_a_round();
        delta.apply(&mut self.snapshot)?;
        if plays_a_round {
            self.details.guess_next_round(&self.snapshot);
        }
        Ok(())
    }
}

impl From<Snapshot> for Scene {
    fn from(snapshot: Snapshot) -> Self {
        Self::new(snapshot, Details::default())
    }
}
