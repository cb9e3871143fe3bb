//! What a round's moves do to a scene. Both ends work it out alike, so patches are sent only for
//! what then differs. A wrong guess here costs bytes, and nothing else.

use crate::{Dir, Figure, Player, Pos, Scene, Status};

/// The way that a figure goes in one round; `None` if it stands still.
pub(super) type Step = Option<Dir>;

/// What a new shield is guessed to last.
const USUAL_SHIELD: u32 = 10;

pub(super) fn step_of(figure: Option<Figure>) -> Step {
    figure?.heading()
}

pub(super) fn after_step(figure: Option<Figure>, step: Step) -> Option<Figure> {
    figure.map(|figure| match step {
        Some(dir) => Figure { at: figure.at.step(dir), dir, stepped: true },
        None => Figure { stepped: false, ..figure },
    })
}

pub(super) fn step_player(player: &mut Player, step: Step) {
    player.figure = after_step(player.figure, step);
    player.has_played |= step.is_some();
    if step.is_some() || player.shield_left < USUAL_SHIELD {
        player.shield_left = player.shield_left.saturating_sub(1);
    }
}

pub(super) fn catch(player: &mut Player) {
    player.status = Status::Caught;
    player.caught = player.caught.saturating_add(1);
}

pub(super) fn put_back(player: &mut Player, at: Pos) {
    player.status = Status::Shielded;
    player.figure = Some(Figure::standing(at, Dir::N));
    player.shield_left = USUAL_SHIELD;
    player.steps_on_return = None;
}

/// `steps` has one for each player, and then one for each hunter.
pub(super) fn play(scene: &mut Scene, steps: Vec<Step>) -> Option<()> {
    scene.round = scene.round.checked_add(1)?;
    let mut steps = steps.into_iter();
    for player in &mut scene.players {
        step_player(player, steps.next()?);
    }
    for hunter in &mut scene.hunters {
        hunter.figure = after_step(hunter.figure, steps.next()?);
    }
    Some(())
}
