//! What it costs to work out what every player sees in the thickest fog.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use escape_game::{
    Board, Command, Dice, Dir, Entrant, GameMode, Layout, MAX_FOG, Match, Order, Plan, Rules,
};

use crate::boards;

const SIDE: usize = 128;
const PLAYERS: usize = 64;
const ROUNDS: u32 = 200;

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Board | µs a round |\n|---|---|");
    let arena = Layout::Arena.board(SIDE, SIDE, 0);
    let maze = Layout::Maze.board(SIDE, SIDE, 0);
    for (label, board) in [("Open", boards::open(SIDE)?), ("Arena", arena), ("Maze", maze)] {
        println!("| {label} | {} |", microseconds_a_round(board)?);
    }
    Ok(())
}

fn microseconds_a_round(board: Board) -> anyhow::Result<u128> {
    let mut rules = Rules::of(GameMode::Rally);
    rules.fog = Some(MAX_FOG);
    let plan = Plan::new(Arc::new(board), rules, 0)?;
    let mut game = Match::new(plan, vec![Entrant::default(); PLAYERS]);
    let mut dice = Dice::new(0);
    let began = Instant::now();
    for _ in 0..ROUNDS {
        let turn =
            |id| dice.one_in(5).then(|| Order::Command(id, Command::Go(dice.pick(&Dir::ALL))));
        game.step(&game.ids().filter_map(turn).collect::<Vec<_>>());
        for id in game.ids() {
            _ = black_box(game.sight(id).runs().count());
        }
    }
    Ok((began.elapsed() / ROUNDS).as_micros())
}
