//! What the rules cost, counted by callgrind inside `Match::step` alone.

use std::process::Command as Program;
use std::sync::Arc;

use anyhow::Context;
use escape_game::{Board, Command, Dice, Dir, Entrant, Match, Mode, Order, Plan, Settings};

const ROUNDS: u32 = 1000;
const PLAYERS: u32 = 30;

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Room | Instructions a round | Per figure |\n|---|---|---|");
    for (label, hunters, cells) in
        [("reference", 1, 1), ("10 × the hunters", 10, 1), ("10 × the cells", 1, 10)]
    {
        let output = Program::new("valgrind")
            .args([
                "--tool=callgrind",
                "--callgrind-out-file=/dev/null",
                "--toggle-collect=*Match::step",
            ])
            .arg(std::env::current_exe()?)
            .args(["rounds", &hunters.to_string(), &cells.to_string()])
            .output()
            .context("this benchmark needs valgrind")?;
        let log = String::from_utf8_lossy(&output.stderr);
        let collected = log
            .lines()
            .find_map(|line| line.split_once("Collected :")?.1.trim().parse::<u64>().ok());
        let each = collected.filter(|&count| count > 0).context("callgrind counted nothing")?
            / u64::from(ROUNDS);
        println!("| {label} | {each} | {} |", each / u64::from(PLAYERS + 60 * hunters));
    }
    Ok(())
}

/// The reference room with catches on, which costs more than practice, and with its hunters and
/// its rows multiplied.
pub(crate) fn play(hunters: u32, cells: u32) -> anyhow::Result<()> {
    let mut lines = Board::reference().lines().to_vec();
    lines.splice(39..39, vec![lines[38].clone(); 40 * (cells as usize - 1)]);
    let settings = Settings {
        mode: Mode::Endless,
        stars: 5 * hunters,
        killers: hunters,
        ..Settings::default()
    };
    let plan = Plan::new(Arc::new(Board::from_lines(&lines)?), settings, 1)?;
    let (mut game, mut dice) =
        (Match::new(plan, vec![Entrant::default(); PLAYERS as usize]), Dice::new(1));
    for _ in 0..ROUNDS {
        let turn =
            |id| dice.one_in(5).then(|| Order::Command(id, Command::Go(dice.pick(&Dir::ALL))));
        let orders: Vec<_> = game.ids().filter_map(turn).collect();
        game.step(&orders);
    }
    Ok(())
}
