//! Students' drafts, hand-ins and attempts at exercises, which outlast a lesson.

mod attempts;
mod drafts;
mod folder;
mod hand_ins;
mod layout;
mod old_folders;
mod pilots;

pub use attempts::{Attempt, passed_exercises};
pub(crate) use attempts::{erase_attempts, passed_on_roster};
pub use drafts::{DraftEntry, DraftKind, DraftSource, DraftVisit, sole_names};
pub use folder::{HAND_INS, WorkFolder};
pub use hand_ins::{Author, HandIn, HandInRefusal};
pub use pilots::{HandedPilot, note_refusal};
