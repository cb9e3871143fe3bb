//! Rocks and gunners: how they arrive, move and collide with players.

use super::ThingState;
use crate::{Catcher, Dir, Figure, Match, Pos, Round, Status, ThingKind};

const MAX_ROCKS: usize = 6;
pub(crate) const GUNNER_ARRIVAL_ROUNDS: u32 = 50;
const MAX_GUNNERS: usize = 3;
const GUNNER_RELOAD: u32 = 12;
const FOE_RANGE: u32 = 20;
const GUNNERS: [ThingKind; 2] = [ThingKind::LargeGunner, ThingKind::SmallGunner];

impl Match {
    /// The direction of a clear shot from one cell to another, within `range`.
    pub(crate) fn clear_shot(&self, from: Pos, to: Pos, range: u32) -> Option<Dir> {
        let in_line = from != to && (from.row == to.row || from.col == to.col);
        (in_line && from.distance(to) <= range && self.board.is_in_sight(from, to))
            .then(|| from.towards(to, from.col == to.col))
    }

    /// The direction in which `foe` sees its target straight ahead.
    pub(crate) fn line_of_fire(&self, foe: &ThingState, target: Option<Pos>) -> Option<Dir> {
        self.clear_shot(foe.figure.at, target?, FOE_RANGE)
    }

    /// Whether `foe` does in this round what it does once in so many. Foes are out of step.
    pub(crate) fn is_due(&self, foe: &ThingState, rounds: u32) -> bool {
        self.round.0.wrapping_add(foe.id).is_multiple_of(rounds)
    }

    /// Sends large rocks, unless some rock is left.
    pub(crate) fn send_rocks(&mut self) {
        if self.blaster.count(ThingKind::is_rock) == 0 {
            for &spot in self.board.spawns().iter().take(MAX_ROCKS) {
                self.blaster.scatter(ThingKind::LargeRock, spot);
            }
        }
    }

    /// Sends a gunner if one is due: large and small in turn.
    pub(crate) fn send_gunner(&mut self) {
        if self.round.0 % GUNNER_ARRIVAL_ROUNDS == 10
            && self.blaster.count(|kind| GUNNERS.contains(&kind)) < MAX_GUNNERS
            && !self.board.spawns().is_empty()
        {
            let arrival = (self.round.0 / GUNNER_ARRIVAL_ROUNDS) as usize;
            let spot = self.blaster.dice.pick(self.board.spawns());
            self.blaster.scatter(GUNNERS[arrival % GUNNERS.len()], spot);
        }
    }

    /// Brings back the hunters that were shot, if `now` accepts the round in which they are due.
    pub(crate) fn revive_hunters(&mut self, now: impl Fn(Round) -> bool) {
        if self.board.spawns().is_empty() {
            return;
        }
        for (index, _) in self.blaster.fallen.extract_if(.., |&mut (_, due)| now(due)) {
            let spot = self.blaster.dice.pick(self.board.spawns());
            let hunter = &mut self.hunters[index];
            hunter.figure = Figure::standing(spot, self.blaster.dice.pick(&Dir::ALL));
            hunter.away = false;
        }
    }

    pub(super) fn move_foes(&mut self) {
        let act = self.rules().combat().act;
        let racing = self.players.iter().filter(|player| player.status == Status::Racing);
        let targets: Vec<_> = racing.map(|player| player.figure.at).collect();
        for index in 0..self.blaster.things.len() {
            let mut foe = self.blaster.things[index];
            if foe.kind.is_foe() {
                foe.figure.stepped = false;
                let target =
                    targets.iter().copied().min_by_key(|&at| (at.distance(foe.figure.at), at));
                act(self, &mut foe, target);
                self.blaster.things[index] = foe;
            }
        }
    }

    /// Moves a rock or a gunner.
    pub(crate) fn act(&mut self, foe: &mut ThingState, target: Option<Pos>) {
        let drifts = (foe.kind == ThingKind::LargeRock && self.is_due(foe, 3))
            || (foe.kind == ThingKind::MediumRock && self.is_due(foe, 2))
            || (foe.kind == ThingKind::SmallRock && !self.is_due(foe, 3));
        if drifts {
            // Its two directions in turn make a diagonal, and each bounces by itself.
            std::mem::swap(&mut foe.figure.dir, &mut foe.drift);
            self.board.step(&mut foe.figure);
        } else if foe.kind == ThingKind::LargeGunner {
            self.fire_at_random(foe);
        } else if foe.kind == ThingKind::SmallGunner {
            self.stalk(foe, target);
        }
    }

    fn fire_at_random(&mut self, gunner: &mut ThingState) {
        if self.blaster.dice.one_in(GUNNER_RELOAD) {
            self.blaster.scatter(ThingKind::Shell, gunner.figure.at);
        } else if self.is_due(gunner, 3) {
            self.prowl(gunner, None);
        }
    }

    fn stalk(&mut self, gunner: &mut ThingState, target: Option<Pos>) {
        match self.line_of_fire(gunner, target) {
            Some(dir) if gunner.ready <= self.round => {
                gunner.ready = self.round.after(GUNNER_RELOAD);
                self.blaster.add(ThingKind::Shell, gunner.figure.at, dir);
            }
            None if self.is_due(gunner, 3) => self.prowl(gunner, target),
            Some(_) | None => {}
        }
    }

    /// A step that lines up with `target`, and now and then one at random to get round a wall.
    pub(crate) fn prowl(&mut self, foe: &mut ThingState, target: Option<Pos>) {
        let from = foe.figure.at;
        if self.blaster.dice.one_in(4) {
            foe.figure.dir = self.blaster.dice.pick(&Dir::ALL);
        } else if let Some(to) = target {
            let rows = from.row.abs_diff(to.row);
            let cols = from.col.abs_diff(to.col);
            foe.figure.dir = from.towards(to, cols == 0 || (rows > 0 && rows <= cols));
        }
        self.board.step(&mut foe.figure);
    }

    /// Foes catch on the same cell, or by swapping. Unlike a hunter, one misses a player who swaps
    /// with it into a portal, and stored races rely on that.
    pub(super) fn collide(&mut self) {
        let force = self.rules().combat().force;
        for id in self.ids() {
            let player = self.player(id).figure;
            let swapped = |foe: Figure| {
                foe.stepped
                    && player.stepped
                    && foe.dir == player.dir.reverse()
                    && foe.at == player.at.step(foe.dir)
            };
            let foes = self.things().iter().filter(|thing| thing.kind.is_foe());
            let met = foes.filter(|foe| foe.figure.at == player.at || swapped(foe.figure));
            let worst = met.map(|foe| foe.kind).max_by_key(|&kind| force(Catcher::Thing(kind)));
            if let Some(kind) = worst.filter(|_| self.is_exposed(id)) {
                self.strike(id, Catcher::Thing(kind));
            }
        }
    }
}
