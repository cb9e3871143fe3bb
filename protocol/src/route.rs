//! How far everyone still has to go, for live standings. Worked out by whoever shows them,
//! because it changes every round and would cost more bytes than the moves do.

#![allow(deprecated)]

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::{Dir, Player, Pos, Snapshot, Status};

const WALL: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;

/// The steps from every cell to the X.
#[deprecated = "use `escape_view::Viewer`, which knows of ties, fog and keys"]
#[derive(Clone, Debug, Default)]
pub struct RouteMap {
    steps: Vec<Vec<u32>>,
}

impl RouteMap {
    /// For the snapshot's board and portals.
    pub fn new(snapshot: &Snapshot) -> Self {
        let board = &snapshot.board;
        let other_end = |at| {
            snapshot
                .portals()
                .iter()
                .find(|ends| ends.contains(&at))
                .map_or(at, |&[one, other]| if one == at { other } else { one })
        };
        let cells =
            |line: &str| line.chars().map(|c| if c == '#' { WALL } else { UNSEEN }).collect();
        let mut map = Self { steps: board.lines.iter().map(|line| cells(line)).collect() };
        let mut queue = VecDeque::from([(board.goal, 0)]);
        while let Some((at, steps)) = queue.pop_front() {
            let row = map.steps.get_mut(usize::from(at.row));
            if let Some(cell @ &mut UNSEEN) = row.and_then(|row| row.get_mut(usize::from(at.col))) {
                *cell = steps;
                queue.extend(Dir::ALL.map(|dir| (other_end(at).step(dir), steps + 1)));
            }
        }
        map
    }

    /// Steps from `at` to the cell beside the X.
    pub fn steps_left(&self, at: Pos) -> Option<u32> {
        let steps = *self.steps.get(usize::from(at.row))?.get(usize::from(at.col))?;
        (steps < UNSEEN).then(|| steps.saturating_sub(1))
    }

    /// The players of the match, leader first: by place, score, then the way still to go.
    pub fn standings<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a Player> {
        let mut players: Vec<_> =
            snapshot.players.iter().filter(|player| player.status != Status::Waiting).collect();
        players.sort_by_key(|player| {
            let racing = player.status.is_on_board();
            let at = player.figure.filter(|_| racing && snapshot.stage.goal_counts);
            let to_go = at.and_then(|figure| self.steps_left(figure.at)).unwrap_or(u32::MAX);
            let outlasted = !snapshot.stage.goal_counts && !racing;
            (player.record.place, outlasted, Reverse(player.record.score), to_go)
        });
        players
    }
}
