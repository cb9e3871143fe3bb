//! The shapes in which a page is told of a room.

use serde::Serialize;

use super::figures::{Look, Move};

/// A row and a column.
pub(crate) type Cell = [i16; 2];

/// The parts of a room that have changed. A page's first message has them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Changes {
    /// Every figure takes its step, but for these changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<Vec<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) events: Option<Vec<Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stage: Option<MatchInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) legend: Option<Vec<LegendLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) phase: Option<Phase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) countdown: Option<Option<u8>>,
    /// Why the room's clocks are stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) notice: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) players: Option<Vec<Card>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ready: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) away: Option<Vec<u32>>,
    /// Null for a watcher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) me: Option<Option<Me>>,
    /// Whether the X is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) goal: Option<Look>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) marks: Option<Vec<Mark>>,
    /// Which of the marks the viewer has passed, or no longer needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spent: Option<Vec<usize>>,
    /// In fog, the cells in sight: runs eastward, each a row, a column and a length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sight: Option<Option<Vec<[i16; 3]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actions: Option<Vec<Action>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) status: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) facts: Option<Vec<Words>>,
    /// Who is just ahead, and just behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rivals: Option<Vec<String>>,
    /// For the projector alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) strip: Option<Vec<Runner>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) teams: Option<Vec<Team>>,
    /// What bots said with their moves, in a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) notes: Option<Vec<Words>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<Option<String>>,
    /// How the viewer has done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) summary: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) results: Option<Option<Table>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) standings: Option<Option<Table>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) race_podium: Option<Vec<Step>>,
    /// Of a cup or tournament that has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) podium: Option<Vec<Step>>,
}

/// Some text, and how it should feel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Words(pub(crate) String, pub(crate) Tone);

/// Each is a class in theme.css.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    Plain,
    Quiet,
    Notable,
    Good,
    Bad,
}

impl From<escape_view::Tone> for Tone {
    fn from(tone: escape_view::Tone) -> Self {
        match tone {
            escape_view::Tone::Plain => Self::Plain,
            escape_view::Tone::Quiet => Self::Quiet,
            escape_view::Tone::Notable => Self::Notable,
            escape_view::Tone::Good => Self::Good,
            escape_view::Tone::Bad => Self::Bad,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Event {
    pub(crate) kind: EventKind,
    pub(crate) words: Words,
}

/// Each has a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum EventKind {
    Caught,
    Out,
    Finish,
    Lap,
    Key,
    Decoy,
    Lead,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Board {
    /// `#` is a wall, and any other character but a space is written on the floor.
    pub(crate) lines: Vec<String>,
    pub(crate) cols: usize,
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MatchInfo {
    pub(crate) room: String,
    pub(crate) title: String,
    pub(crate) mode: String,
    pub(crate) aim: String,
    pub(crate) lesson: String,
    pub(crate) bulletin: Vec<String>,
    pub(crate) tick_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LegendLine {
    pub(crate) look: Look,
    pub(crate) words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Lobby,
    Countdown,
    Race,
    Results,
}

/// What seldom changes about a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Card {
    pub(crate) id: u32,
    pub(crate) name: String,
    pub(crate) initial: String,
    /// Picks one of the theme's colours, where there are no teams.
    pub(crate) badge: u8,
    pub(crate) team_colour: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Me {
    pub(crate) id: u32,
    pub(crate) name: String,
    pub(crate) team: Option<String>,
    /// Whether the pad does anything.
    pub(crate) steers: bool,
    pub(crate) may_ready: bool,
}

/// Something that lies on the floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mark {
    pub(crate) look: Look,
    pub(crate) cells: Vec<Cell>,
    pub(crate) label: String,
}

/// A button beside the pad.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Action {
    /// What to send.
    pub(crate) word: &'static str,
    pub(crate) label: &'static str,
    pub(crate) key: &'static str,
    pub(crate) ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Runner {
    pub(crate) id: u32,
    pub(crate) place: Option<u16>,
    /// From 0 to 100.
    pub(crate) progress: u8,
    pub(crate) note: Words,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Team {
    pub(crate) name: String,
    pub(crate) colour: Option<String>,
    pub(crate) score: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Table {
    pub(crate) title: String,
    /// Goes beneath, such as how ties are broken.
    pub(crate) note: String,
    /// A heading for each of a row's cells.
    pub(crate) columns: Vec<&'static str>,
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Row {
    pub(crate) id: u32,
    pub(crate) place: Option<u16>,
    pub(crate) name: String,
    pub(crate) cells: Vec<String>,
}

/// Everyone who shares a place on a podium.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Step {
    pub(crate) place: u16,
    pub(crate) names: Vec<String>,
    pub(crate) note: String,
}
