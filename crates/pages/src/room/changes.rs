//! The shapes in which a page is told of a room.

use serde::Serialize;

use super::figures::{Look, Moves};

/// A row and a column.
pub type Cell = [i16; 2];

/// The parts of a room that have changed. A page's first message has them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Changes {
    /// Every figure takes its step, but for these changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub looks: Option<Vec<Look>>,
    /// This and the next three are for a page that steers. Moves without a round are the next
    /// one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    /// Whether rounds come by the clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticking: Option<bool>,
    /// The viewer's latest step, numbered as in a move. A move does not say it after a portal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ack: Option<Ack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<MatchInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legend: Option<Vec<LegendLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<Option<u8>>,
    /// Why the room's clocks are stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notice: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<Card>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub away: Option<Vec<u32>>,
    /// Null for a watcher.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub me: Option<Option<Me>>,
    /// Whether the X is open. Null in a mode where it does nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Option<Look>>,
    /// Whom the camera follows, while the viewer has no figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub focus: Option<Option<u32>>,
    /// While the viewer may try the keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yard: Option<Option<Yard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks: Option<Vec<Mark>>,
    /// Which of the marks the viewer has passed, or no longer needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<Vec<usize>>,
    /// In fog, the cells in sight: runs eastward, each a row, a column and a length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sight: Option<Option<Vec<[i16; 3]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Action>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facts: Option<Vec<Words>>,
    /// Who is just ahead, and just behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rivals: Option<Vec<String>>,
    /// This and the next two are for the projector alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headline: Option<Option<Words>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Option<RaceMap>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strip: Option<Vec<StripLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teams: Option<Vec<Team>>,
    /// What bots said with their moves, in a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<Words>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Option<String>>,
    /// Where the viewer is in the standings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<Option<String>>,
    /// This and the next are of the last race, even while another is under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Option<Review>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Option<Table>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standings: Option<Option<Table>>,
    /// Of a cup or tournament that has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub podium: Option<Vec<Step>>,
}

/// The serial of a turn that has been played, and the milliseconds that it had to spare.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ack(pub u8, pub Option<i64>);

/// Some text, and how it should feel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Words(pub String, pub Tone);

/// Each is a class in theme.css.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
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
pub struct Event {
    pub kind: EventKind,
    pub words: Words,
}

/// Each has a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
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
pub struct Board {
    /// `#` is a wall, and any other character but a space is written on the floor.
    pub lines: Vec<String>,
    pub cols: usize,
    pub start: Cell,
    pub goal: Cell,
    pub portals: Vec<[Cell; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchInfo {
    pub room: String,
    pub title: String,
    pub mode: String,
    pub aim: String,
    pub lesson: String,
    pub bulletin: Vec<String>,
    pub tick_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LegendLine {
    pub look: Look,
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Lobby,
    Countdown,
    Race,
    Results,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Yard {
    pub board: Board,
    pub tick_ms: u32,
    /// Before the X has been reached, and after.
    pub words: [&'static str; 2],
}

/// What seldom changes about a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    pub id: u32,
    pub name: String,
    pub initial: String,
    /// Picks one of the theme's colours, where there are no teams.
    pub badge: u8,
    pub team_colour: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Me {
    pub id: u32,
    pub name: String,
    pub team: Option<String>,
    /// Whether the pad does anything.
    pub steers: bool,
    pub may_ready: bool,
}

/// Something that lies on the floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    pub look: Look,
    pub cells: Vec<Cell>,
    pub label: String,
}

/// A button beside the pad.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Action {
    /// What to send.
    pub word: &'static str,
    pub label: &'static str,
    pub key: &'static str,
    pub ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StripLine {
    pub id: u32,
    pub place: Option<u16>,
    /// From 0 to 100.
    pub progress: u8,
    pub note: Words,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Team {
    pub name: String,
    pub colour: Option<String>,
    pub score: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    pub title: String,
    /// Goes beneath, such as how ties are broken.
    pub note: String,
    /// A heading for each of a row's cells.
    pub columns: Vec<&'static str>,
    pub rows: Vec<ResultLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultLine {
    pub id: u32,
    pub place: Option<u16>,
    pub name: String,
    pub cells: Vec<String>,
    pub team_colour: Option<String>,
    /// Whether they would go on to a final, as it stands.
    pub is_finalist: bool,
}

/// Everyone who shares a place on a podium.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub place: u16,
    pub names: Vec<String>,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub heading: String,
    pub verdict: String,
    /// Where the viewer came, why, and what to try.
    pub own: Vec<Words>,
    pub teams: Vec<TeamResult>,
    pub awards: Vec<Award>,
    pub award_rule: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TeamResult {
    pub words: String,
    pub colour: Option<String>,
    pub members: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Award {
    pub title: &'static str,
    pub name: String,
    pub reason: String,
    pub is_yours: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RaceMap {
    pub route: Vec<Cell>,
    pub route_label: String,
    /// Each cell, with how many were caught on it.
    pub catches: Vec<(Cell, u16)>,
}
