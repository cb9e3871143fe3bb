//! A folder of marks: `grades.csv`, a page of feedback for each row, and the record that lets a
//! later run update them. With a roster the store owns the marks, and the folder shows them.

mod catching_up;
mod entering;
mod export;
mod feedback;
mod following;
mod giving;
mod record;
mod row;
mod sheet;
mod stored;
mod typed;
mod withdrawn;

pub use self::entering::Changes;
pub use self::feedback::Scale;
pub(crate) use self::following::{
    drop_erased_rows, outside_assignments, remake_lost_records, show_restored_marks,
    show_stored_marks,
};
pub use self::record::Markbook;
pub use self::row::Row;
pub(crate) use self::row::parse_override;
