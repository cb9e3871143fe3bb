//! Everything that moves, told in a few bytes a round.
//!
//! Figures are numbered: the players in the order of their cards, and then the rest. Nearly all
//! take the step that they took in the last round, so a page repeats that step unless it is told
//! otherwise.

use std::ops::Range;

use escape_protocol::{HunterKind, Player, Pos, Scene, SeatId, Status, ThingKind};
use serde::Serialize;

/// Standing still, and the four directions.
const STEPS: usize = 5;
const HIDE: usize = STEPS;
const PUT: usize = STEPS + 1;
const CHANGES: usize = STEPS + 2;
/// The character that stands for 0. JSON must escape some of those before it.
const ZERO: u32 = '#' as u32;
const SURROGATES: Range<u32> = 0xd800..0xe000;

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

/// Changes to figures, as numbers of one character each. A change begins with seven times the count
/// of figures since the last change, plus one of these:
///
/// - 0 to 4: from now on the figure steps nowhere, N, E, S or W.
/// - 5: it is hidden.
/// - 6: it stands still with the look, and on the row and column, that follow. A look is given by
///   its place in the room's `looks`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moves(String);

impl Moves {
    fn push(&mut self, number: usize) {
        let code = ZERO + number as u32;
        let gap = if code < SURROGATES.start { 0 } else { SURROGATES.len() as u32 };
        self.0.extend(char::from_u32(code + gap));
    }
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
    /// All that have been used.
    pub(super) looks: Vec<Look>,
}

impl Figures {
    pub(super) fn are(&self, figures: &[Option<Figure>]) -> bool {
        self.shown == figures
    }

    /// What takes the page to `figures`. The other half is `#move` in room.js.
    pub(super) fn moves(&mut self, figures: Vec<Option<Figure>>) -> Moves {
        let slots = self.shown.len().max(figures.len());
        self.steps.resize(slots, 0);
        let mut moves = Moves::default();
        let mut next_slot = 0;
        for (slot, step) in self.steps.iter_mut().enumerate() {
            let old = self.shown.get(slot).copied().flatten();
            let new = figures.get(slot).copied().flatten();
            let Some(change) = change(old, new, step) else { continue };
            moves.push((slot - next_slot) * CHANGES + change);
            next_slot = slot + 1;
            if let Some(Figure { look, at }) = new.filter(|_| change == PUT) {
                if !self.looks.contains(&look) {
                    self.looks.push(look);
                }
                moves.push(self.looks.iter().take_while(|&&other| other != look).count());
                moves.push(at.row.max(0) as usize);
                moves.push(at.col.max(0) as usize);
            }
        }
        self.shown = figures;
        moves
    }
}

fn change(old: Option<Figure>, new: Option<Figure>, step: &mut usize) -> Option<usize> {
    let Some(new) = new else { return old.map(|_| HIDE) };
    let old = old.filter(|old| old.look == new.look);
    match old.and_then(|old| step_between(old.at, new.at)) {
        Some(taken) => (std::mem::replace(step, taken) != taken).then_some(taken),
        None => {
            *step = 0;
            Some(PUT)
        }
    }
}

fn step_between(from: Pos, to: Pos) -> Option<usize> {
    /// Indexed by the rows and the columns moved, each plus one, and numbered as in [`Moves`].
    const STEP: [[Option<usize>; 3]; 3] =
        [[None, Some(1), None], [Some(4), Some(0), Some(2)], [None, Some(3), None]];
    let index = |from: i16, to: i16| usize::from(to.wrapping_sub(from).wrapping_add(1) as u16);
    *STEP.get(index(from.row, to.row))?.get(index(from.col, to.col))?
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
    let count = players.len() + hunters.len() + things.len() + decoys.len();
    let mut figures = Vec::with_capacity(count);
    figures.extend(players);
    figures.extend(hunters);
    figures.extend(things);
    figures.extend(decoys);
    figures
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
        let mut sent = |figures| -> Vec<u32> {
            page.moves(figures).0.chars().map(|code| u32::from(code) - ZERO).collect()
        };
        assert_eq!(sent(vec![star(1, 1), None, star(5, 4)]), [6, 0, 1, 1, 13, 0, 5, 4]);
        assert_eq!(sent(vec![star(1, 2), None, star(4, 4)]), [2, 8]);
        assert!(sent(vec![star(1, 3), None, star(3, 4)]).is_empty());
        assert_eq!(sent(vec![star(1, 4), None, star(3, 4)]), [14]);
        assert_eq!(sent(vec![star(9, 9)]), [6, 0, 9, 9, 12]);
        assert!(sent(vec![star(9, 9)]).is_empty());
    }

    #[test]
    fn every_number_has_a_character_of_its_own() {
        let mut moves = Moves::default();
        for number in 0..100_000 {
            moves.push(number);
        }
        assert!(moves.0.chars().count() == 100_000 && moves.0.chars().is_sorted_by(|a, b| a < b));
    }
}
