//! The workshop page's connection.

mod answers;
mod drafts;
pub(super) mod fuzzing;
mod jobs;
pub(super) mod session;
mod try_out;
