//! What a bot is told: the JSON lines of `docs/bots.md`.

use std::sync::Arc;

use escape_game::{Board, Match, Pos};
use serde::Serialize;

use crate::trace::{Ending, Positions};

const FORMAT: u32 = 1;

/// What stays the same for as long as the board does.
#[derive(Clone)]
pub(crate) struct Briefing {
    pub(crate) you: usize,
    pub(crate) board: Arc<Board>,
    pub(crate) mode: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message<'a> {
    Start {
        format: u32,
        you: usize,
        board: &'a [String],
        goal: Pos,
        mode: &'a str,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        portals: &'a [[Pos; 2]],
    },
    Round(&'a Positions),
    End(&'a Ending),
}

impl Briefing {
    pub(crate) fn of(game: &Match, you: usize) -> Self {
        Self { you, board: game.board().clone(), mode: game.settings().mode.name().into() }
    }

    pub(crate) fn message(&self) -> Message<'_> {
        let Self { you, board, mode } = self;
        Message::Start {
            format: FORMAT,
            you: *you,
            board: board.lines(),
            goal: board.goal(),
            mode,
            portals: board.portals(),
        }
    }
}
