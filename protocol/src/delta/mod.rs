//! The difference between two scenes: one round's moves, then patches for whatever they miss.

mod differ;
mod moves;
mod patch;
mod round;
mod things;

use serde::{Deserialize, Serialize};

use self::differ::Differ;
use self::patch::Patch;
use crate::Scene;

/// What has changed in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    /// Empty unless just one round has passed.
    moves: Vec<u8>,
    patches: Vec<Patch>,
}

/// A delta named something that was not there, or went past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a delta does not fit the scene before it")]
pub struct BadDelta;

impl Delta {
    /// What turns `old` into `new`; `None` if they are the same.
    pub fn between(old: &Scene, new: &Scene) -> Option<Self> {
        let Differ { steps, patches } = Differ::run(old, new);
        let moves = steps.map(|steps| moves::encode(old, &steps)).unwrap_or_default();
        (!moves.is_empty() || !patches.is_empty()).then_some(Self { moves, patches })
    }

    /// After an error the scene is of no use.
    pub fn apply(self, scene: &mut Scene) -> Result<(), BadDelta> {
        if !self.moves.is_empty() {
            round::play(scene, moves::decode(scene, &self.moves)).ok_or(BadDelta)?;
        }
        for patch in self.patches {
            patch.apply(scene).filter(|()| scene.is_within_limits()).ok_or(BadDelta)?;
        }
        Ok(())
    }
}
