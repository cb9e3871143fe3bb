//! The functions that find a pilot's way for it, which an exercise may take away.

use serde::{Deserialize, Serialize};

/// A method of `view` that searches the board.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Helper {
    StepsLeft,
    StepsBetween,
    WayTo,
}

impl Helper {
    /// As a pilot writes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
