//! The teacher's operations, from `--control` and from the console alike.

mod console;
mod error;
mod lines;
mod matches;
mod operations;

pub(crate) use self::console::open_console;
pub(crate) use self::lines::serve_stdio;
pub(crate) use self::operations::Control;
