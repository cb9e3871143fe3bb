//! Files for spreadsheets and learning platforms.

mod csv;
mod grades;
mod out_file;
mod platform;

pub use self::csv::{Separator, as_text};
pub use self::grades::Extra;
pub use self::out_file::{Kind, OutFile};
pub(crate) use self::platform::GradeColumn;
pub use self::platform::{GradeFile, Platform};
