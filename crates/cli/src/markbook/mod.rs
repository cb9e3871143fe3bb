//! A folder of marks: `grades.csv`, a page of feedback for each row, and the record that lets a
//! later run update them. With a roster the store owns the marks, and the folder shows them.

mod catching_up;
mod entering;
mod export;
mod feedback;
mod record;
mod row;
mod sheet;
mod stored;
mod typed;

pub(crate) use self::catching_up::{show_stored_marks, take_in_typed_marks};
pub(crate) use self::entering::Changes;
pub(crate) use self::feedback::Scale;
pub(crate) use self::record::{Markbook, Match};
pub(crate) use self::row::Row;
