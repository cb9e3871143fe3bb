//! Pickups: how they appear, and what they do.

use crate::{Event, KeySet, Match, PlayerId, Pos, ThingKind};

const MAX_PICKUPS: usize = 5;
pub(crate) const PICKUP_ROUNDS: u32 = 30;
const SHIELD_ROUNDS: u32 = 25;
const RAPID_ROUNDS: u32 = 60;

impl Match {
    /// Drops a pickup somewhere if one is due.
    pub(crate) fn sprinkle_pickups(&mut self) {
        if self.round.0 % PICKUP_ROUNDS == 1
            && let Some(at) = self.random_cell(KeySet::default(), 1)
        {
            self.drop_pickup(at);
        }
    }

    pub(super) fn drop_pickup(&mut self, at: Pos) {
        let kinds: &[_] = match (self.rules().combat().has_repairs)(self) {
            true => &[ThingKind::Shield, ThingKind::Rapid, ThingKind::Repair],
            false => &[ThingKind::Shield, ThingKind::Rapid],
        };
        if self.blaster.count(ThingKind::is_pickup) < MAX_PICKUPS {
            let kind = self.blaster.dice.pick(kinds);
            self.blaster.scatter(kind, at);
        }
    }

    /// Everyone who reaches a pickup in the same round gets it.
    pub(super) fn collect(&mut self) {
        for index in 0..self.blaster.things.len() {
            let thing = self.blaster.things[index];
            for id in self.ids().filter(|_| thing.kind.is_pickup()) {
                let player = self.player(id);
                if player.status.is_on_board() && player.figure.at == thing.figure.at {
                    self.blaster.things[index].gone = true;
                    self.pick_up(id, thing.kind);
                }
            }
        }
        self.blaster.things.retain(|thing| !thing.gone);
    }

    fn pick_up(&mut self, id: PlayerId, kind: ThingKind) {
        let player = &mut self.players[id.index()];
        player.gunnery.pickups += 1;
        if kind == ThingKind::Rapid {
            player.gunnery.rapid_ends = self.round.after(RAPID_ROUNDS);
        } else if kind == ThingKind::Shield {
            player.shield_until(self.round.after(SHIELD_ROUNDS));
        } else {
            (self.rules().combat().repair)(self, id);
        }
        self.events.push(Event::Pickup { player: id, kind });
    }
}
