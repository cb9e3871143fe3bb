//! What the rules cost, counted by callgrind inside `Match::step` alone.

use std::process::Command as Program;
use std::sync::Arc;

use anyhow::Context;
use escape_game::{
    Board, Command, Dice, Dir, Entrant, GameMode, Match, Order, Plan, PlayerId, Rules,
};

const ROUNDS: u32 = 1000;
const PLAYERS: u32 = 30;

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| Room | Instructions a round | Per figure |\n|---|---|---|");
    for (label, hunters, cells, mode) in [
        ("Reference", 1, 1, GameMode::Endless),
        ("10 × the hunters", 10, 1, GameMode::Endless),
        ("10 × the cells", 1, 10, GameMode::Endless),
        ("As a rally, with decoys", 1, 1, GameMode::Rally),
    ] {
        let output = Program::new("valgrind")
            .args([
                "--tool=callgrind",
                "--callgrind-out-file=/dev/null",
                "--toggle-collect=*Match::step",
            ])
            .arg(std::env::current_exe()?)
            .args(["rounds", &hunters.to_string(), &cells.to_string(), mode.name()])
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
pub(crate) fn play(hunters: u32, cells: u32, mode: GameMode) -> anyhow::Result<()> {
    let mut lines = Board::reference().lines().to_vec();
    lines.splice(39..39, vec![lines[38].clone(); 40 * (cells as usize - 1)]);
    let mut rules = Rules::of(mode);
    rules.stars *= hunters;
    rules.killers *= hunters;
    rules.max_rounds = Some(ROUNDS);
    rules.decoys = mode == GameMode::Rally;
    let plan = Plan::new(Arc::new(Board::from_lines(&lines)?), rules, 1)?;
    let mut game = Match::new(plan, vec![Entrant::default(); PLAYERS as usize]);
    let mut dice = Dice::new(1);
    for _ in 0..ROUNDS {
        let turn =
            |id| dice.one_in(5).then(|| Order::Command(id, Command::Go(dice.pick(&Dir::ALL))));
        let mut orders: Vec<_> = game.ids().filter_map(turn).collect();
        // Each player drops their decoy at a time of their own.
        let drops = |id: &PlayerId| game.has_decoy(*id) && game.round().0 >= u32::from(id.0) * 30;
        orders.extend(game.ids().filter(drops).map(|id| Order::Command(id, Command::Fire)));
        game.step(&orders);
    }
    Ok(())
}
