//! How an encounter differs from plain Blaster: health in place of lives, enemies that take several
//! hits and never come back, and bosses.

use super::Encounter;
use crate::blaster::{ARCADE, Combat, GUNNER_ARRIVAL_ROUNDS, PICKUP_ROUNDS};
use crate::{Catcher, Dir, Event, HunterKind, Match, PlayerId, Pos, Target, ThingKind, ThingState};

/// After a hurt, so that one hunter does not drain a hero in a moment.
const RECOVERY_ROUNDS: u32 = 5;
/// Pickups and gunners stop coming, so that waiting heals nobody and earns nothing.
const PICKUPS: u32 = 3;
const GUNNERS: u32 = 2;
const QUEENS_BROOD: usize = 14;

pub(crate) const COMBAT: Combat = Combat {
    furnish,
    replenish,
    opening_wounds: |game| encounter(game).hero.max_health.saturating_sub(encounter(game).health),
    strike: hurt,
    force,
    wound,
    has_repairs: |_| true,
    repair: heal,
    act,
    guardian: |game| game.things().iter().find(|thing| thing.kind.is_boss()),
    is_the_aim: true,
    ..ARCADE
};

fn encounter(game: &Match) -> Encounter {
    game.rules().encounter.expect("only a match with an encounter has this combat")
}

fn is_boss(target: Target) -> bool {
    matches!(target, Target::Thing(kind) if kind.is_boss())
}

fn force(by: Catcher) -> u16 {
    1 + u16::from(matches!(by, Catcher::Thing(kind) if kind.is_boss()))
}

fn furnish(game: &mut Match) {
    if let Some(boss) = encounter(game).boss.filter(|kind| kind.is_boss()) {
        game.blaster.scatter(boss, game.board.goal());
    }
}

fn replenish(game: &mut Match) {
    if game.round.0 < PICKUPS * PICKUP_ROUNDS {
        game.sprinkle_pickups();
    }
    if game.round.0 < GUNNERS * GUNNER_ARRIVAL_ROUNDS {
        game.send_gunner();
    }
}

fn hurt(game: &mut Match, id: PlayerId, by: Catcher) {
    let damage = encounter(game).damage(force(by));
    let player = &mut game.players[id.index()];
    player.gunnery.wounds = player.gunnery.wounds.saturating_add(damage);
    player.shield_until(game.round.after(RECOVERY_ROUNDS));
    game.events.push(Event::Hurt { player: id, damage });
    if game.health(id) == Some(0) {
        game.catch(id, by);
    }
}

fn wound(game: &mut Match, target: Target, wounds: u16) -> (u16, bool) {
    let encounter = encounter(game);
    let wounds = wounds.saturating_add(encounter.hero.roll_damage(&mut game.blaster.dice));
    (wounds, wounds >= encounter.enemy_health(is_boss(target)))
}

fn heal(game: &mut Match, id: PlayerId) {
    let healed = encounter(game).hero.max_health / 4;
    let gunnery = &mut game.players[id.index()].gunnery;
    gunnery.wounds = gunnery.wounds.saturating_sub(healed);
}

fn act(game: &mut Match, foe: &mut ThingState, target: Option<Pos>) {
    if foe.kind == ThingKind::Boar {
        boar(game, foe, target);
    } else if foe.kind == ThingKind::Queen {
        queen(game, foe);
    } else if foe.kind == ThingKind::Monolith {
        monolith(game, foe, target);
    } else {
        game.act(foe, target);
    }
}

/// The Boar plods, and charges at whoever it sees straight ahead.
fn boar(game: &mut Match, boar: &mut ThingState, target: Option<Pos>) {
    if let Some(dir) = game.line_of_fire(boar, target) {
        boar.figure.dir = dir;
        game.board.step(&mut boar.figure);
    } else if game.is_due(boar, 2) {
        game.prowl(boar, target);
    }
}

/// The Queen keeps to herself, and breeds.
fn queen(game: &mut Match, queen: &mut ThingState) {
    if game.is_due(queen, 15) && game.hunters.len() < QUEENS_BROOD {
        game.spawn(HunterKind::Star, queen.figure.at);
    } else if game.is_due(queen, 2) {
        game.prowl(queen, None);
    }
}

/// The Monolith creeps up, and fires all four ways.
fn monolith(game: &mut Match, monolith: &mut ThingState, target: Option<Pos>) {
    if game.is_due(monolith, 7) {
        for dir in Dir::ALL {
            game.blaster.add(ThingKind::Shell, monolith.figure.at, dir);
        }
    } else if game.is_due(monolith, 4) {
        game.prowl(monolith, target);
    }
}

impl Match {
    /// The hero's health, in an encounter.
    pub fn health(&self, id: PlayerId) -> Option<u16> {
        let full = self.rules().encounter?.hero.max_health;
        Some(full.saturating_sub(self.player(id).gunnery.wounds))
    }

    /// The boss's health, while it lives.
    pub fn boss_health(&self) -> Option<u16> {
        let full = self.rules().encounter?.enemy_health(true);
        Some(full.saturating_sub(self.guardian()?.wounds))
    }
}
