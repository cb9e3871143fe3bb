//! Blaster's part of the audit: each hit had a shot, and each recovery a cause.

use std::collections::BTreeMap;

use escape_game::{Command, Event, Order, PlayerId, Round, Status, ThingKind};

use super::{Breach, Verdict, require};
use crate::trace::{Check, Frame, Marksmanship};

#[derive(Default)]
pub(super) struct Shooting {
    /// Bolts that have hit nothing yet, and whose they are.
    unspent: BTreeMap<u32, PlayerId>,
    /// The latest round's commands.
    orders: Vec<Order>,
    /// Recoveries in the latest round that its events have yet to explain.
    unexplained: Vec<Recovery>,
    tallies: BTreeMap<PlayerId, Marksmanship>,
}

struct Recovery {
    round: Round,
    player: PlayerId,
    /// The pickup that would give it.
    kind: ThingKind,
}

impl Shooting {
    /// Called before the line after a round's events.
    pub(super) fn settle(&self) -> Verdict {
        let Some(Recovery { round, player, kind }) = self.unexplained.first() else {
            return Ok(());
        };
        let what = if *kind == ThingKind::Shield { "a shield" } else { "a life or health" };
        let message = format!("in round {round} player {} gains {what} with no pickup", player.0);
        Err(Breach::new(Check::RecoveryWithoutCause, message))
    }

    pub(super) fn round(&mut self, before: Option<&Frame>, frame: &Frame, has_catch_up: bool) {
        self.orders.clone_from(&frame.commands);
        for (was, is) in before.iter().flat_map(|before| &before.players).zip(&frame.players) {
            let recovery = |kind| Recovery { round: frame.round, player: is.id, kind };
            if is.health > was.health {
                self.unexplained.push(recovery(ThingKind::Repair));
            }
            if was.state == Status::Racing && is.state == Status::Shielded && !has_catch_up {
                self.unexplained.push(recovery(ThingKind::Shield));
            }
        }
    }

    pub(super) fn event(&mut self, event: Event) -> Verdict {
        match event {
            Event::Shot { player, bolt } => {
                let fired = self.orders.contains(&Order::Command(player, Command::Fire));
                require(fired, Check::HitWithoutShot, || {
                    format!("player {} shoots without the command", player.0)
                })?;
                self.unspent.insert(bolt, player);
                self.tallies.entry(player).or_default().shots += 1;
            }
            Event::Hit { player, bolt, points, .. } => {
                require(self.unspent.remove(&bolt) == Some(player), Check::HitWithoutShot, || {
                    format!("player {} hits with bolt {bolt}, which they had not shot", player.0)
                })?;
                let tally = self.tallies.entry(player).or_default();
                tally.hits += 1;
                tally.points = tally.points.saturating_add(points);
            }
            Event::Pickup { player, kind } => {
                self.explain(|it| it.player == player && it.kind == kind);
                self.tallies.entry(player).or_default().pickups += 1;
            }
            Event::Hurt { player, .. } => {
                self.explain(|it| it.player == player && it.kind == ThingKind::Shield);
            }
            Event::Join { player } => {
                self.explain(|it| it.player == player);
                self.tallies.remove(&player);
            }
            Event::Renew | Event::Wave { .. } => self.explain(|it| it.kind == ThingKind::Shield),
            _ => {}
        }
        Ok(())
    }

    fn explain(&mut self, is_explained: impl Fn(&Recovery) -> bool) {
        self.unexplained.retain(|recovery| !is_explained(recovery));
    }

    pub(super) fn tally(&self, player: PlayerId) -> Marksmanship {
        self.tallies.get(&player).copied().unwrap_or_default()
    }
}
