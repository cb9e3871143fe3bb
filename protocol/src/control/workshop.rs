//! The workshop, as the teacher is told of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::{Name, WorkKind};

/// Whether the workshop is open, and what has been handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkshopReport {
    /// Whether students can come in.
    pub open: bool,
    /// The folder of each student's latest pilot, for a tournament or `escape grade`; `None`
    /// until one has been handed in during this class. A roster's has those of earlier lessons too.
    pub pilots: Option<PathBuf>,
    /// Each student's latest board and pilot of this class, newest first.
    pub hand_ins: Vec<HandInReport>,
}

/// One student's latest board or pilot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandInReport {
    /// Who handed it in.
    pub name: Name,
    pub kind: WorkKind,
    /// Where it lies on the server's machine.
    pub path: PathBuf,
    /// From 1.
    pub version: u32,
}
