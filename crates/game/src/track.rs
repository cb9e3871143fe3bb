//! A lap: where players start, the checkpoints and keys on the way, and how far each has to go.

use std::cmp::Reverse;

use crate::dice::Stream;
use crate::{Board, Dice, Event, KeySet, Match, Plan, Player, PlayerId, Pos, Status};

const CHECKPOINTS: u32 = 4;
/// However small a gap is asked for.
const MAX_CHECKPOINTS: u32 = 32;
/// A start line with this many cells is not traded for a longer one that is nearer the X.
const WIDE_ENOUGH: usize = 15;
/// A start line is at most this many steps nearer the X than the Y is.
const MAX_HEAD_START: u32 = 12;
/// How far along the start line a player moves with each lap, so that nobody keeps a bad cell.
const START_STRIDE: usize = 7;

/// What a mode lays over the board.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// At least one cell, all equally far from finishing.
    starts: Vec<Pos>,
    lap_length: u32,
    /// Each checkpoint's steps from the X, farthest first.
    distances: Vec<u32>,
    /// Each checkpoint's cells, in the same order.
    checkpoints: Vec<Vec<Pos>>,
    keys_are_checkpoints: bool,
}

impl Track {
    /// Everyone starts on the Y, and returns to it.
    pub(crate) fn plain(board: &Board) -> Self {
        Self {
            starts: vec![board.start()],
            lap_length: board.shortest(),
            distances: Vec::new(),
            checkpoints: Vec::new(),
            keys_are_checkpoints: false,
        }
    }

    /// A wide start, and checkpoints that divide the lap evenly. A checkpoint is every cell at one
    /// distance from the X, so that it lies across whichever way a player takes.
    pub(crate) fn wide(plan: &Plan) -> Self {
        let (board, seed) = (&**plan.board(), plan.seed());
        let Some((lap_length, mut starts)) = start_line(board) else { return Self::plain(board) };
        Dice::on(Stream::Starts, seed).shuffle(&mut starts);

        // With keys a lap doubles back, and may never be as far from the X as it is long.
        let outposts = starts.iter().chain(board.keys());
        let farthest = outposts.filter_map(|&at| board.steps_left(at)).max().unwrap_or(0);
        let nth_from_goal = |nth| match plan.rules().checkpoint_gap {
            Some(gap) => nth * u32::from(gap).max(farthest.div_ceil(MAX_CHECKPOINTS)),
            None if nth <= CHECKPOINTS => lap_length * nth / (CHECKPOINTS + 1),
            None => 0,
        };
        let all = (1..=MAX_CHECKPOINTS).rev().map(nth_from_goal);
        let mut distances: Vec<_> = all.filter(|steps| (1..farthest).contains(steps)).collect();
        distances.dedup();
        let cells = |&steps: &u32| {
            board.floor().filter(|&at| board.steps_left(at) == Some(steps)).collect()
        };
        let checkpoints = distances.iter().map(cells).collect();
        Self { starts, lap_length, distances, checkpoints, keys_are_checkpoints: true }
    }

    pub(crate) fn lap_length(&self) -> u32 {
        self.lap_length
    }

    pub(crate) fn start(&self, id: PlayerId, laps: u32) -> Pos {
        self.starts[(id.index() + laps as usize * START_STRIDE) % self.starts.len()]
    }

    pub(crate) fn return_cell(&self, id: PlayerId, player: &Player) -> Pos {
        player.checkpoint().unwrap_or_else(|| self.start(id, player.tally.finishes))
    }
}

/// The cells at one distance from finishing, with that distance. The Y is often in a corner, where
/// few cells are as far as it is, so the line may be a few steps nearer.
fn start_line(board: &Board) -> Option<(u32, Vec<Pos>)> {
    let from_start = board.shortest();
    let mut lines = vec![Vec::new(); 1 + MAX_HEAD_START.min(from_start / 5) as usize];
    let is_plain = |at: &Pos| {
        board.through(*at) == *at && !board.keys().contains(at) && !board.spawns().contains(at)
    };
    for at in board.floor() {
        let steps = board.steps_to_go(at, KeySet::default());
        let head_start = steps.and_then(|steps| from_start.checked_sub(steps));
        if let Some(line) = head_start.and_then(|steps| lines.get_mut(steps as usize))
            && is_plain(&at)
        {
            line.push(at);
        }
    }
    let lines = (0..).zip(lines).filter(|(_, line)| !line.is_empty());
    let (head_start, line) = lines.min_by_key(|(_, line)| Reverse(line.len().min(WIDE_ENOUGH)))?;
    Some((from_start - head_start, line))
}

impl Match {
    /// The fewest steps from a start to a finish.
    pub fn lap_length(&self) -> u32 {
        self.track.lap_length
    }

    /// The cells of each checkpoint, from the start towards the X. Only a rally has any. There a
    /// key is a checkpoint too, but is not listed here.
    pub fn checkpoints(&self) -> &[Vec<Pos>] {
        &self.track.checkpoints
    }

    /// How many keys open the X: 0 on a board without keys, and in a mode without an X.
    pub fn keys_needed(&self) -> u8 {
        if self.mode().goal_counts { self.board.keys_needed() } else { 0 }
    }

    /// The fewest steps to the player's next finish, by way of the keys that they lack. A player
    /// who is away counts from where they will return. `None` for one who is out, and in a mode
    /// without an X.
    pub fn steps_to_go(&self, id: PlayerId) -> Option<u32> {
        let player = self.player(id);
        let from = match player.status {
            _ if !self.mode().goal_counts => return None,
            Status::Waiting | Status::Out => return None,
            Status::Finished if !player.is_still_in() => return Some(0),
            Status::Shielded | Status::Racing => player.figure.at,
            Status::Caught | Status::Finished => self.track.return_cell(id, player),
        };
        self.board.steps_to_go(from, player.keys())
    }

    /// Greater for a player with fewer steps to go.
    pub(crate) fn nearness(&self, id: PlayerId) -> i64 {
        self.steps_to_go(id).map_or(i64::MIN, |steps| -i64::from(steps))
    }

    /// The steps that a player has made good: whole laps, and the part of this one.
    pub fn progress(&self, id: PlayerId) -> u64 {
        let player = self.player(id);
        let lap = self.lap_length();
        let to_go = self.steps_to_go(id).filter(|_| player.is_still_in()).unwrap_or(lap);
        u64::from(player.tally.finishes) * u64::from(lap) + u64::from(lap.saturating_sub(to_go))
    }

    pub(crate) fn take_keys(&mut self) {
        if self.keys_needed() == 0 {
            return;
        }
        for (id, player) in (0..).map(PlayerId).zip(&mut self.players) {
            let at = player.figure.at;
            let held = self.board.keys_after(at, player.lap.keys);
            if let Some(key) = self.board.key_at(at)
                && held != player.lap.keys
                && player.status.is_on_board()
            {
                player.lap.keys = held;
                player.lap.checkpoint = self.track.keys_are_checkpoints.then_some(at);
                self.events.push(Event::Key { player: id, key, at });
            }
        }
    }

    /// A checkpoint counts only if it is nearer to finishing than the player's last.
    pub(crate) fn pass_checkpoints(&mut self) {
        for (id, player) in (0..).map(PlayerId).zip(&mut self.players) {
            let at = player.figure.at;
            let on_checkpoint = self
                .board
                .steps_left(at)
                .is_some_and(|steps| self.track.distances.contains(&steps));
            let to_go = |from| self.board.steps_to_go(from, player.lap.keys);
            if on_checkpoint
                && player.status.is_on_board()
                && to_go(at) < to_go(self.track.return_cell(id, player))
            {
                player.lap.checkpoint = Some(at);
                player.lap.checkpoints_passed = player.lap.checkpoints_passed.saturating_add(1);
                self.events.push(Event::Checkpoint { player: id, at });
            }
        }
    }
}
