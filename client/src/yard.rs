//! A figure of the player's own in the yard, where they try the keys while they wait.

use escape_protocol::{Board, Dir, Figure, ROUND_LENGTH};
use tokio::time::{Instant, sleep_until};

use crate::Action;
use crate::settings::SteeringStyle;

pub(crate) struct Yard {
    pub(crate) board: Board,
    pub(crate) figure: Figure,
    pub(crate) has_finished: bool,
    /// `None` while the figure stands still.
    next_step: Option<Instant>,
}

impl Yard {
    pub(crate) fn new() -> Self {
        let board = escape_view::yard();
        Self {
            figure: Figure::standing(board.start, Dir::N),
            board,
            has_finished: false,
            next_step: None,
        }
    }

    pub(crate) fn steer(&mut self, action: Action, style: SteeringStyle) {
        match action.direction(style, self.figure.dir) {
            Some(dir) => {
                self.figure.dir = dir;
                self.next_step.get_or_insert_with(Instant::now);
            }
            None if action == Action::Stop => self.next_step = None,
            None => {}
        }
    }

    /// Resolves when the figure has moved. Safe to cancel.
    pub(crate) async fn step(&mut self) {
        let Some(due) = self.next_step else { return std::future::pending().await };
        sleep_until(due).await;
        self.next_step = Some(Instant::now() + ROUND_LENGTH);
        self.figure.step(|at, dir| self.board.is_open(at, dir));
        if self.figure.at.reaches(self.board.goal) {
            *self = Self { has_finished: true, ..Self::new() };
        }
    }
}
