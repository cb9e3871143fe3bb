//! Bolts and shells in flight, and what their hits do.

use super::things::{Target, ThingState, half_of};
use crate::{Catcher, Event, Match, PlayerId, Pos, Status, ThingKind};

const BOLT_SPEED: u32 = 3;
const SHELL_SPEED: u32 = 2;
const STUN_ROUNDS: u32 = 4;
/// From one stun to the next.
const STUN_IMMUNITY: u32 = 20;
const HUNTER_AWAY: u32 = 40;

impl Match {
    pub(super) fn fly_bolts(&mut self) {
        for index in self.missiles() {
            let is_bolt = self.blaster.things[index].kind == ThingKind::Bolt;
            for _ in 0..if is_bolt { BOLT_SPEED } else { SHELL_SPEED } {
                let ThingState { figure, gone, .. } = &mut self.blaster.things[index];
                *gone |= !self.board.is_open(figure.at, figure.dir);
                if *gone {
                    break;
                }
                figure.at = figure.at.step(figure.dir);
                figure.stepped = true;
                self.meet(index);
            }
        }
        self.blaster.things.retain(|thing| !thing.gone);
    }

    /// A shell that has just been fired is still inside its gunner, and meets nothing.
    pub(super) fn meet_bolts(&mut self) {
        for index in self.missiles() {
            if self.blaster.things[index].figure.stepped && !self.blaster.things[index].gone {
                self.meet(index);
            }
        }
        self.blaster.things.retain(|thing| !thing.gone);
    }

    /// Shuffled, so that whoever joined first does not get every shared kill.
    fn missiles(&mut self) -> Vec<usize> {
        let flies = |&index: &usize| self.blaster.things[index].kind.is_missile();
        let mut missiles: Vec<_> = (0..self.blaster.things.len()).filter(flies).collect();
        self.blaster.dice.shuffle(&mut missiles);
        missiles
    }

    /// Stops a missile at the first thing on its cell. Pickups lie too low to count.
    fn meet(&mut self, index: usize) {
        let ThingState { id: bolt, owner, figure, kind, .. } = self.blaster.things[index];
        let at = figure.at;
        let hunter = self.hunters.iter().position(|hunter| !hunter.away && hunter.figure.at == at);
        let solid = |thing: &ThingState| {
            !thing.gone && thing.figure.at == at && thing.kind != kind && !thing.kind.is_pickup()
        };
        let thing = self.blaster.things.iter().position(solid);
        let here = |&id: &PlayerId| {
            let player = self.player(id);
            player.figure.at == at && player.status.is_on_board() && Some(id) != owner
        };
        let players: Vec<_> = self.ids().filter(here).collect();
        if hunter.is_none() && thing.is_none() && players.is_empty() {
            return;
        }
        self.blaster.things[index].gone = true;

        let victim = (!players.is_empty()).then(|| self.blaster.dice.pick(&players));
        let Some(shooter) = owner else { return self.burst_shell(thing, victim) };
        let (target, destroyed) = match (hunter, thing, victim) {
            (Some(hunter), ..) => self.hit_hunter(hunter),
            (_, Some(thing), _) => self.hit_thing(thing, at),
            (.., Some(victim)) if self.stun(shooter, victim) => (Target::Player(victim), false),
            _ => return,
        };
        let usual = if destroyed { target.points() } else { 0 };
        let points = (self.rules().combat().points)(self, usual);
        let gunnery = &mut self.players[shooter.index()].gunnery;
        gunnery.hits += 1;
        gunnery.points = gunnery.points.saturating_add(points);
        gunnery.kills = gunnery.kills.saturating_add(u16::from(destroyed && target.is_enemy()));
        self.events.push(Event::Hit { player: shooter, bolt, target, at, points, destroyed });
    }

    /// A shell takes a bolt with it, and harms nothing but players.
    fn burst_shell(&mut self, thing: Option<usize>, victim: Option<PlayerId>) {
        if let Some(thing) = thing.map(|index| &mut self.blaster.things[index]) {
            thing.gone = thing.kind == ThingKind::Bolt;
        }
        if let Some(victim) = victim.filter(|&id| self.is_exposed(id)) {
            self.strike(victim, Catcher::Thing(ThingKind::Shell));
        }
    }

    fn hit_hunter(&mut self, index: usize) -> (Target, bool) {
        let hunter = self.hunters[index];
        let target = hunter.kind.into();
        let (wounds, destroyed) = (self.rules().combat().wound)(self, target, hunter.wounds);
        self.hunters[index].wounds = wounds;
        self.hunters[index].away = destroyed;
        if destroyed {
            self.blaster.fallen.push((index, self.round.after(HUNTER_AWAY)));
        }
        (target, destroyed)
    }

    fn hit_thing(&mut self, index: usize, at: Pos) -> (Target, bool) {
        let ThingState { kind, wounds, figure, .. } = self.blaster.things[index];
        let target = Target::Thing(kind);
        let (wounds, destroyed) = match target.is_enemy() {
            true => (self.rules().combat().wound)(self, target, wounds),
            false => (0, true),
        };
        self.blaster.things[index].wounds = wounds;
        self.blaster.things[index].gone = destroyed;
        if let Some(half) = half_of(kind) {
            self.blaster.add(half, at, figure.dir.left());
            self.blaster.add(half, at, figure.dir.right());
        } else if destroyed && kind.is_foe() && self.blaster.dice.one_in(3) {
            self.drop_pickup(at);
        }
        (target, destroyed)
    }

    fn stun(&mut self, shooter: PlayerId, victim: PlayerId) -> bool {
        let is_rival = self.player(shooter).is_rival_of(self.player(victim));
        let victim = &mut self.players[victim.index()];
        let stuns =
            is_rival && victim.status == Status::Racing && victim.gunnery.stunnable <= self.round;
        if stuns {
            victim.gunnery.stunned = true;
            victim.gunnery.stun_ends = self.round.after(STUN_ROUNDS);
            victim.gunnery.stunnable = self.round.after(STUN_IMMUNITY);
        }
        stuns
    }
}
