//! Running laps of a square by what a screen shows, and what the server made of the keys.
//!
//! `.ci/web/turns.mjs` runs the same laps inside a page.

use std::fmt;
use std::time::Duration;

use anyhow::Context;
use escape_game::Dice;
use escape_protocol::{Dir, Pos, ROUND_LENGTH};
use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout, timeout_at};

pub(super) const BOARD_FLAGS: &str = "--board board.txt --mode endless --practice";
const ROWS: usize = 20;
const COLS: usize = 60;
/// The square's top left corner, where laps start, and its bottom right one.
pub(super) const SQUARE: [Pos; 2] = [Pos::new(6, 25), Pos::new(13, 32)];
const PATIENCE: Duration = Duration::from_secs(30);
/// For the last key to be played.
const LAST_WAIT: Duration = Duration::from_secs(2);

/// An empty hall, with the X far from the square.
pub(super) fn board() -> String {
    let cell = |at: Pos| match at {
        _ if at.row % (ROWS as i16 - 1) == 0 || at.col % (COLS as i16 - 1) == 0 => '#',
        _ if at == SQUARE[0] => 'Y',
        Pos { row: 1, col: 1 } => 'X',
        _ => ' ',
    };
    let line = |row| (0..COLS as i16).map(move |col| cell(Pos::new(row, col))).chain(['\n']);
    format!("{ROWS} x {COLS} 0\n{}", (0..ROWS as i16).flat_map(line).collect::<String>())
}

/// One key.
#[derive(Deserialize)]
pub(super) struct Attempt {
    dir: Dir,
    /// Where the figure was drawn, which is where it should turn.
    corner: Pos,
    /// False if the moment that was chosen fell just after the figure had been drawn further on.
    counts: bool,
}

/// The cell that `P` is drawn on.
fn figure(screen: &vt100::Screen) -> Option<Pos> {
    let rows: Vec<_> = screen.rows(0, screen.size().1.get()).collect();
    let wall = "#".repeat(COLS);
    let (top, left) = rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find(&wall)?)))?;
    let mut inside = rows.iter().skip(top).enumerate().take(ROWS - 1);
    let (row, x) = inside.find_map(|(row, text)| Some((row, text.find('P')?)))?;
    Some(Pos::new(row as i16, x as i16 - left as i16))
}

/// Where `at` is level with the end of the side that leads `dir`, if it has come that far.
fn corner(at: Pos, dir: Dir) -> Option<Pos> {
    let [first, last] = SQUARE;
    match dir {
        Dir::E => (at.col >= last.col).then_some(Pos { col: last.col, ..at }),
        Dir::S => (at.row >= last.row).then_some(Pos { row: last.row, ..at }),
        Dir::W => (at.col <= first.col).then_some(Pos { col: first.col, ..at }),
        Dir::N => (at.row <= first.row).then_some(Pos { row: first.row, ..at }),
    }
}

/// A terminal's screen, made from what is written to it.
pub(super) struct Screen {
    output: mpsc::Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Screen {
    pub(super) fn new(output: mpsc::Receiver<Vec<u8>>) -> Self {
        Self { output, parser: vt100::Parser::default() }
    }

    pub(super) fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Safe to cancel.
    async fn until<T>(&mut self, found: impl Fn(Pos) -> Option<T>) -> anyhow::Result<T> {
        loop {
            if let Some(found) = figure(self.parser.screen()).and_then(&found) {
                return Ok(found);
            }
            let bytes = timeout(PATIENCE, self.output.recv()).await.ok().flatten();
            let stuck = || format!("the screen stopped at:\n{}", self.text());
            let bytes = bytes.with_context(stuck)?;
            self.parser.process(&bytes);
        }
    }
}

/// Presses a key at a random moment while the figure is drawn on each corner. A corner that it
/// jumps over, or only flashes past, counts against the screen.
pub(super) async fn run(
    screen: &mut Screen,
    mut press: impl FnMut(Dir) -> anyhow::Result<()>,
    turns: u32,
    seed: u64,
) -> anyhow::Result<Vec<Attempt>> {
    let mut dice = Dice::new(seed);
    let mut dir = Dir::E;
    let mut attempts = vec![Attempt { dir, corner: screen.until(Some).await?, counts: false }];
    press(dir)?;
    while attempts.iter().filter(|attempt| attempt.counts).count() < turns as usize {
        let corner = screen.until(|at| corner(at, dir)).await?;
        let came = Instant::now();
        let moment = came + ROUND_LENGTH * dice.below(1000) / 1000;
        let has_left = screen.until(|at| (at != corner).then_some(()));
        let is_there = timeout_at(moment, has_left).await.is_err();
        let counts = is_there || came.elapsed() < ROUND_LENGTH / 2;
        dir = dir.right();
        press(dir)?;
        attempts.push(Attempt { dir, corner, counts });
    }
    sleep(LAST_WAIT).await;
    Ok(attempts)
}

/// How many turns were made on their corner.
pub(super) struct Score {
    pub(super) right: usize,
    pub(super) turns: usize,
}

impl Score {
    /// `events` are the server's lines of JSON.
    pub(super) fn of<'a>(attempts: &[Attempt], events: impl Iterator<Item = &'a str>) -> Self {
        let events = events.filter_map(|line| line.parse::<serde_json::Value>().ok());
        let rounds: Vec<_> = events.filter(|event| event["event"] == "round").collect();
        let turn = |pair: &[serde_json::Value]| {
            let dir = Dir::deserialize(&pair[1]["commands"][0][1]).ok()?;
            Some((dir, Pos::deserialize(&pair[0]["players"][0]["at"]).ok()?))
        };
        let mut played = rounds.windows(2).filter_map(turn).peekable();
        let mut score = Self { right: 0, turns: 0 };
        for attempt in attempts {
            let turned = played.next_if(|&(dir, _)| dir == attempt.dir);
            score.turns += usize::from(attempt.counts);
            score.right +=
                usize::from(attempt.counts && turned == Some((attempt.dir, attempt.corner)));
        }
        score
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { right, turns } = *self;
        write!(f, "{:.1}% ({right} of {turns})", 100.0 * right as f64 / turns as f64)
    }
}
