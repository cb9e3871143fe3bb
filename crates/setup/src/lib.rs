//! From match options to a course: finds and reads the boards and scripts that they name.
//!
//! [`OPTIONS`] describes every option once. Flags, the control plane's `match` fields, script
//! lines, menus and help are all made from it, so an option means the same everywhere. The
//! server, headless matches and solo play all set up through here, and the rules never touch a
//! file.

mod built_in;
mod catalogue;
mod change;
mod files;
mod flags;
mod load;
mod report;
mod table;

pub use built_in::built_in_boards;
pub use catalogue::{Choice, Picture, catalogue};
pub use files::{Script, ScriptLevel, load_board, load_script, read_file};
pub use load::{Setup, random_seed};
pub use report::{Note, SetupError};
pub use table::{DEFAULT, MatchOption, MatchOptions, OPTIONS, OptionError, ValueKind};
