//! The lines of a trace, which are also the control plane's events.

use std::sync::Arc;

use escape_game::{
    Board, Entrant, Event, Fault, Match, Order, Plan, PlanError, Recording, Round, Rules,
};
use serde::{Deserialize, Serialize};

use super::{Frame, Results, format};

/// One line of a trace, or one event of a live match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum TraceLine {
    /// What is played, and by whom.
    Start(Opening),
    /// Where everyone is after a round.
    Round(Frame),
    /// The results.
    End(Results),
    /// Something that happened in the round before it.
    #[serde(untagged)]
    Event(EventLine),
}

impl TraceLine {
    /// The start, and round 0.
    pub fn opening(game: &Match) -> Vec<Self> {
        let start = Self::Start(Opening::of(game));
        std::iter::once(start).chain(Self::after_round(game, &[])).collect()
    }

    /// The round that `orders` led to, its events, and the end if it was the last.
    pub fn after_round(game: &Match, orders: &[Order]) -> Vec<Self> {
        let frame = Frame { commands: orders.to_vec(), ..Frame::of(game) };
        let events = game.events().iter().map(|&event| {
            let board = (event == Event::Renew).then(|| game.board().lines().to_vec());
            Self::Event(EventLine { event, round: game.round(), board })
        });
        let end = game.is_over().then(|| Self::End(Results::of(game)));
        std::iter::once(Self::Round(frame)).chain(events).chain(end).collect()
    }

    /// As a file of this format holds it.
    pub(super) fn in_format(mut self, number: u32) -> Self {
        match &mut self {
            Self::Start(opening) => opening.format = number,
            Self::End(results) if number == format::FIRST => {
                for player in &mut results.players {
                    player.place_points = None;
                }
            }
            Self::End(_) | Self::Round(_) | Self::Event(_) => {}
        }
        self
    }
}

/// All that decides a match, but for its commands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// The oldest format that can hold this game.
    pub format: u32,
    /// The seed of the match's dice.
    pub seed: u64,
    /// The rows of the board.
    pub board: Vec<String>,
    /// The digits that mark portals.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub portals: String,
    /// How many of the keys, drawn `$`, open the X.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys_needed: Option<u8>,
    /// What the match is set to.
    #[serde(rename = "settings")]
    pub rules: Rules,
    /// Who starts, in the order of their ids.
    pub players: Vec<Entrant>,
}

/// Why an [`Opening`] starts no match.
#[derive(Debug, thiserror::Error)]
pub(super) enum OpeningError {
    #[error("in the board, {0}")]
    Board(#[from] Fault),
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error("a game with this board and these settings has format {0}")]
    Format(u32),
}

impl Opening {
    pub(super) fn of(game: &Match) -> Self {
        let board = game.board();
        Self {
            format: format::of_plan(game.plan()),
            seed: game.plan().seed(),
            board: board.lines().to_vec(),
            portals: board.portal_marks(),
            keys_needed: Some(board.keys_needed()).filter(|&needed| needed > 0),
            rules: game.rules().clone(),
            players: game.players().iter().map(|player| player.entrant.clone()).collect(),
        }
    }

    pub(super) fn recording(&self) -> Result<Recording, OpeningError> {
        let board =
            Board::with_features(&self.board, &self.portals, self.keys_needed.unwrap_or(0))?;
        let plan = Plan::new(Arc::new(board), self.rules.clone(), self.seed)?;
        if ![format::of_plan(&plan), format::NEWEST].contains(&self.format) {
            return Err(OpeningError::Format(format::of_plan(&plan)));
        }
        let ranking = format::ranking_in(self.format);
        Ok(Recording { ranking, ..Recording::new(plan, self.players.clone()) })
    }
}

/// An event, with the round that it happened in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventLine {
    #[serde(flatten)]
    pub event: Event,
    pub round: Round,
    /// With `renew`, the new board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
}
