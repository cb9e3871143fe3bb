//! Rhai's errors in a beginner's words, at the place that caused them.

mod habits;
mod layout;
mod parsing;
mod running;
mod source;
mod stop;
mod warnings;

pub(super) use self::parsing::of_parsing;
pub(super) use self::running::{of_last_value, of_running};
pub(super) use self::stop::{Stop, out_of_memory, out_of_time};
pub(super) use self::warnings::warnings;
