//! Pickups, and the health that a repair gives back in an encounter.

use super::ThingKind;
use crate::{Event, Match, PlayerId, Pos};

const MAX_PICKUPS: usize = 5;
const PICKUP_ROUNDS: u32 = 30;
const SHIELD_ROUNDS: u32 = 25;
const RAPID_ROUNDS: u32 = 60;
/// After a hurt, so that one hunter does not drain a hero in a moment.
const RECOVERY_ROUNDS: u32 = 5;
/// In an encounter pickups stop coming, so that waiting heals nobody.
const ENCOUNTER_PICKUPS: u32 = 3;

impl Match {
    pub(super) fn sprinkle_pickups(&mut self) {
        let dried_up = self.settings().encounter.is_some()
            && self.round.0 >= ENCOUNTER_PICKUPS * PICKUP_ROUNDS;
        if self.round.0 % PICKUP_ROUNDS == 1 && !dried_up {
            self.random_cell(1).into_iter().for_each(|at| self.drop_pickup(at));
        }
    }

    /// Repairs appear only where there is something to repair.
    pub(super) fn drop_pickup(&mut self, at: Pos) {
        let mends = self.settings().encounter.is_some()
            || (self.rules().caught_return && self.plan.lives().is_some());
        let kinds = [ThingKind::Shield, ThingKind::Rapid, ThingKind::Repair];
        if self.blaster.count(ThingKind::is_pickup) < MAX_PICKUPS {
            let kind = self.blaster.dice.pick(&kinds[..2 + usize::from(mends)]);
            self.blaster.scatter(kind, at);
        }
    }

    /// Everyone who reaches a pickup in the same round gets it.
    pub(super) fn collect(&mut self) {
        for index in 0..self.blaster.things.len() {
            let (kind, at) =
                (self.blaster.things[index].kind, self.blaster.things[index].figure.at);
            for id in self.ids().filter(|_| kind.is_pickup()) {
                if self.player(id).state.is_on_board() && self.player(id).figure.at == at {
                    self.blaster.things[index].gone = true;
                    self.pick_up(id, kind);
                }
            }
        }
        self.blaster.things.retain(|thing| !thing.gone);
    }

    fn pick_up(&mut self, id: PlayerId, kind: ThingKind) {
        let (player, encounter) = (&mut self.players[id.index()], self.plan.settings().encounter);
        let gunnery = &mut player.gunnery;
        gunnery.pickups += 1;
        match (kind, encounter) {
            (ThingKind::Rapid, _) => gunnery.rapid_ends = self.round.after(RAPID_ROUNDS),
            (ThingKind::Repair, Some(encounter)) => {
                gunnery.wounds = gunnery.wounds.saturating_sub(encounter.hero.max_health / 4)
            }
            (ThingKind::Repair, None) => {
                gunnery.repairs = player.tally.caught.min(gunnery.repairs + 1)
            }
            _ => player.shield_until(self.round.after(SHIELD_ROUNDS)),
        }
        self.events.push(Event::Pickup { player: id, kind });
    }

    /// A catch; or in an encounter a hurt, `force` times an ordinary enemy's.
    pub(crate) fn strike(&mut self, id: PlayerId, force: u16) {
        let Some(encounter) = self.settings().encounter else { return self.catch(id) };
        let (player, damage) = (&mut self.players[id.index()], encounter.damage(force));
        player.gunnery.wounds = player.gunnery.wounds.saturating_add(damage);
        player.shield_until(self.round.after(RECOVERY_ROUNDS));
        self.events.push(Event::Hurt { player: id, damage });
        if self.health(id) == Some(0) {
            self.catch(id);
        }
    }

    /// In an encounter.
    pub fn health(&self, id: PlayerId) -> Option<u16> {
        Some(
            self.settings()
                .encounter?
                .hero
                .max_health
                .saturating_sub(self.player(id).gunnery.wounds),
        )
    }

    pub fn boss_health(&self) -> Option<u16> {
        Some(self.settings().encounter?.enemy_health(true).saturating_sub(self.boss()?.wounds))
    }
}
