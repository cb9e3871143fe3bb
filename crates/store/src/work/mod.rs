//! Students' drafts and hand-ins, which hang on the student and outlast a lesson.

mod drafts;
mod folder;
mod hand_ins;
mod layout;
mod old_folders;
mod pilots;

pub use drafts::{DraftEntry, DraftSource, DraftVisit, sole_names};
pub use folder::{HAND_INS, WorkFolder};
pub use hand_ins::{Author, HandIn, HandInRefusal};
pub use pilots::{HandedPilot, note_refusal};
