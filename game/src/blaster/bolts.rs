//! Bolts and shells in flight, and what their hits do.

use super::{Target, Thing, ThingKind};
use crate::{Event, HunterKind, Match, PlayerId, Pos, State};

const BOLT_SPEED: u32 = 3;
const SHELL_SPEED: u32 = 2;
const STUN_ROUNDS: u32 = 4;
/// From one stun to the next.
const STUN_IMMUNITY: u32 = 20;
const HUNTER_AWAY: u32 = 40;

impl Target {
    /// For destroying it.
    fn points(self) -> u32 {
        match self {
            Self::Thing(ThingKind::LargeRock) => 1,
            Self::Star | Self::Thing(ThingKind::MediumRock) => 2,
            Self::Killer | Self::Thing(ThingKind::SmallRock) => 4,
            Self::Thing(ThingKind::LargeGunner) => 5,
            Self::Thing(ThingKind::SmallGunner) => 10,
            Self::Player(_) | Self::Thing(_) => 0,
        }
    }
}

impl Match {
    pub(super) fn fly_bolts(&mut self) {
        for index in self.missiles() {
            let speed = if self.blaster.things[index].kind == ThingKind::Bolt {
                BOLT_SPEED
            } else {
                SHELL_SPEED
            };
            for _ in 0..speed {
                let missile = &mut self.blaster.things[index];
                missile.gone |= !self.board.is_open(missile.figure.at, missile.figure.dir);
                if missile.gone {
                    break;
                }
                (missile.figure.at, missile.figure.stepped) =
                    (missile.figure.at.step(missile.figure.dir), true);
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
        let flies = |&index: &usize| {
            matches!(self.blaster.things[index].kind, ThingKind::Bolt | ThingKind::Shell)
        };
        let mut missiles: Vec<_> = (0..self.blaster.things.len()).filter(flies).collect();
        self.blaster.dice.shuffle(&mut missiles);
        missiles
    }

    /// Stops a missile at the first thing on its cell. Pickups lie too low to count.
    fn meet(&mut self, index: usize) {
        let Thing { id: bolt, owner, figure, kind, .. } = self.blaster.things[index];
        let at = figure.at;
        let hunter = self.hunters.iter().position(|hunter| !hunter.away && hunter.figure.at == at);
        let solid = |thing: &Thing| {
            !thing.gone && thing.figure.at == at && thing.kind != kind && !thing.kind.is_pickup()
        };
        let thing = self.blaster.things.iter().position(solid);
        let here = |&id: &PlayerId| {
            self.player(id).figure.at == at
                && self.player(id).state.is_on_board()
                && Some(id) != owner
        };
        let players: Vec<_> = self.ids().filter(here).collect();
        if hunter.is_none() && thing.is_none() && players.is_empty() {
            return;
        }
        self.blaster.things[index].gone = true;

        let victim = (!players.is_empty()).then(|| self.blaster.dice.pick(&players));
        let Some(player) = owner else {
            thing
                .filter(|&other| self.blaster.things[other].kind == ThingKind::Bolt)
                .inspect(|&bolt| self.blaster.things[bolt].gone = true);
            return victim
                .filter(|&id| self.is_exposed(id))
                .into_iter()
                .for_each(|id| self.strike(id, 1));
        };
        let hit = match (hunter, thing, victim) {
            (Some(hunter), ..) => Some(self.hit_hunter(hunter)),
            (_, Some(thing), _) => Some(self.hit_thing(thing, at)),
            (.., victim) => victim
                .filter(|&victim| self.stun(player, victim))
                .map(|victim| (Target::Player(victim), false)),
        };
        if let Some((target, destroyed)) = hit {
            let points = if destroyed { target.points() } else { 0 };
            let is_enemy =
                !matches!(target, Target::Thing(kind) if kind.is_rock() || !kind.is_foe());
            let gunnery = &mut self.players[player.index()].gunnery;
            gunnery.hits += 1;
            gunnery.points += points;
            gunnery.kills = gunnery.kills.saturating_add(u16::from(destroyed && is_enemy));
            self.events.push(Event::Hit { player, bolt, target, at, points, destroyed });
        }
    }

    /// Adds a hit to `wounds`, and says whether that is the end. Outside an encounter one hit is.
    fn wound(&mut self, wounds: u16, is_boss: bool) -> (u16, bool) {
        let Some(encounter) = self.plan.settings().encounter else { return (wounds, true) };
        let wounds = wounds.saturating_add(encounter.hero.roll_damage(&mut self.blaster.dice));
        (wounds, wounds >= encounter.enemy_health(is_boss))
    }

    fn hit_hunter(&mut self, index: usize) -> (Target, bool) {
        let (wounds, destroyed) = self.wound(self.hunters[index].wounds, false);
        let hunter = &mut self.hunters[index];
        (hunter.wounds, hunter.away) = (wounds, destroyed);
        if destroyed && self.plan.settings().encounter.is_none() {
            self.blaster.fallen.push((index, self.round.after(HUNTER_AWAY)));
        }
        (if hunter.kind == HunterKind::Star { Target::Star } else { Target::Killer }, destroyed)
    }

    fn hit_thing(&mut self, index: usize, at: Pos) -> (Target, bool) {
        let Thing { kind, wounds, figure, .. } = self.blaster.things[index];
        let (wounds, destroyed) = if kind.is_foe() && !kind.is_rock() {
            self.wound(wounds, kind.is_boss())
        } else {
            (0, true)
        };
        (self.blaster.things[index].wounds, self.blaster.things[index].gone) = (wounds, destroyed);
        let halves = match kind {
            ThingKind::LargeRock => Some(ThingKind::MediumRock),
            ThingKind::MediumRock => Some(ThingKind::SmallRock),
            _ => None,
        };
        if let Some(half) = halves {
            [figure.dir.left(), figure.dir.right()]
                .into_iter()
                .for_each(|dir| _ = self.blaster.add(half, at, dir));
        } else if destroyed && kind.is_foe() && self.blaster.dice.one_in(3) {
            self.drop_pickup(at);
        }
        (Target::Thing(kind), destroyed)
    }

    fn stun(&mut self, shooter: PlayerId, victim: PlayerId) -> bool {
        let team = self.player(shooter).entrant.team;
        let victim = &mut self.players[victim.index()];
        let is_rival = team.is_none() || victim.entrant.team != team;
        let stuns =
            is_rival && victim.state == State::Racing && victim.gunnery.stunnable <= self.round;
        if stuns {
            victim.gunnery.stunned = true;
            victim.gunnery.stun_ends = self.round.after(STUN_ROUNDS);
            victim.gunnery.stunnable = self.round.after(STUN_IMMUNITY);
        }
        stuns
    }
}
