//! A class's bots, from the download of a learning platform to a mark for each.
//!
//! [`read_download`] sorts a folder or zip into [`Entry`]s, and [`match_roster`] says whose each
//! is. A [`Builder`] finds the bot in one and builds it, in a sandbox if it is a program. A
//! [`Marker`] holds the scale, and an [`Assessment`] is an entry's mark on it. [`enter`] makes a
//! field for a live tournament or a [`Contest`].

mod assessment;
mod author;
mod build;
mod builder;
mod contest;
mod download;
mod entrants;
mod entry;
mod environment_errors;
mod fingerprint;
mod java;
mod marking;
mod marks;
mod project;
mod recipe;
mod roster;
mod sandbox;
mod source;
mod terms;

pub use assessment::Assessment;
pub use author::Author;
pub use build::{BuildError, Prepared};
pub use builder::Builder;
pub use contest::{Contest, Rating};
pub use download::DownloadError;
pub use entrants::{Entrant, Entrants, Refusal, enter};
pub use entry::{Download, Entry, read_download, read_entry};
pub use marking::{MARKING_SCRIPT, Marker, RACES_PER_LEVEL};
pub use marks::{LevelMark, Marked, Race, Status};
pub use roster::{Owner, match_roster};
pub use sandbox::{Trust, host_sandbox};
pub use terms::Terms;
