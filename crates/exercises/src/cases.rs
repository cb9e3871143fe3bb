//! The matches that an exercise is tried on. They come from seeds, and are the same every time.

use std::sync::Arc;

use escape_game::{Board, BotStrength, Dice, GameMode, MAX_KEYS, Plan, Pos, Rules};
use serde::Deserialize;

use crate::shapes::{Grid, Shape};

const MAX_CASES: u8 = 40;
const MAX_SIDE: u8 = 41;
const MAX_PORTALS: u8 = 4;
/// Of spawn spots, and of each kind of hunter on one.
const MAX_HUNTERS: u8 = 20;
/// How near the start a spawn spot may be.
const BREATHING_SPACE: u32 = 6;
/// A portal may cut a board in two, and then it is drawn again.
const DRAWINGS: usize = 50;

/// The table `[cases]` of an exercise's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Cases {
    pub(crate) count: u8,
    seed: u32,
    shape: Option<Shape>,
    /// Rows and columns of the first case, and of the last.
    smallest: [u8; 2],
    largest: [u8; 2],
    /// Files to use in turn, in place of a shape.
    pub(crate) boards: Vec<String>,
    #[serde(skip)]
    pub(crate) drawn: Vec<Board>,
    /// Whether the cases are turned over, each way in turn.
    mirrored: bool,
    loops: u8,
    portals: u8,
    keys: u8,
    keys_needed: Option<u8>,
    spawns: u8,
    stars: u8,
    killers: u8,
    shield: bool,
    decoys: bool,
    pub(crate) rival: Option<BotStrength>,
    /// Whether a caught bot comes back, as the goal may ask.
    #[serde(skip)]
    pub(crate) has_returns: bool,
}

impl Default for Cases {
    fn default() -> Self {
        Self {
            count: 8,
            seed: 0,
            shape: None,
            smallest: [7, 15],
            largest: [11, 19],
            boards: Vec::new(),
            drawn: Vec::new(),
            mirrored: true,
            loops: 0,
            portals: 0,
            keys: 0,
            keys_needed: None,
            spawns: 0,
            stars: 0,
            killers: 0,
            shield: false,
            decoys: false,
            rival: None,
            has_returns: false,
        }
    }
}

impl Cases {
    /// Says which setting is wrong, and what it may be.
    pub(crate) fn validate(&self) -> Result<(), (&'static str, String)> {
        let within = |key: &'static str, value: u8, least: u8, most: u8| match (least..=most)
            .contains(&value)
        {
            true => Ok(()),
            false => Err((key, format!("`{key}` has {value}; give {least} to {most}"))),
        };
        within("count", self.count, 1, MAX_CASES)?;
        within("portals", self.portals, 0, MAX_PORTALS)?;
        within("keys", self.keys, 0, MAX_KEYS as u8)?;
        self.keys_needed
            .map_or(Ok(()), |needed| within("keys_needed", needed, self.keys.min(1), self.keys))?;
        for (key, value) in
            [("spawns", self.spawns), ("stars", self.stars), ("killers", self.killers)]
        {
            within(key, value, 0, MAX_HUNTERS)?;
        }
        let Some(shape) = self.shape else {
            let has_features = self.loops > 0 || self.portals + self.keys + self.spawns > 0;
            return match (self.boards.len(), has_features) {
                (0, _) => Err((
                    "[cases]",
                    r#"give a `shape`, such as "maze", or a list of `boards`"#.into(),
                )),
                (_, true) => Err((
                    "boards",
                    "`loops`, `portals`, `keys` and `spawns` go with a `shape`; draw them \
                     in your boards"
                        .into(),
                )),
                (count, _) => within("boards", count.min(255) as u8, 1, self.count),
            };
        };
        for side in 0..2 {
            within("smallest", self.smallest[side], shape.least_size()[side], MAX_SIDE)?;
            within("largest", self.largest[side], self.smallest[side], MAX_SIDE)?;
        }
        if !self.boards.is_empty() {
            Err(("boards", "give a `shape` or `boards`, and not both".into()))
        } else if self.has_hunters() && self.spawns == 0 && shape != Shape::Tunnel {
            Err(("[cases]", "hunters need somewhere to start; add `spawns = 1`".into()))
        } else {
            Ok(())
        }
    }

    pub(crate) fn has_hunters(&self) -> bool {
        self.stars > 0 || self.killers > 0
    }

    /// The `nth` case, from 0, which ends after `rounds`.
    pub(crate) fn plan(&self, nth: u8, rounds: impl Fn(&Board) -> u32) -> Result<Plan, String> {
        let mut dice = Dice::new(u64::from(self.seed) << 8 | u64::from(nth));
        let mut drawings = std::iter::repeat_with(|| self.board(nth, &mut dice)).take(DRAWINGS);
        let board = drawings
            .find_map(|board| board)
            .ok_or("the keys, portals and spawn spots do not fit; make `smallest` larger")?;
        // A level of the campaign is a race with no shield and no return.
        let mode = if self.shield || self.has_returns || self.rival.is_some() {
            GameMode::Race
        } else {
            GameMode::Solo
        };
        let rules = Rules {
            mode,
            stars: self.stars.into(),
            killers: self.killers.into(),
            decoys: self.decoys,
            max_rounds: Some(rounds(&board)),
            ..Rules::default()
        };
        Plan::new(Arc::new(board), rules, dice.seed()).map_err(|error| error.to_string())
    }

    fn board(&self, nth: u8, dice: &mut Dice) -> Option<Board> {
        let (mut lines, portals, keys, turn) = match self.shape {
            Some(shape) => {
                let side = |side: usize| {
                    let growth =
                        u32::from(self.largest[side] - self.smallest[side]) * u32::from(nth);
                    self.smallest[side] + (growth / u32::from(self.count - 1).max(1)) as u8
                };
                let mut grid = shape.draw([side(0), side(1)], self.loops, dice);
                let portals = self.furnish(&mut grid, dice)?;
                (grid.lines(), portals, self.keys_needed.unwrap_or(self.keys), usize::from(nth))
            }
            None => {
                let board = self.drawn.get(usize::from(nth).checked_rem(self.drawn.len())?)?;
                (
                    board.lines().to_vec(),
                    board.portal_marks(),
                    board.keys_needed(),
                    usize::from(nth) / self.drawn.len(),
                )
            }
        };
        if self.mirrored && turn % 2 == 1 {
            lines = lines.iter().map(|line| line.chars().rev().collect()).collect();
        }
        if self.mirrored && turn / 2 % 2 == 1 {
            lines.reverse();
        }
        Board::with_features(&lines, &portals, keys).ok()
    }

    /// Puts in the spawn spots, portals and keys, and gives the portals' marks.
    fn furnish(&self, grid: &mut Grid, dice: &mut Dice) -> Option<String> {
        let (start, goal) = (grid.start, grid.goal);
        let mut free = grid.all(' ');
        free.retain(|at| at.distance(goal) > 1 && at.distance(start) > 1);
        dice.shuffle(&mut free);
        let mut place = |mark: char, suits: &dyn Fn(Pos) -> bool| {
            let at = free.remove(free.iter().position(|&at| suits(at))?);
            grid.put(at, mark);
            Some(())
        };
        for _ in 0..self.spawns {
            place('Z', &|at| {
                at.distance(start) >= BREATHING_SPACE && at.col > start.col.midpoint(goal.col) - 3
            })?;
        }
        let marks: String = ('1'..='9').take(self.portals.into()).collect();
        for mark in marks.chars() {
            place(mark, &|at| at.distance(start) < at.distance(goal))?;
            place(mark, &|at| at.distance(start) > at.distance(goal))?;
        }
        (0..self.keys).try_for_each(|_| place('$', &|_| true))?;
        Some(marks)
    }
}
