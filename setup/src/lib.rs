//! From match flags to a course: finds and reads the boards and scripts that they name.
//!
//! The server, headless matches and solo play all set up through here, which is why the flags
//! mean the same everywhere and the rules never touch a file.

mod files;
mod flags;
mod report;

pub use files::{Script, ScriptLevel, load_board, load_script, read_file};
pub use flags::{MatchFlags, Setup, random_seed};
pub use report::{Note, SetupError};
