//! One player's scene in fog. What fog hides never leaves the server.

use escape_game::Match;
use escape_protocol::{Pos, Scene, SeatId};

use crate::{Participant, figures};

/// What `viewer` sees in fog, given what watchers see. `None` if that is the same: there is no
/// fog, or the viewer is only watching.
pub fn through_fog(
    common: &Scene,
    game: &Match,
    participants: &[Participant],
    viewer: SeatId,
) -> Option<Scene> {
    let me = participants.iter().find(|it| it.player.id == viewer)?.id?;
    if !game.is_foggy() || !game.player(me).is_still_in() {
        return None;
    }
    let sight = game.sight(me);
    let mut scene = Scene { lit: Some(sight.runs().collect()), ..common.clone() };
    figures::show(&mut scene, game, participants, |at| sight.contains(at));
    for player in &mut scene.players {
        if player.figure.take_if(|figure| !sight.contains(figure.at)).is_some() {
            // Each of these would say where they are.
            player.keys = 0;
            player.checkpoints_passed = 0;
            player.steps_on_return = None;
            player.caught_by = None;
        }
    }
    Some(scene)
}

/// All that a watcher sees of a board in fog, as runs eastward.
pub fn edge_of(game: &Match) -> Vec<(Pos, u16)> {
    let (rows, cols) = (game.board().rows() as i16, game.board().cols() as i16);
    let runs = |row| match row == 0 || row == rows - 1 {
        true => vec![(Pos::new(row, 0), cols as u16)],
        false => vec![(Pos::new(row, 0), 1), (Pos::new(row, cols - 1), 1)],
    };
    (0..rows).flat_map(runs).collect()
}
