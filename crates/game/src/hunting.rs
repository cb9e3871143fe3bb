//! Hunters: whom they chase, how they turn, and when they meet a player.

use std::cmp::Ordering;

use crate::{Board, Dice, Dir, Figure, HunterKind, HunterState, Match, Pos, Status};

const OCCUPIED: u8 = 1 << 4;

/// Buffers kept between rounds, so that a round allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// What hunters take for players in this round.
    pub(crate) targets: Vec<Pos>,
    nearest: Vec<Pos>,
    /// For each cell, [`OCCUPIED`] by a hunter and a bit for each direction that one arrived in.
    /// It makes judging cost players + hunters, not players × hunters.
    hunted: Vec<u8>,
}

/// A hunter thinks about turning in one round out of this many.
pub(crate) fn turns_one_in(kind: HunterKind) -> u32 {
    match kind {
        HunterKind::Star => 10,
        HunterKind::Killer => 2,
    }
}

impl Match {
    pub(crate) fn find_targets(&mut self) {
        let racing = self.players.iter().filter(|player| player.status == Status::Racing);
        self.scratch.targets.clear();
        self.scratch.targets.extend(racing.map(|player| player.figure.at));
    }

    pub(crate) fn turn_hunters(&mut self) {
        let stars_hunt = self.rules().stars_hunt();
        let Self { scratch, dice, hunters, .. } = self;
        for HunterState { kind, figure, .. } in hunters {
            if !dice.one_in(turns_one_in(*kind)) {
                continue;
            }
            let hunts = stars_hunt || *kind == HunterKind::Killer;
            let target = if hunts { scratch.target(figure.at, dice) } else { None };
            let [one, other] = turns(*kind, *figure, target);
            // Stored races rely on a killer rolling even when it has no choice.
            let rolls = one != other || *kind == HunterKind::Killer;
            figure.dir = if !rolls || dice.one_in(2) { one } else { other };
        }
    }

    /// The kind of hunter that has just met `player`. Of a star and a killer, it is the killer.
    pub(crate) fn hunter_met(&self, player: Figure) -> HunterKind {
        let back = player.dir.reverse();
        let came_from = self.board.through(player.at).step(back);
        let meets = |hunter: Figure| {
            let swapped = hunter.at == came_from && hunter.dir == back;
            hunter.at == player.at || (swapped && hunter.stepped && player.stepped)
        };
        let mut killers = self.hunters.iter().filter(|hunter| hunter.kind == HunterKind::Killer);
        match killers.any(|killer| !killer.away && meets(killer.figure)) {
            true => HunterKind::Killer,
            false => HunterKind::Star,
        }
    }
}

impl Scratch {
    /// Where the nearest target is. Ties are sorted by cell before the dice pick one, so that the
    /// order of the players cannot matter.
    fn target(&mut self, from: Pos, dice: &mut Dice) -> Option<Pos> {
        let mut best = u32::MAX;
        self.nearest.clear();
        for &at in &self.targets {
            let distance = from.distance(at);
            if distance < best {
                best = distance;
                self.nearest.clear();
            }
            if distance == best {
                self.nearest.push(at);
            }
        }
        if self.nearest.len() < 2 {
            return self.nearest.first().copied();
        }
        self.nearest.sort_unstable();
        Some(dice.pick(&self.nearest))
    }

    pub(crate) fn mark(&mut self, board: &Board, hunters: &[HunterState]) {
        self.hunted.resize(board.cells(), 0);
        for HunterState { figure, .. } in hunters.iter().filter(|hunter| !hunter.away) {
            let arrival = if figure.stepped { figure.dir.bit() } else { 0 };
            self.hunted[board.index(figure.at)] |= OCCUPIED | arrival;
        }
    }

    pub(crate) fn unmark(&mut self, board: &Board, hunters: &[HunterState]) {
        for hunter in hunters.iter() {
            self.hunted[board.index(hunter.figure.at)] = 0;
        }
    }

    pub(crate) fn meets_hunter(&self, board: &Board, player: Figure) -> bool {
        let back = player.dir.reverse();
        let swapped =
            || self.hunted[board.index(board.through(player.at).step(back))] & back.bit() != 0;
        self.hunted[board.index(player.at)] != 0 || (player.stepped && swapped())
    }
}

/// The two equally likely ways that a hunter takes when it turns. They may be the same.
pub(crate) fn turns(
    kind: HunterKind,
    Figure { at, dir, .. }: Figure,
    target: Option<Pos>,
) -> [Dir; 2] {
    let either_side = [dir.left(), dir.right()];
    match (kind, target) {
        (_, None) => either_side,
        (HunterKind::Killer, Some(target)) => [at.towards(target, true), at.towards(target, false)],
        (HunterKind::Star, Some(target)) => {
            let [left, right] = either_side.map(|dir| at.step(dir).distance(target));
            match left.cmp(&right) {
                Ordering::Less => [dir.left(); 2],
                Ordering::Greater => [dir.right(); 2],
                Ordering::Equal => either_side,
            }
        }
    }
}
