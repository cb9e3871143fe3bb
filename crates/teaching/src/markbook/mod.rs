//! A folder of marks: `grades.csv`, a page of feedback for each row, and the record that lets a
//! later run update them. With a roster the store owns the marks, and the folder shows them.

mod catching_up;
mod entering;
mod export;
mod feedback;
mod giving;
mod record;
mod row;
mod sheet;
mod stored;
mod typed;
mod withdrawn;

pub(crate) use self::catching_up::{drop_erased_rows, show_restored_marks, show_stored_marks};
pub use self::entering::Changes;
pub use self::feedback::Scale;
pub use self::record::Markbook;
pub use self::row::Row;
pub(crate) use self::row::parse_override;
