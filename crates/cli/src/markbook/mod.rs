//! A folder of marks: `grades.csv`, a page of feedback for each row, and the record that lets a
//! later run update them. With a roster the store owns the marks, and the folder shows them.

mod feedback;
mod record;
mod row;
mod sheet;
mod stored;
mod typed;

pub(crate) use self::feedback::Scale;
pub(crate) use self::record::{Markbook, Match};
pub(crate) use self::row::Row;
pub(crate) use self::stored::take_in_typed_marks;
