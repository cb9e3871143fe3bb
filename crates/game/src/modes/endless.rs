//! Endless: join at any time, nothing ends, and a generated board renews itself.

use std::sync::Arc;

use super::{ModeRules, timed};
use crate::track::Track;
use crate::{Event, Match};

const ROUNDS_PER_BOARD: u32 = 800;

pub(super) const RULES: ModeRules = ModeRules {
    aim: "Reach the X, again and again",
    open_door: true,
    lives: |_| None,
    limit: |_, _| None,
    afterwards: &[renew_board],
    is_decided: |_| false,
    ..timed::RULES
};

fn renew_board(game: &mut Match) {
    let Some(layout) = game.rules().generated else { return };
    if !game.round.0.is_multiple_of(ROUNDS_PER_BOARD) {
        return;
    }
    let board = layout.classroom_board(game.dice.seed());
    // The plan's check of the hunter limit holds only for as many spawn spots as it saw.
    if board.spawns().len() > game.board.spawns().len() {
        return;
    }
    game.track = Track::plain(&board);
    game.board = Arc::new(board);
    game.populate();
    for player in &mut game.players {
        if player.is_still_in() {
            player.put_on(game.board.start());
        }
        player.figure.at = game.board.start();
        player.begin_lap();
        player.lap_began = game.round;
        player.steps = 0;
        player.fewest_steps = 0;
    }
    game.events.push(Event::Renew);
}
