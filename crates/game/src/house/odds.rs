//! The chance of meeting a hunter on each cell in each coming round, by the hunters' real rules.

use crate::hunting::{turns, turns_one_in};
use crate::{Board, Dir, Figure, HunterKind, HunterState, Pos};

/// The rounds that are looked ahead.
pub(super) const HORIZON: usize = 7;
/// A chance of 1.
pub(super) const CERTAIN: u32 = 1 << 16;
/// A hunter's course is dropped once it is this unlikely.
const NEGLIGIBLE: u32 = CERTAIN / 500;
/// Only the nearest few hunters are followed, each with the nearest few of its targets, so that a
/// crowded board costs no more than a busy one.
const MAX_HUNTERS: usize = 8;
const MAX_LURES: usize = 3;
const SIDE: usize = 2 * HORIZON + 1;

/// A value for each cell that a player could reach, in each coming round.
pub(super) struct Ahead<T> {
    middle: Pos,
    values: Vec<T>,
}

impl<T: Clone + Default> Ahead<T> {
    pub(super) fn around(middle: Pos) -> Self {
        Self { middle, values: vec![T::default(); HORIZON * SIDE * SIDE] }
    }

    /// Rounds count from 0, which is the next one.
    fn index(&self, round: usize, at: Pos) -> Option<usize> {
        let row = (at.row - self.middle.row + HORIZON as i16) as usize;
        let col = (at.col - self.middle.col + HORIZON as i16) as usize;
        (round < HORIZON && row < SIDE && col < SIDE).then(|| (round * SIDE + row) * SIDE + col)
    }

    pub(super) fn get(&self, round: usize, at: Pos) -> Option<&T> {
        Some(&self.values[self.index(round, at)?])
    }

    pub(super) fn get_mut(&mut self, round: usize, at: Pos) -> Option<&mut T> {
        let index = self.index(round, at)?;
        Some(&mut self.values[index])
    }
}

/// For each cell and round, the chance that a hunter arrives going each way.
pub(super) struct Odds(Ahead<[u32; 4]>);

impl Odds {
    /// `lures` has, for each coming round, where the hunters' possible targets should be.
    pub(super) fn new(
        board: &Board,
        middle: Pos,
        hunters: &[HunterState],
        lures: &[Vec<Pos>],
        stars_hunt: bool,
    ) -> Self {
        let mut arrivals = Ahead::<[u32; 4]>::around(middle);
        for hunter in nearest(hunters, MAX_HUNTERS, |hunter| hunter.figure.at.distance(middle)) {
            let hunts = stars_hunt || hunter.kind == HunterKind::Killer;
            let mut courses = vec![(hunter.figure, CERTAIN)];
            for (round, lures) in lures.iter().enumerate() {
                let heeded = if hunts { MAX_LURES } else { 0 };
                let lures = nearest(lures, heeded, |lure| lure.distance(hunter.figure.at));
                courses = next_courses(board, hunter.kind, &courses, &lures);
                for &(Figure { at, dir, .. }, chance) in &courses {
                    if let Some(ways) = arrivals.get_mut(round, at) {
                        ways[dir as usize] += chance;
                    }
                }
            }
        }
        Self(arrivals)
    }

    /// The chance of being caught by going `way` from `from` and landing on `to`.
    pub(super) fn of_a_catch(&self, round: usize, from: Pos, way: Option<Dir>, to: Pos) -> u32 {
        let on_the_cell = self.0.get(round, to).map_or(0, |ways| ways.iter().sum());
        let head_on = way.and_then(|dir| Some(self.0.get(round, from)?[dir.reverse() as usize]));
        CERTAIN.min(on_the_cell + head_on.unwrap_or(0))
    }
}

/// The `most` nearest of `all`. Of two that are equally near, the earlier comes first.
fn nearest<T: Copy>(all: &[T], most: usize, distance: impl Fn(&T) -> u32) -> Vec<T> {
    let mut nearest: Vec<T> = Vec::with_capacity(most + 1);
    for item in all {
        let place = nearest.partition_point(|other| distance(other) <= distance(item));
        if place < most {
            nearest.insert(place, *item);
            nearest.truncate(most);
        }
    }
    nearest
}

/// Where a hunter may be a round later, each with its chance.
fn next_courses(
    board: &Board,
    kind: HunterKind,
    courses: &[(Figure, u32)],
    lures: &[Pos],
) -> Vec<(Figure, u32)> {
    let mut next: Vec<(Figure, u32)> = Vec::new();
    for &(figure, chance) in courses {
        let target = lures.iter().copied().min_by_key(|lure| lure.distance(figure.at));
        let turn = chance / turns_one_in(kind) / 2;
        let [one, other] = turns(kind, figure, target);
        for (dir, chance) in [(figure.dir, chance - 2 * turn), (one, turn), (other, turn)] {
            let mut moved = Figure::standing(figure.at, dir);
            board.step(&mut moved);
            match next.iter_mut().find(|(known, _)| *known == moved) {
                Some((_, sum)) => *sum += chance,
                None => next.push((moved, chance)),
            }
        }
    }
    next.retain(|&(_, chance)| chance > NEGLIGIBLE);
    next
}
