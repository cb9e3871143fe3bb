//! Blaster and portals in snapshots.

use std::sync::Arc;

use escape_game::{self as game, Match, PlayerId};
use escape_protocol::{Extras, Gunnery, Thing};

use super::convert::{wire_cell, wire_dir, wire_thing};
use super::{Member, runners};

/// `None` for a plain game. `shown` decides which things are in it.
pub(super) fn extras(
    game: &Match,
    members: &[Member],
    shown: impl Fn(game::Pos) -> bool,
) -> Option<Arc<Extras>> {
    let blaster = game.rules().has_blaster();
    if !blaster && !game.is_foggy() && game.board().portals().is_empty() {
        return None;
    }
    let things = game.things().iter().filter(|thing| shown(thing.figure.at));
    let gunners = runners(members).filter(|_| blaster);
    Some(Arc::new(Extras {
        portals: game.board().portals().iter().map(|ends| ends.map(wire_cell)).collect(),
        blaster,
        things: things.map(thing).collect(),
        gunnery: gunners.map(|(seat, id)| (seat, gunnery(game, id))).collect(),
        sealed: game.rules().mode.goal_counts() && !game.goal_is_open(),
        lit: None,
    }))
}

fn gunnery(game: &Match, id: PlayerId) -> Gunnery {
    let gunnery = game.player(id).gunnery;
    Gunnery {
        shots: gunnery.shots,
        hits: gunnery.hits,
        pickups: gunnery.pickups,
        points: gunnery.points,
        repairs: gunnery.repairs,
        stunned: gunnery.stunned,
        rapid: gunnery.has_rapid_fire(game.round()),
        can_warp: gunnery.can_warp(game.round()),
        health: game.health(id).map(|health| (health, game.boss_health())),
    }
}

fn thing(thing: &game::Thing) -> Thing {
    let figure = thing.figure;
    Thing { kind: wire_thing(thing.kind), at: wire_cell(figure.at), dir: wire_dir(figure.dir) }
}
