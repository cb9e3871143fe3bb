//! The first release's types for the lines of a trace, which could not grow. Each is made from the
//! type that has replaced it, less what it has no room for.

#![allow(deprecated)]

use std::ops::Not;

use escape_game::{Dir, Entrant, Match, Order, PlayerId, Pos, Round, Settings, State};
use serde::{Deserialize, Serialize};

use super::{
    EventLine, Frame, HunterView, Opening, PlayerResult, PlayerState, Results, ThingView, TraceLine,
};

/// A [`TraceLine`] of the first format.
#[deprecated = "use `TraceLine`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Line {
    /// See [`TraceLine::Start`].
    Start(Start),
    /// See [`TraceLine::Round`].
    Round(RoundLine),
    /// See [`TraceLine::End`].
    End(Ending),
    /// See [`TraceLine::Event`].
    #[serde(untagged)]
    Event(EventLine),
}

impl Line {
    /// See [`TraceLine::opening`].
    pub fn opening(game: &Match) -> Vec<Self> {
        TraceLine::opening(game).into_iter().map(line).collect()
    }

    /// See [`TraceLine::after_round`].
    pub fn after_round(game: &Match, orders: &[Order]) -> Vec<Self> {
        TraceLine::after_round(game, orders).into_iter().map(line).collect()
    }
}

fn line(line: TraceLine) -> Line {
    match line {
        TraceLine::Start(opening) => Line::Start(start(opening)),
        TraceLine::Round(mut frame) => {
            let commands = std::mem::take(&mut frame.commands);
            Line::Round(RoundLine { positions: positions(frame), commands })
        }
        TraceLine::End(results) => Line::End(ending(results)),
        TraceLine::Event(event) => Line::Event(event),
    }
}

/// An [`Opening`] of the first format.
#[deprecated = "use `Opening`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// See [`Opening::format`].
    pub format: u32,
    /// See [`Opening::seed`].
    pub seed: u64,
    /// See [`Opening::board`].
    pub board: Vec<String>,
    /// See [`Opening::portals`].
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub portals: String,
    /// See [`Opening::rules`].
    pub settings: Settings,
    /// See [`Opening::players`].
    pub players: Vec<Entrant>,
}

fn start(Opening { format, seed, board, portals, rules, players, .. }: Opening) -> Start {
    Start { format, seed, board, portals, settings: Settings::from(&rules), players }
}

/// A [`Frame`] of the first format.
#[deprecated = "use `Frame`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundLine {
    /// Where everyone is.
    #[serde(flatten)]
    pub positions: Positions,
    /// See [`Frame::commands`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Order>,
}

/// A [`Frame`] of the first format, without its commands.
#[deprecated = "use `Frame`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Positions {
    /// See [`Frame::round`].
    pub round: Round,
    /// See [`Frame::players`].
    pub players: Vec<PlayerView>,
    /// See [`Frame::stars`].
    pub stars: Vec<HunterView>,
    /// See [`Frame::killers`].
    pub killers: Vec<HunterView>,
    /// See [`Frame::things`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingView>,
}

impl Positions {
    /// See [`Frame::of`].
    pub fn of(game: &Match) -> Self {
        positions(Frame::of(game))
    }
}

fn positions(Frame { round, players, stars, killers, things, .. }: Frame) -> Positions {
    Positions { round, players: players.into_iter().map(player).collect(), stars, killers, things }
}

/// A [`PlayerState`] of the first format.
#[deprecated = "use `PlayerState`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerView {
    /// See [`PlayerState::id`].
    pub id: PlayerId,
    /// See [`PlayerState::at`].
    pub at: Pos,
    /// See [`PlayerState::dir`].
    pub dir: Dir,
    /// See [`PlayerState::state`].
    pub state: State,
    /// See [`PlayerState::team`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// See [`PlayerState::stunned`].
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stunned: bool,
    /// See [`PlayerState::health`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<u32>,
    /// See [`PlayerState::hidden`].
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hidden: bool,
}

fn player(player: PlayerState) -> PlayerView {
    let PlayerState { id, at, dir, state, team, stunned, health, hidden, .. } = player;
    PlayerView { id, at, dir, state, team, stunned, health, hidden }
}

/// The [`Results`] of the first format.
#[deprecated = "use `Results`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// See [`Results::rounds`].
    pub rounds: Round,
    /// See [`Results::players`].
    pub players: Vec<PlayerResult>,
    /// See [`Results::teams`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<i64>,
}

impl Ending {
    /// See [`Results::of`].
    pub fn of(game: &Match) -> Self {
        ending(Results::of(game))
    }
}

fn ending(Results { rounds, players, teams }: Results) -> Ending {
    Ending { rounds, players: players.into_iter().map(|player| player.result).collect(), teams }
}
