//! The difference between two scenes' details. Most rounds have none.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Annotation, BadDelta, Brief, Catcher, Decoy, Details, Player, PlayerDetails, SeatId, Snapshot,
    Status, Table,
};

/// What a new shield is guessed to last. A wrong guess costs bytes, and nothing else.
const USUAL_SHIELD: u32 = 10;

/// What turns one scene's [`Details`] into the next's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DetailsDelta(Vec<Change>);

/// Applied in order. A `u16` is a place among the players, in the order of their seats, and the
/// variants that have one are short for a `Player` with one field changed. Add variants only at
/// the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Change {
    Brief(Option<Arc<Brief>>),
    Player(SeatId, Option<PlayerDetails>),
    FirstFinish(u16, Option<u32>),
    LivesLeft(u16, Option<u32>),
    ShieldLeft(u16, u32),
    CaughtBy(u16, Catcher),
    Keys(u16, u8),
    NextCheckpoint(u16),
    CheckpointsPassed(u16, u8),
    StepsOnReturn(u16, Option<u32>),
    FlipHasDecoy(u16),
    WarpsFrom(u16, Option<u32>),
    /// Removes that many of the oldest decoys, and adds these.
    Decoys(u16, Vec<Decoy>),
    Wave(Option<u32>),
    Results(Option<Arc<Table>>),
    Standings(Option<Arc<Table>>),
    Annotations(Vec<Annotation>),
}

impl DetailsDelta {
    /// If a round was `played` between them, `old` counts as [`Details::guess_next_round`] leaves it.
    pub(crate) fn between(old: &Details, new: &Details, played: Option<&Snapshot>) -> Self {
        let mut delta = Self::default();
        delta.note(old.brief != new.brief, || Change::Brief(new.brief.clone()));
        for seat in old.players.keys().filter(|seat| !new.players.contains_key(seat)) {
            delta.0.push(Change::Player(*seat, None));
        }
        for (index, (seat, player)) in (0..).zip(&new.players) {
            let mut guessed = old.players.get(seat).cloned();
            if let Some(guessed) = &mut guessed
                && let Some(now) = played.and_then(|snapshot| snapshot.player(*seat))
            {
                guessed.shield_left = next_shield(guessed.shield_left, now);
            }
            match &guessed {
                Some(was) if was == player => {}
                Some(was) if has_short_form(was, player) => delta.player(index, was, player),
                Some(_) | None => delta.0.push(Change::Player(*seat, Some(player.clone()))),
            }
        }
        delta.note(old.decoys != new.decoys, || decoys(&old.decoys, &new.decoys));
        delta.note(old.wave != new.wave, || Change::Wave(new.wave));
        delta.note(old.results != new.results, || Change::Results(new.results.clone()));
        delta.note(old.standings != new.standings, || Change::Standings(new.standings.clone()));
        let annotations = || Change::Annotations(new.annotations.clone());
        delta.note(old.annotations != new.annotations, annotations);
        delta
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn note(&mut self, changed: bool, change: impl FnOnce() -> Change) {
        if changed {
            self.0.push(change());
        }
    }

    fn player(&mut self, index: u16, old: &PlayerDetails, new: &PlayerDetails) {
        let PlayerDetails {
            total_place_points: _,
            place_points: _,
            first_finish,
            lives_left,
            shield_left,
            caught_by,
            keys,
            checkpoints_passed: passed,
            steps_on_return: steps,
            has_decoy,
            warps_from,
        } = *new;
        self.note(old.first_finish != first_finish, || Change::FirstFinish(index, first_finish));
        self.note(old.lives_left != lives_left, || Change::LivesLeft(index, lives_left));
        self.note(old.shield_left != shield_left, || Change::ShieldLeft(index, shield_left));
        if let Some(catcher) = caught_by {
            self.note(old.caught_by != caught_by, || Change::CaughtBy(index, catcher));
        }
        self.note(old.keys != keys, || Change::Keys(index, keys));
        if old.checkpoints_passed.checked_add(1) == Some(passed) {
            self.0.push(Change::NextCheckpoint(index));
        } else {
            self.note(old.checkpoints_passed != passed, || {
                Change::CheckpointsPassed(index, passed)
            });
        }
        self.note(old.steps_on_return != steps, || Change::StepsOnReturn(index, steps));
        self.note(old.has_decoy != has_decoy, || Change::FlipHasDecoy(index));
        self.note(old.warps_from != warps_from, || Change::WarpsFrom(index, warps_from));
    }
}

/// What changes only between races has no variant of its own.
fn has_short_form(old: &PlayerDetails, new: &PlayerDetails) -> bool {
    old.total_place_points == new.total_place_points
        && old.place_points == new.place_points
        && (new.caught_by.is_some() || old.caught_by.is_none())
}

fn decoys(old: &[Decoy], new: &[Decoy]) -> Change {
    let gone = (0..old.len()).find(|&gone| new.starts_with(&old[gone..])).unwrap_or(old.len());
    Change::Decoys(gone as u16, new[old.len() - gone..].to_vec())
}

impl Details {
    /// Guesses what one round, which led to `snapshot`, did to the shields. Both ends make the same
    /// guess, so only where it is wrong is anything sent.
    pub(crate) fn guess_next_round(&mut self, snapshot: &Snapshot) {
        for player in &snapshot.players {
            if let Some(details) = self.players.get_mut(&player.id) {
                details.shield_left = next_shield(details.shield_left, player);
            }
        }
    }

    pub(crate) fn apply(&mut self, delta: DetailsDelta) -> Result<(), BadDelta> {
        for change in delta.0 {
            self.change(change).filter(|()| self.is_within_limits()).ok_or(BadDelta)?;
        }
        Ok(())
    }

    fn change(&mut self, change: Change) -> Option<()> {
        match change {
            Change::Brief(brief) => self.brief = brief,
            Change::Player(seat, Some(player)) => _ = self.players.insert(seat, player),
            Change::Player(seat, None) => _ = self.players.remove(&seat),
            Change::FirstFinish(index, round) => self.nth(index)?.first_finish = round,
            Change::LivesLeft(index, lives) => self.nth(index)?.lives_left = lives,
            Change::ShieldLeft(index, rounds) => self.nth(index)?.shield_left = rounds,
            Change::CaughtBy(index, catcher) => self.nth(index)?.caught_by = Some(catcher),
            Change::Keys(index, keys) => self.nth(index)?.keys = keys,
            Change::NextCheckpoint(index) => {
                let player = self.nth(index)?;
                player.checkpoints_passed = player.checkpoints_passed.checked_add(1)?;
            }
            Change::CheckpointsPassed(index, count) => self.nth(index)?.checkpoints_passed = count,
            Change::StepsOnReturn(index, steps) => self.nth(index)?.steps_on_return = steps,
            Change::FlipHasDecoy(index) => self.nth(index)?.has_decoy ^= true,
            Change::WarpsFrom(index, round) => self.nth(index)?.warps_from = round,
            Change::Decoys(gone, added) => {
                self.decoys = [self.decoys.get(gone.into()..)?, &added].concat();
            }
            Change::Wave(wave) => self.wave = wave,
            Change::Results(table) => self.results = table,
            Change::Standings(table) => self.standings = table,
            Change::Annotations(annotations) => self.annotations = annotations,
        }
        Some(())
    }

    fn nth(&mut self, index: u16) -> Option<&mut PlayerDetails> {
        self.players.values_mut().nth(index.into())
    }
}

fn next_shield(left: u32, player: &Player) -> u32 {
    let has_set_out = left < USUAL_SHIELD || player.figure.is_some_and(|figure| figure.stepped);
    if player.status != Status::Shielded {
        0
    } else if left == 0 {
        USUAL_SHIELD
    } else {
        left - u32::from(has_set_out)
    }
}
