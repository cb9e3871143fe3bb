//! Finds the steps and the patches that turn one scene into another.

use super::patch::Patch;
use super::round::{self, Step, after_step, step_of};
use super::things;
use crate::{Decoy, Figure, Hunter, Player, Pos, Scene, SeatId, Status};

pub(super) struct Differ {
    /// One for each figure of the old scene; `None` unless just one round has passed.
    pub(super) steps: Option<Vec<Step>>,
    pub(super) patches: Vec<Patch>,
}

impl Differ {
    pub(super) fn run(old: &Scene, new: &Scene) -> Self {
        let advanced = old.round.checked_add(1) == Some(new.round);
        let steps = advanced.then(|| Vec::with_capacity(old.players.len() + old.hunters.len()));
        let mut differ = Self { steps, patches: Vec::new() };
        differ.note(!advanced && old.round != new.round, || Patch::Round(new.round));
        Patch::of_scene(old, new, &mut differ.patches);
        differ.players(&old.players, new);
        differ.hunters(&old.hunters, &new.hunters);
        differ.note(old.things != new.things, || {
            let (fates, added) = things::fates(&old.things, &new.things);
            Patch::Things(fates, added)
        });
        differ.note(old.decoys != new.decoys, || decoys(&old.decoys, &new.decoys));
        differ
    }

    fn note(&mut self, changed: bool, patch: impl FnOnce() -> Patch) {
        if changed {
            self.patches.push(patch());
        }
    }

    /// Where the moves alone will leave a figure.
    fn moved(&mut self, old: Option<Figure>, new: Option<Figure>) -> Option<Figure> {
        let Some(steps) = &mut self.steps else { return old };
        steps.push(step_of(new));
        after_step(old, step_of(new))
    }

    fn players(&mut self, old: &[Player], new: &Scene) {
        let mut kept = 0;
        for old in old {
            if let Some(player) = new.players.get(kept).filter(|player| player.id == old.id) {
                self.player(kept as u16, old, player, new.board.start);
                kept += 1;
            } else {
                self.moved(old.figure, old.figure);
                self.patches.push(Patch::Leave(kept as u16));
            }
        }
        let joined = new.players[kept..].iter();
        self.patches.extend(joined.map(|player| Patch::Join(Box::new(player.clone()))));
    }

    fn player(&mut self, nth: u16, old: &Player, new: &Player, start: Pos) {
        // As the other end will have them, after each thing that it is told.
        let mut known = old.clone();
        if let Some(steps) = &mut self.steps {
            // No step is sent for a figure that was not shown.
            let step = old.figure.and(step_of(new.figure));
            steps.push(step);
            round::step_player(&mut known, step);
        }
        match (new.status, new.figure) {
            _ if old.status == new.status => {}
            (Status::Caught, _) => {
                round::catch(&mut known);
                self.patches.push(Patch::Catch(nth));
            }
            (Status::Shielded, Some(Figure { at, .. })) if !old.status.is_on_board() => {
                round::put_back(&mut known, at);
                let is_start = at == start;
                self.patches.push(if is_start {
                    Patch::ReturnToStart(nth)
                } else {
                    Patch::Return(nth, at)
                });
            }
            (Status::Racing, _) => {
                known.status = Status::Racing;
                self.patches.push(Patch::LowerShield(nth));
            }
            (Status::Waiting | Status::Shielded | Status::Finished | Status::Out, _) => {}
        }
        Patch::of_player(nth, &known, new, &mut self.patches);
    }

    fn hunters(&mut self, old: &[Hunter], new: &[Hunter]) {
        let kept = old.iter().zip(new).take_while(|(old, new)| old.kind == new.kind).count();
        for (index, (old, new)) in (0..).zip(old.iter().zip(&new[..kept])) {
            let moved = self.moved(old.figure, new.figure);
            self.note(moved != new.figure, || match (moved, new.figure) {
                (Some(was), Some(now)) if Figure { dir: now.dir, ..was } == now => {
                    Patch::Face(index, now.dir)
                }
                _ => Patch::PlaceHunter(index, new.figure),
            });
        }
        for dropped in &old[kept..] {
            self.moved(dropped.figure, dropped.figure);
        }
        let changed = kept < old.len().max(new.len());
        self.note(changed, || Patch::Hunters(kept as u16, new[kept..].to_vec()));
    }
}

fn decoys(old: &[Decoy<SeatId>], new: &[Decoy<SeatId>]) -> Patch {
    let gone = (0..old.len()).find(|&gone| new.starts_with(&old[gone..])).unwrap_or(old.len());
    Patch::Decoys(gone as u16, new[old.len() - gone..].to_vec())
}
