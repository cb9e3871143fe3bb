//! A class's bots, from the download of a learning platform to a mark for each.
//!
//! [`read_download`] sorts a folder or zip into [`Entry`]s, and [`match_roster`] says whose each
//! is. [`Entry::prepare`] builds one into a contender, in a sandbox if it is a program. A
//! [`Marker`] plays it and gives its mark, and [`enter`] makes a field for a live tournament.

mod author;
mod build;
mod download;
mod entrants;
mod entry;
mod likeness;
mod marking;
mod marks;
mod roster;
mod sandbox;
mod source;

pub use author::Author;
pub use build::{Prepared, Unfit};
pub use download::DownloadError;
pub use entrants::{Entrant, Entrants, Refusal, enter};
pub use entry::{Download, Entry, read_download};
pub use likeness::{Likeness, likenesses};
pub use marking::{ESTIMATE_RACES_PER_LEVEL, MARKING_SCRIPT, Marker, RACES_PER_LEVEL};
pub use marks::{LevelMark, Marked, Race, Status};
pub use roster::{Owner, match_roster};
pub use sandbox::{Sandbox, Trust};
