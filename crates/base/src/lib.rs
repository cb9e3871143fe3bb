//! What the rules and the wire both speak of: cells, figures, commands, names and safe text.
//!
//! Traces and bots have these types as JSON, so their serde names are public. The wire has them as
//! bincode, which cannot read an untagged enum.

mod command;
mod counted;
mod figure;
mod geometry;
mod name;
mod text;
mod thing;

pub use command::Command;
pub use counted::counted;
pub use figure::{Figure, HunterKind, Status};
pub use geometry::{Dir, MAX_SIDE, Pos};
pub use name::{Name, NameError};
pub use text::{Text, is_invisible, printable, without_joiners};
pub use thing::{Catcher, Decoy, Thing, ThingKind};
