//! What names a class or a race before the database has given it a number.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassKey(pub i64);

/// It also names a race in the control plane's events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RaceKey(pub i64);
