//! Rocks, gunners and bosses: how they arrive, move and collide with players.

use super::{Thing, ThingKind};
use crate::{Dir, Figure, HunterKind, Match, Pos};

const MAX_ROCKS: usize = 6;
const ROCK_WAVE_ROUNDS: u32 = 100;
const GUNNER_ARRIVAL_ROUNDS: u32 = 50;
const MAX_GUNNERS: usize = 3;
const GUNNER_RELOAD: u32 = 12;
const GUNNER_RANGE: u32 = 20;
const QUEENS_BROOD: usize = 14;

/// The direction in which `to` lies straight ahead of `from`, if there is one.
fn bearing(from: Pos, to: Pos) -> Option<Dir> {
    (from != to && (from.row == to.row || from.col == to.col))
        .then(|| towards(from, to, from.col == to.col))
}

fn towards(from: Pos, to: Pos, vertically: bool) -> Dir {
    match vertically {
        true if to.row < from.row => Dir::N,
        true => Dir::S,
        false if to.col < from.col => Dir::W,
        false => Dir::E,
    }
}

impl Match {
    /// The direction of a clear shot from one cell to another, within `range`.
    pub(crate) fn clear_shot(&self, from: Pos, to: Pos, range: u32) -> Option<Dir> {
        bearing(from, to).filter(|_| from.distance(to) <= range && self.board.is_in_sight(from, to))
    }

    /// What a fresh board begins with.
    pub(crate) fn furnish(&mut self) {
        self.blaster.things.clear();
        self.blaster.fallen.clear();
        self.add_rocks();
        if let Some(boss) = self
            .settings()
            .encounter
            .and_then(|encounter| encounter.boss)
            .filter(|kind| kind.is_boss())
        {
            self.blaster.scatter(boss, self.board.goal());
        }
    }

    fn add_rocks(&mut self) {
        self.board
            .spawns()
            .iter()
            .take(MAX_ROCKS)
            .for_each(|&spot| self.blaster.scatter(ThingKind::LargeRock, spot));
    }

    /// An encounter sends only its first two gunners, so that waiting earns nothing.
    pub(super) fn replenish(&mut self) {
        let (round, board) = (self.round, self.board.clone());
        let is_encounter = self.settings().encounter.is_some();
        self.sprinkle_pickups();
        if board.spawns().is_empty() {
            return;
        }
        for (index, _) in self.blaster.fallen.extract_if(.., |&mut (_, returns)| returns <= round) {
            let figure = Figure::standing(
                self.blaster.dice.pick(board.spawns()),
                self.blaster.dice.pick(&Dir::ALL),
            );
            (self.hunters[index].figure, self.hunters[index].away) = (figure, false);
        }
        if round.0.is_multiple_of(ROCK_WAVE_ROUNDS)
            && self.blaster.count(ThingKind::is_rock) == 0
            && !is_encounter
        {
            self.add_rocks();
        }
        let (arrival, is_gunner) = (round.0 / GUNNER_ARRIVAL_ROUNDS, |kind| {
            matches!(kind, ThingKind::LargeGunner | ThingKind::SmallGunner)
        });
        if round.0 % GUNNER_ARRIVAL_ROUNDS == 10
            && self.blaster.count(is_gunner) < MAX_GUNNERS
            && !(is_encounter && arrival > 1)
        {
            let spot = self.blaster.dice.pick(board.spawns());
            self.blaster.scatter(
                [ThingKind::LargeGunner, ThingKind::SmallGunner][arrival as usize % 2],
                spot,
            );
        }
    }

    pub(super) fn move_foes(&mut self) {
        let racing = self.players.iter().filter(|player| player.state == crate::State::Racing);
        let targets: Vec<_> = racing.map(|player| player.figure.at).collect();
        for index in 0..self.blaster.things.len() {
            let mut foe = self.blaster.things[index];
            if foe.kind.is_foe() {
                foe.figure.stepped = false;
                let target =
                    targets.iter().copied().min_by_key(|&at| (at.distance(foe.figure.at), at));
                self.act(&mut foe, target);
                self.blaster.things[index] = foe;
            }
        }
    }

    fn act(&mut self, foe: &mut Thing, target: Option<Pos>) {
        let (at, beat) = (foe.figure.at, self.round.0.wrapping_add(foe.id));
        let every = |rounds| beat.is_multiple_of(rounds);
        let shot = target.and_then(|target| self.clear_shot(at, target, GUNNER_RANGE));
        match foe.kind {
            ThingKind::LargeRock if every(3) => self.drift(foe),
            ThingKind::MediumRock if every(2) => self.drift(foe),
            ThingKind::SmallRock if !every(3) => self.drift(foe),
            ThingKind::LargeGunner if self.blaster.dice.one_in(GUNNER_RELOAD) => {
                self.blaster.scatter(ThingKind::Shell, at)
            }
            ThingKind::LargeGunner if every(3) => self.prowl(foe, None),
            ThingKind::SmallGunner if shot.is_some() && foe.ready <= self.round => {
                foe.ready = self.round.after(GUNNER_RELOAD);
                shot.into_iter().for_each(|dir| _ = self.blaster.add(ThingKind::Shell, at, dir));
            }
            ThingKind::SmallGunner if every(3) && shot.is_none() => self.prowl(foe, target),
            // The Boar plods, and charges at whoever it sees straight ahead.
            ThingKind::Boar if shot.is_some() => {
                foe.figure.dir = shot.unwrap_or(foe.figure.dir);
                foe.figure.step(&self.board);
            }
            ThingKind::Boar if every(2) => self.prowl(foe, target),
            // The Queen keeps to herself, and breeds.
            ThingKind::Queen if every(15) && self.hunters.len() < QUEENS_BROOD => {
                self.spawn(HunterKind::Star, at)
            }
            ThingKind::Queen if every(2) => self.prowl(foe, None),
            // The Monolith creeps up, and fires all four ways.
            ThingKind::Monolith if every(7) => {
                Dir::ALL.into_iter().for_each(|dir| _ = self.blaster.add(ThingKind::Shell, at, dir))
            }
            ThingKind::Monolith if every(4) => self.prowl(foe, target),
            _ => {}
        }
    }

    /// Its two directions in turn make a diagonal, and each bounces by itself.
    fn drift(&mut self, rock: &mut Thing) {
        std::mem::swap(&mut rock.figure.dir, &mut rock.drift);
        rock.figure.step(&self.board);
    }

    /// A step that lines up with `target`, and now and then one at random to get round a wall.
    fn prowl(&mut self, foe: &mut Thing, target: Option<Pos>) {
        let (from, dice) = (foe.figure.at, &mut self.blaster.dice);
        match target {
            _ if dice.one_in(4) => foe.figure.dir = dice.pick(&Dir::ALL),
            Some(to) => {
                let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
                foe.figure.dir = towards(from, to, cols == 0 || (rows > 0 && rows <= cols));
            }
            None => {}
        }
        foe.figure.step(&self.board);
    }

    /// Foes catch as hunters do: on the same cell, or by swapping.
    pub(super) fn collide(&mut self) {
        for id in self.ids() {
            let player = self.player(id).figure;
            let swapped = |foe: Figure| {
                foe.stepped
                    && player.stepped
                    && foe.dir == player.dir.reverse()
                    && foe.at == player.at.step(foe.dir)
            };
            let foes = self.things().iter().filter(|thing| thing.kind.is_foe());
            let worst = foes
                .filter(|foe| foe.figure.at == player.at || swapped(foe.figure))
                .map(|foe| foe.kind.is_boss())
                .max();
            if let Some(is_boss) = worst.filter(|_| self.is_exposed(id)) {
                self.strike(id, 1 + u16::from(is_boss));
            }
        }
    }
}
