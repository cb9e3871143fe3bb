//! The rules as pictures: state + commands → state.
//!
//! `P` is a racing player and `^ > v <` are stars, facing that way. A player is drawn `S` while
//! shielded, `c` when caught, `F` when finished and `o` when out. One key (`$`) opens the X.

mod classic;
mod modes;
mod rally;
mod standings;

use std::sync::Arc;

use crate::*;

const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

pub(crate) fn scene(picture: &[&str], rules: Rules, seed: u64) -> Match {
    let cells = || {
        let rows = (0..).zip(picture);
        rows.flat_map(|(r, line)| (0..).zip(line.chars()).map(move |(c, x)| (Pos::new(r, c), x)))
    };
    let floor = |line: &&str| line.replace(|c| !"#XYZ$".contains(c), " ");
    let lines: Vec<_> = picture.iter().map(floor).collect();
    let board = Board::with_features(&lines, "", lines.concat().contains('$').into()).unwrap();
    let plan = Plan::new(Arc::new(board), Rules { stars: 0, killers: 0, ..rules }, seed);
    let players: Vec<_> = cells().filter(|&(_, cell)| cell == 'P').collect();
    let mut game = Match::new(plan.unwrap(), players.iter().map(|_| Entrant::named("p")));
    for (player, (at, _)) in game.players.iter_mut().zip(players) {
        player.figure.at = at;
        player.status = Status::Racing;
    }
    for (at, cell) in cells() {
        if let Some(dir) = ARROWS.iter().position(|&arrow| arrow == cell) {
            let figure = Figure::standing(at, Dir::ALL[dir]);
            game.spawn(HunterKind::Star, at);
            game.hunters.last_mut().unwrap().figure = figure;
        }
    }
    game.dice = Dice::new(seed);
    game
}

/// With this seed no star turns in the first dozen rolls.
pub(crate) const STRAIGHT_ON: u64 = 3;

#[test]
fn the_pictures_seed_keeps_stars_straight() {
    let straight = |&seed: &u64| {
        let mut dice = Dice::new(seed);
        (0..12).all(|_| !dice.one_in(10))
    };
    assert_eq!((0..).find(straight), Some(STRAIGHT_ON));
}

/// Who has won, and whether several players or teams have.
fn winners(game: &Match) -> (Vec<PlayerId>, bool) {
    let placings = game.placings();
    (game.ids().filter(|id| placings[id.index()].won).collect(), game.is_draw())
}

/// For a picture in which standing still should not put anyone last.
fn all_have_played(game: &mut Match) {
    for player in &mut game.players {
        player.has_acted = true;
    }
}

fn race(picture: &[&str]) -> Match {
    scene(picture, Rules::default(), STRAIGHT_ON)
}

fn draw(game: &Match) -> Vec<String> {
    let mut grid: Vec<Vec<char>> = game.board.lines().iter().map(|l| l.chars().collect()).collect();
    let mut put = |at: Pos, glyph| grid[at.row as usize][at.col as usize] = glyph;
    for h in &game.hunters {
        put(h.figure.at, ARROWS[h.figure.dir as usize]);
    }
    for p in &game.players {
        put(p.figure.at, ['?', 'S', 'P', 'c', 'F', 'o'][p.status as usize]);
    }
    grid.iter().map(String::from_iter).collect()
}

pub(crate) fn play(game: &mut Match, commands: &[Command]) -> Vec<String> {
    let orders: Vec<_> = game.ids().zip(commands).map(|(id, &c)| Order::Command(id, c)).collect();
    game.step(&orders);
    draw(game)
}

pub(crate) fn wait(game: &mut Match, rounds: u32) -> Vec<String> {
    for _ in 0..rounds {
        game.step(&[]);
    }
    draw(game)
}
