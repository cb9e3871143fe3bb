//! Blaster's part of the audit: each hit had a shot, and each recovery a cause.

use std::collections::BTreeMap;

use escape_game::{Command, Event, Order, PlayerId, Round, State, ThingKind};

use super::audit::Verdict;
use super::{Check, Marksmanship, Positions, RoundLine};

#[derive(Default)]
pub(super) struct Causes {
    /// Bolts that have hit nothing yet, and whose they are.
    unspent: BTreeMap<u32, PlayerId>,
    /// Who pulled the trigger in the latest round.
    firing: Vec<PlayerId>,
    /// Recoveries in the latest round that its events have yet to explain.
    unexplained: Vec<(Round, PlayerId, ThingKind)>,
    tallies: BTreeMap<PlayerId, Marksmanship>,
}

impl Causes {
    /// Called before the line after a round's events.
    pub(super) fn settle(&self) -> Verdict {
        let Some((round, player, what)) = self.unexplained.first() else { return Ok(()) };
        let what = if *what == ThingKind::Shield { "a shield" } else { "a life or health" };
        Err((
            Check::RecoveryWithoutCause,
            format!("in round {round} player {} gains {what} with no pickup", player.0),
        ))
    }

    pub(super) fn round(&mut self, before: Option<&Positions>, line: &RoundLine) {
        let fired = |order: &Order| {
            if let Order::Command(id, Command::Fire) = *order { Some(id) } else { None }
        };
        self.firing = line.commands.iter().filter_map(fired).collect();
        let now = &line.positions;
        for (was, is) in before.iter().flat_map(|before| &before.players).zip(&now.players) {
            let shielded = was.state == State::Racing && is.state == State::Shielded;
            let gains =
                [(is.health > was.health, ThingKind::Repair), (shielded, ThingKind::Shield)];
            self.unexplained.extend(
                gains
                    .into_iter()
                    .filter_map(|(gained, what)| gained.then_some((now.round, is.id, what))),
            );
        }
    }

    pub(super) fn event(&mut self, event: Event) -> Verdict {
        let mut explain = |who: Option<PlayerId>, what: Option<ThingKind>| {
            self.unexplained.retain(|&(_, id, kind)| {
                who.is_some_and(|who| who != id) || what.is_some_and(|what| what != kind)
            });
        };
        match event {
            Event::Shot { player, bolt } if self.firing.contains(&player) => {
                self.unspent.insert(bolt, player);
                self.tallies.entry(player).or_default().shots += 1;
            }
            Event::Shot { player, .. } => {
                return Err((
                    Check::HitWithoutShot,
                    format!("player {} shoots without the command", player.0),
                ));
            }
            Event::Hit { player, bolt, points, .. } => {
                if self.unspent.remove(&bolt) != Some(player) {
                    return Err((
                        Check::HitWithoutShot,
                        format!(
                            "player {} hits with bolt {bolt}, which they had not shot",
                            player.0
                        ),
                    ));
                }
                let tally = self.tallies.entry(player).or_default();
                (tally.hits, tally.points) = (tally.hits + 1, tally.points.saturating_add(points));
            }
            Event::Pickup { player, kind } => {
                explain(Some(player), Some(kind));
                self.tallies.entry(player).or_default().pickups += 1;
            }
            Event::Hurt { player, .. } => explain(Some(player), Some(ThingKind::Shield)),
            Event::Join { player } => {
                explain(Some(player), None);
                self.tallies.remove(&player);
            }
            Event::Renew => explain(None, Some(ThingKind::Shield)),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn tally(&self, player: PlayerId) -> Marksmanship {
        self.tallies.get(&player).copied().unwrap_or_default()
    }
}
