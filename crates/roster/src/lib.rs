//! Class lists: reading them as schools export them, telling who is who from one list to the
//! next, and making the short names that screens show. The store keeps them.
//!
//! ```
//! use escape_roster::{ChosenColumns, ClassList};
//!
//! let list = ClassList::read(b"Name;Id\nQuill, Ada;0042\n", &ChosenColumns::default()).unwrap();
//! assert_eq!(list.people[0].name(), "Ada Quill");
//! assert_eq!(list.people[0].id(), "0042");
//! ```

mod addresses;
mod cell;
mod columns;
mod delimited;
mod doubts;
mod error;
mod field;
mod foreign;
mod headings;
mod headless;
mod limits;
mod lines;
mod list;
mod matching;
mod order;
mod person;
mod read;
mod roles;
mod row;
mod screen_names;
mod sheet;
mod table;
mod titles;
mod words;
mod workbook;

pub use columns::ChosenColumns;
pub use error::ListError;
pub use field::Field;
pub use foreign::Foreign;
pub use limits::{MAX_BYTES, MAX_PEOPLE};
pub use list::ClassList;
pub use matching::{Known, Match, Namesakes, match_up};
pub use person::Person;
pub use screen_names::screen_names;
