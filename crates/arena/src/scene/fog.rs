//! One player's scene in fog. What fog hides never leaves the server.

use std::sync::Arc;

use escape_game::Match;
use escape_protocol::{PlayerDetails, Scene, SeatId};

use super::convert::{game_cell, wire_cell};
use super::{Member, details, extras, figures};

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
    let sight = game.sight(me);
    let shown = |at| sight.contains(at);
    let mut scene = common.clone();
    scene.snapshot.hunters = figures::hunters(game, shown);
    scene.snapshot.extras = extras::extras(game, members, shown);
    scene.details.decoys = details::decoys(game, members, shown);
    for player in &mut scene.snapshot.players {
        if player.figure.take_if(|figure| !shown(game_cell(figure.at))).is_some() {
            scene.details.players.entry(player.id).and_modify(hide_whereabouts);
        }
    }
    let lit = sight.runs().map(|(at, length)| (wire_cell(at), length));
    Arc::make_mut(scene.snapshot.extras.as_mut()?).lit = Some(lit.collect());
    Some(scene)
}

fn hide_whereabouts(details: &mut PlayerDetails) {
    details.keys = 0;
    details.checkpoints_passed = 0;
    details.steps_on_return = None;
    details.caught_by = None;
}
