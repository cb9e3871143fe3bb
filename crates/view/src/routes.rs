//! How far each cell is from the X. It is worked out here, because sending every player's distance
//! every round would cost more bytes than the moves do.

use std::collections::VecDeque;

use escape_protocol::{Dir, MatchInfo, Pos, Scene};

const UNREACHED: u32 = u32::MAX;

/// The steps from every cell to one target. They lie in one block, since a server reads them for
/// every player of every page in every round.
#[derive(Clone, Debug, Default)]
struct Distances {
    steps: Vec<u32>,
    cols: usize,
}

impl Distances {
    fn to(target: Pos, scene: &Scene) -> Self {
        let lines = scene.board.lines.iter();
        let mut open: Vec<Vec<bool>> =
            lines.map(|line| line.chars().map(|cell| cell != '#').collect()).collect();
        let cols = open.iter().map(Vec::len).max().unwrap_or(0);
        let mut steps = vec![UNREACHED; open.len() * cols];
        let mut queue = VecDeque::from([(target, 0)]);
        while let Some((at, distance)) = queue.pop_front() {
            let Some((row, col)) = at.indexes() else { continue };
            let cell = open.get_mut(row).and_then(|cells| cells.get_mut(col));
            if cell.is_some_and(std::mem::take) {
                steps[row * cols + col] = distance;
                let entrance = at.through(&scene.board.portals);
                queue.extend(Dir::ALL.map(|dir| (entrance.step(dir), distance + 1)));
            }
        }
        Self { steps, cols }
    }

    fn from(&self, at: Pos) -> Option<u32> {
        let (row, col) = at.indexes().filter(|&(_, col)| col < self.cols)?;
        self.steps.get(row * self.cols + col).copied().filter(|&steps| steps != UNREACHED)
    }
}

/// The distances on one board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    goal: Distances,
    keys: Vec<Distances>,
    keys_needed: u32,
    /// For each set of keys held and each key, the steps left on reaching that key next.
    onward: Vec<Vec<Option<u32>>>,
}

impl Routes {
    pub(crate) fn new(scene: &Scene) -> Self {
        let (keys, keys_needed) = keys(scene);
        let mut routes = Self {
            goal: Distances::to(scene.board.goal, scene),
            keys: keys.iter().map(|&key| Distances::to(key, scene)).collect(),
            keys_needed: keys_needed.into(),
            onward: vec![Vec::new(); 1 << keys.len()],
        };
        // A set with one more key is a greater number, so it is known by the time it is needed.
        for held in (0..routes.onward.len()).rev() {
            let after = |(key, &at): (usize, &Pos)| {
                let with_key = held | 1 << key;
                routes.steps_left(at, with_key as u8).filter(|_| with_key != held)
            };
            routes.onward[held] = keys.iter().enumerate().map(after).collect();
        }
        routes
    }

    /// Whether the routes of `old` are also those of `new`.
    pub(crate) fn hold(old: &Scene, new: &Scene) -> bool {
        old.board == new.board && keys(old) == keys(new)
    }

    /// Steps from `at` to a cell beside the X, by way of enough keys that are not in `held`.
    #[inline]
    pub(crate) fn steps_left(&self, at: Pos, held: u8) -> Option<u32> {
        if held.count_ones() >= self.keys_needed {
            return self.goal.from(at).map(|steps| steps.saturating_sub(1));
        }
        self.steps_by_way_of_keys(at, held)
    }

    fn steps_by_way_of_keys(&self, at: Pos, held: u8) -> Option<u32> {
        let by_way_of = |(key, &onward): (&Distances, &Option<u32>)| Some(key.from(at)? + onward?);
        self.keys.iter().zip(self.onward.get(usize::from(held))?).filter_map(by_way_of).min()
    }
}

/// Where the keys lie, and how many open the X.
fn keys(scene: &Scene) -> (&[Pos], u8) {
    let MatchInfo { keys, keys_needed, .. } = &*scene.info;
    (&keys[..keys.len().min(MatchInfo::MAX_KEYS)], *keys_needed)
}
