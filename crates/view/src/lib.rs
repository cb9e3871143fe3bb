//! What a room means to one viewer: places, standings, events, the status line, the news, the
//! verdict, the legend and the podium.
//!
//! A [`Viewer`] is shown each [`Scene`](escape_protocol::Scene) and answers with plain values that
//! name no key, glyph or colour. The terminal, the pages and the replay paint them and decide
//! nothing themselves. There is no I/O and no clock here.

mod comments;
mod comparison;
mod events;
mod headline;
mod legend;
pub mod lesson;
mod news;
mod results;
mod review;
mod routes;
mod running_order;
mod scoreboard;
mod standings;
mod status;
mod teams;
mod track;
mod viewer;
mod words;
mod yard;

pub use comparison::places_are_due;
pub use events::{Event, EventKind};
pub use legend::{LegendEntry, Symbol};
pub use news::{News, NewsKind, StartPrompt};
pub use review::{Award, RaceMap, Review, TeamResult};
pub use scoreboard::{PodiumStep, ScoreLine, Scoreboard, label};
pub use standings::{Neighbours, Standing};
pub use status::{Fact, FactKind};
pub use teams::{TeamScore, team_name};
pub use track::{Checkpoint, KeySpot};
pub use viewer::Viewer;
pub use words::{Tone, ordinal};
pub use yard::{YARD_WORDS, yard};
