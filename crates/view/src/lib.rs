//! What a room means to one viewer: places, standings, events, the status line, the news, the
//! verdict, the legend and the podium.
//!
//! A [`Viewer`] is shown each [`Scene`](escape_protocol::Scene) and answers with plain values that
//! name no key, glyph or colour. The terminal, the pages and the replay paint them and decide
//! nothing themselves. There is no I/O and no clock here.

mod comparison;
mod events;
mod legend;
pub mod lesson;
mod news;
mod results;
mod routes;
mod running_order;
mod standings;
mod status;
mod teams;
mod track;
mod viewer;
mod words;

pub use events::{Event, EventKind};
pub use legend::{LegendEntry, Symbol};
pub use news::{News, NewsKind, StartPrompt};
pub use results::{PodiumStep, ScoreLine, Scoreboard, label};
pub use standings::{Neighbours, Standing};
pub use status::{Fact, FactKind};
pub use teams::{TeamScore, team_name};
pub use track::{Checkpoint, KeySpot};
pub use viewer::Viewer;
pub use words::{Tone, ordinal};
