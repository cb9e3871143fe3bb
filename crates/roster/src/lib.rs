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

mod columns;
mod error;
mod field;
mod list;
mod matching;
mod person;
mod plain;
mod read;
mod screen_names;
mod table;

pub use columns::ChosenColumns;
pub use error::{ListError, MAX_BYTES, MAX_PEOPLE};
pub use field::Field;
pub use list::ClassList;
pub use matching::{Namesakes, match_up};
pub use person::Person;
pub use screen_names::screen_names;
