//! Blaster, portals and fog in snapshots. What fog hides never leaves the server.

use std::sync::Arc;

use escape_game::{self as game, Match, PlayerId};
use escape_protocol::{Dir, Extras, Gunnery, Pos, Scene, SeatId, Thing, ThingKind};

use super::Member;
use super::figures::{cell, hunters};

/// `None` for a plain game. `shown` decides which things are in it.
pub(super) fn extras(
    game: &Match,
    seats: impl Iterator<Item = (SeatId, PlayerId)>,
    shown: impl Fn(game::Pos) -> bool,
) -> Option<Arc<Extras>> {
    let blaster = game.settings().blaster;
    if !blaster && !game.is_foggy() && game.board().portals().is_empty() {
        return None;
    }
    let things = game.things().iter().filter(|thing| shown(thing.figure.at));
    Some(Arc::new(Extras {
        portals: game.board().portals().iter().map(|ends| ends.map(cell)).collect(),
        blaster,
        things: things.map(thing).collect(),
        gunnery: seats.filter(|_| blaster).map(|(seat, id)| (seat, gunnery(game, id))).collect(),
        sealed: game.settings().mode.goal_counts() && !game.goal_is_open(),
        lit: None,
    }))
}

fn gunnery(game: &Match, id: PlayerId) -> Gunnery {
    let gunnery = game.player(id).gunnery;
    let game::Gunnery { shots, hits, pickups, points, repairs, stunned, .. } = gunnery;
    let (rapid, can_warp) = (gunnery.has_rapid_fire(game.round()), gunnery.can_warp(game.round()));
    let health = game.health(id).map(|health| (health, game.boss_health()));
    Gunnery { shots, hits, pickups, points, repairs, stunned, rapid, can_warp, health }
}

fn thing(thing: &game::Thing) -> Thing {
    let kind = match thing.kind {
        game::ThingKind::Bolt => ThingKind::Bolt,
        game::ThingKind::Shell => ThingKind::Shell,
        game::ThingKind::LargeRock => ThingKind::LargeRock,
        game::ThingKind::MediumRock => ThingKind::MediumRock,
        game::ThingKind::SmallRock => ThingKind::SmallRock,
        game::ThingKind::LargeGunner => ThingKind::LargeGunner,
        game::ThingKind::SmallGunner => ThingKind::SmallGunner,
        game::ThingKind::Shield => ThingKind::Shield,
        game::ThingKind::Repair => ThingKind::Repair,
        game::ThingKind::Rapid => ThingKind::Rapid,
        game::ThingKind::Boar => ThingKind::Boar,
        game::ThingKind::Queen => ThingKind::Queen,
        game::ThingKind::Monolith => ThingKind::Monolith,
    };
    Thing { kind, at: cell(thing.figure.at), dir: Dir::ALL[thing.figure.dir as usize] }
}

/// What `viewer` sees in fog, given what watchers see. `None` if that is the same: there is no
/// fog, or the viewer is only watching.
pub fn through_fog(
    common: &Scene,
    game: &Match,
    members: &[Member],
    viewer: SeatId,
) -> Option<Scene> {
    let me = members.iter().find(|member| member.seat == viewer)?.player?;
    if !game.is_foggy() || !game.player(me).is_still_in() {
        return None;
    }
    let shown = |at| game.can_see(me, at);
    let mut scene = common.clone();
    let view = &mut scene.snapshot;
    view.hunters = hunters(game, shown);
    view.extras = extras(game, super::runners(members), shown);
    for player in &mut view.players {
        player.figure = player
            .figure
            .filter(|figure| shown(game::Pos::new(figure.at.row as i16, figure.at.col as i16)));
    }
    let lit = game.field_of_view(me);
    let runs = lit.chunk_by(|a, b| a.step(game::Dir::E) == *b);
    let runs: Vec<(Pos, u16)> = runs.map(|run| (cell(run[0]), run.len() as u16)).collect();
    Arc::make_mut(view.extras.as_mut()?).lit = Some(runs);
    Some(scene)
}
