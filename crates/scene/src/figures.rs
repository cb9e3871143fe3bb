//! The players of a scene, and all else that stands on its board.

use escape_game::{HunterState, Match, PlayerId, Pos, ThingState};
use escape_protocol::{Hunter, Player, Scene};

/// Someone in a room.
#[derive(Clone, Debug)]
pub struct Participant {
    /// What the room knows of them, such as their name and seat. The match says the rest.
    pub player: Player,
    /// Their id in the match, if they are in it.
    pub id: Option<PlayerId>,
}

pub(crate) fn player(participant: &Participant, game: Option<&Match>) -> Player {
    let in_room = participant.player.clone();
    let Some((game, id)) = game.zip(participant.id) else { return in_room };
    let player = game.player(id);
    let tally = &player.tally;
    let gunnery = &player.gunnery;
    let is_steady =
        tally.finishes > 0 || !player.is_still_in() || game.is_over() || game.wave().is_some();
    let warp_wait = gunnery.warp_wait(game.round());
    Player {
        team: player.entrant.team,
        status: player.status,
        figure: Some(player.figure),
        has_played: player.has_played(),
        score: if is_steady { game.score(id) } else { 0 },
        finishes: tally.finishes,
        first_finish: tally.first_finish.map(|round| round.0),
        best_time: tally.best_time,
        efficiency: tally.efficiency,
        caught: tally.caught,
        caught_by: player.caught_by(),
        lives_left: game.lives_left(id),
        shield_left: game.shield_left(id).unwrap_or(0),
        is_catching_up: game.is_catching_up(id),
        keys: player.keys().bits(),
        checkpoints_passed: player.checkpoints_passed(),
        steps_on_return: steps_on_return(game, id),
        has_decoy: game.has_decoy(id),
        shots: gunnery.shots,
        hits: gunnery.hits,
        bonus: gunnery.points,
        pickups: gunnery.pickups,
        stunned: gunnery.stunned,
        rapid: gunnery.has_rapid_fire(game.round()),
        warps_from: (warp_wait > 0).then(|| game.round().0 + warp_wait),
        health: game.health(id),
        ..in_room
    }
}

fn steps_on_return(game: &Match, id: PlayerId) -> Option<u32> {
    let player = game.player(id);
    if player.status.is_on_board() || !player.is_still_in() {
        return None;
    }
    let from_start = game.board().steps_to_go(game.board().start(), player.keys());
    game.steps_to_go(id).filter(|&steps| Some(steps) != from_start)
}

/// Gives `scene` the hunters, things and decoys on the cells that are `shown`.
pub(crate) fn show(
    scene: &mut Scene,
    game: &Match,
    participants: &[Participant],
    shown: impl Fn(Pos) -> bool,
) {
    let hunter = |&HunterState { kind, figure, away, .. }: &HunterState| Hunter {
        kind,
        figure: (!away && shown(figure.at)).then_some(figure),
    };
    let seat_of = |id| Some(participants.iter().find(|it| it.id == Some(id))?.player.id);
    let things = game.things().iter().map(ThingState::thing);
    let decoys = game.decoys().iter().filter(|decoy| shown(decoy.at));
    scene.hunters = game.hunters().iter().map(hunter).collect();
    scene.things = things.filter(|thing| shown(thing.at)).collect();
    scene.decoys = decoys.filter_map(|it| Some(it.owned_by(seat_of(it.owner)?))).collect();
}
