//! The list of operations, what each asks first, and what each does.

mod carrying_out;
mod list;
mod questions;

pub use self::list::{Done, Operation};
