//! Everything that moves, told in a few bytes a round.
//!
//! Figures are numbered: the players in the order of their cards, and then the rest. Nearly all
//! take the step that they took in the last round, so a page repeats that step unless it is told
//! otherwise.

use escape_protocol::{Dir, HunterKind, Player, Pos, Scene, SeatId, Status, ThingKind};
use serde::Serialize;

/// Standing still, and the four directions.
const STEPS: usize = 5;

/// What to draw. Each has a picture in sprites.js.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Look {
    You,
    Player,
    Shielded,
    Stunned,
    Caught,
    Decoy,
    /// Fainter than the viewer's own, as a class drops dozens.
    RivalDecoy,
    Star,
    Killer,
    Goal,
    ClosedGoal,
    Portal,
    Key,
    Checkpoint,
    /// A cell that a bot has marked.
    Pin,
    Bolt,
    Shell,
    LargeRock,
    MediumRock,
    SmallRock,
    LargeGunner,
    SmallGunner,
    Boss,
    Shield,
    Repair,
    Rapid,
}

/// A change to one figure. Each begins with how many figures lie between it and the last change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Move {
    /// That count times five, plus the step from now on: none, N, E, S or W.
    Turn(usize),
    /// Stands on a row and column, with a new look.
    Put(usize, Look, i16, i16),
    Hide([usize; 1]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Figure {
    look: Look,
    at: Pos,
}

/// The figures as a page has them.
#[derive(Default)]
pub(super) struct Figures {
    shown: Vec<Option<Figure>>,
    steps: Vec<usize>,
}

impl Figures {
    pub(super) fn are(&self, figures: &[Option<Figure>]) -> bool {
        self.shown == figures
    }

    /// What takes the page to `figures`. The other half is `#move` in room.js.
    pub(super) fn moves(&mut self, figures: Vec<Option<Figure>>) -> Vec<Move> {
        let slots = self.shown.len().max(figures.len());
        self.steps.resize(slots, 0);
        let mut moves = Vec::new();
        let mut skipped = 0;
        for (slot, step) in self.steps.iter_mut().enumerate() {
            let old = self.shown.get(slot).copied().flatten();
            let new = figures.get(slot).copied().flatten();
            match change(old, new, step, skipped) {
                Some(change) => {
                    moves.push(change);
                    skipped = 0;
                }
                None => skipped += 1,
            }
        }
        self.shown = figures;
        moves
    }
}

fn change(
    old: Option<Figure>,
    new: Option<Figure>,
    step: &mut usize,
    skipped: usize,
) -> Option<Move> {
    let Some(new) = new else { return old.map(|_| Move::Hide([skipped])) };
    let old = old.filter(|old| old.look == new.look);
    match old.and_then(|old| step_between(old.at, new.at)) {
        Some(taken) if taken == *step => None,
        Some(taken) => {
            *step = taken;
            Some(Move::Turn(skipped * STEPS + taken))
        }
        None => {
            *step = 0;
            Some(Move::Put(skipped, new.look, new.at.row, new.at.col))
        }
    }
}

fn step_between(from: Pos, to: Pos) -> Option<usize> {
    let neighbours = Dir::ALL.map(|dir| from.step(dir));
    std::iter::once(from).chain(neighbours).position(|at| at == to)
}

pub(super) fn figures(scene: &Scene, me: Option<SeatId>) -> Vec<Option<Figure>> {
    let players = scene.players.iter().map(player_figure);
    let hunters = scene.hunters.iter().map(|hunter| {
        let look = match hunter.kind {
            HunterKind::Star => Look::Star,
            HunterKind::Killer => Look::Killer,
        };
        Some(Figure { look, at: hunter.figure?.at })
    });
    let things = scene.things.iter();
    let things = things.map(|thing| Some(Figure { look: thing_look(thing.kind), at: thing.at }));
    let decoys = scene.decoys.iter().map(|decoy| {
        let look = if Some(decoy.owner) == me { Look::Decoy } else { Look::RivalDecoy };
        Some(Figure { look, at: decoy.at })
    });
    players.chain(hunters).chain(things).chain(decoys).collect()
}

fn player_figure(player: &Player) -> Option<Figure> {
    let look = match player.status {
        Status::Waiting | Status::Finished | Status::Out => return None,
        Status::Caught => Look::Caught,
        Status::Shielded | Status::Racing if player.stunned => Look::Stunned,
        Status::Shielded => Look::Shielded,
        Status::Racing => Look::Player,
    };
    Some(Figure { look, at: player.figure?.at })
}

fn thing_look(kind: ThingKind) -> Look {
    match kind {
        ThingKind::Bolt => Look::Bolt,
        ThingKind::Shell => Look::Shell,
        ThingKind::LargeRock => Look::LargeRock,
        ThingKind::MediumRock => Look::MediumRock,
        ThingKind::SmallRock => Look::SmallRock,
        ThingKind::LargeGunner => Look::LargeGunner,
        ThingKind::SmallGunner => Look::SmallGunner,
        ThingKind::Shield => Look::Shield,
        ThingKind::Repair => Look::Repair,
        ThingKind::Rapid => Look::Rapid,
        ThingKind::Boar | ThingKind::Queen | ThingKind::Monolith => Look::Boss,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn star(row: i16, col: i16) -> Option<Figure> {
        Some(Figure { look: Look::Star, at: Pos { row, col } })
    }

    #[test]
    fn only_a_change_of_step_is_sent() {
        let mut page = Figures::default();
        let mut sent = |figures| serde_json::to_string(&page.moves(figures)).unwrap();
        assert_eq!(sent(vec![star(1, 1), None, star(5, 5)]), r#"[[0,"star",1,1],[1,"star",5,5]]"#);
        assert_eq!(sent(vec![star(1, 2), None, star(4, 5)]), "[2,6]");
        assert_eq!(sent(vec![star(1, 3), None, star(3, 5)]), "[]");
        assert_eq!(sent(vec![star(1, 4), None, star(3, 5)]), "[10]");
        assert_eq!(sent(vec![star(9, 9)]), r#"[[0,"star",9,9],[1]]"#);
        assert_eq!(sent(vec![star(9, 9)]), "[]");
    }
}
