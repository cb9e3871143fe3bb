//! The difference between two snapshots: packed moves, then patches for whatever they miss.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::extras_delta::{self, ExtrasChange};
use crate::moves::{self, Step, after_step, step_of};
use crate::{
    Board, Dir, Extras, Figure, Hunter, MatchInfo, Phase, Player, Profile, Record, Snapshot,
    Status, Text, Wire, coded_moves,
};

/// What has changed in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delta {
    /// Empty when no round has passed.
    moves: Vec<u8>,
    patches: Vec<Patch>,
}

/// What has changed in a room, in the fewer bytes of wire 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CompactDelta {
    /// Empty when no round has passed.
    moves: Vec<u8>,
    patches: Vec<Patch>,
}

/// Applied in order. Numbers are indexes into the lists as they stand by then. Add variants only
/// at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Patch {
    Status(u16, Status),
    /// Short for the status, and one more catch on the record.
    Caught(u16),
    /// Short for shielded and standing on the start, facing north.
    Returned(u16),
    /// Short for the status once a shield has ended.
    Racing(u16),
    PlacePlayer(u16, Option<Figure>),
    Record(u16, Box<Record>),
    Profile(u16, Box<Profile>),
    Join(Box<Player>),
    Leave(u16),
    /// A hunter turned without moving.
    Face(u16, Dir),
    PlaceHunter(u16, Option<Figure>),
    /// Keeps that many hunters and adds these.
    Hunters(u16, Vec<Hunter>),
    Round(u32),
    Phase(Phase),
    Notice(Option<Text>),
    Teams(Vec<i64>),
    Info(Arc<MatchInfo>),
    Board(Arc<Board>),
    Extras(Option<Arc<Extras>>),
    /// Wire 2.
    WithinExtras(ExtrasChange),
}

/// A delta named something that was not there, or went past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a delta does not fit the snapshot before it")]
pub struct BadDelta;

/// What turns `old` into `new`.
pub fn diff(old: &Snapshot, new: &Snapshot) -> Delta {
    let Differ { steps, patches } = Differ::run(old, new, Wire::FIRST);
    Delta { moves: steps.map(|steps| moves::pack(old, &steps)).unwrap_or_default(), patches }
}

impl Delta {
    /// A client of wire 1 hangs up on a name that has a joiner.
    pub(crate) fn without_joiners(mut self) -> Self {
        for patch in &mut self.patches {
            if let Patch::Profile(_, profile) = patch {
                profile.name = profile.name.without_joiners();
            } else if let Patch::Join(player) = patch {
                player.profile.name = player.profile.name.without_joiners();
            }
        }
        self
    }
}

impl CompactDelta {
    pub(crate) fn between(old: &Snapshot, new: &Snapshot) -> Self {
        let Differ { steps, patches } = Differ::run(old, new, Wire::DETAILED);
        let moves = steps.map(|steps| coded_moves::encode(old, &steps)).unwrap_or_default();
        Self { moves, patches }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.patches.is_empty()
    }

    pub(crate) fn plays_a_round(&self) -> bool {
        !self.moves.is_empty()
    }

    pub(crate) fn apply(self, snapshot: &mut Snapshot) -> Result<(), BadDelta> {
        if self.plays_a_round() {
            snapshot.play_round(coded_moves::decode(snapshot, &self.moves))?;
        }
        snapshot.patch_all(self.patches)
    }
}

struct Differ {
    /// One for each figure of the old snapshot; `None` unless just one round has passed.
    steps: Option<Vec<Step>>,
    patches: Vec<Patch>,
}

impl Differ {
    fn run(old: &Snapshot, new: &Snapshot, wire: Wire) -> Self {
        let advanced = old.round.checked_add(1) == Some(new.round);
        let steps = advanced.then(|| Vec::with_capacity(old.players.len() + old.hunters.len()));
        let mut differ = Self { steps, patches: Vec::new() };

        differ.note(!advanced && old.round != new.round, || Patch::Round(new.round));
        differ.note(old.board != new.board, || Patch::Board(new.board.clone()));
        differ.note(old.stage != new.stage, || Patch::Info(new.stage.clone()));
        differ.note(old.phase != new.phase, || Patch::Phase(new.phase));
        differ.note(old.notice != new.notice, || Patch::Notice(new.notice.clone()));
        differ.note(old.teams != new.teams, || Patch::Teams(new.teams.clone()));
        differ.extras(old, new, wire);
        differ.players(&old.players, new);
        differ.hunters(&old.hunters, &new.hunters);
        differ
    }

    fn extras(&mut self, old: &Snapshot, new: &Snapshot, wire: Wire) {
        let both = old.extras.as_ref().zip(new.extras.as_ref()).filter(|_| wire >= Wire::DETAILED);
        match both.and_then(|(old, new)| extras_delta::changes(old, new)) {
            Some(changes) => self.patches.extend(changes.into_iter().map(Patch::WithinExtras)),
            None => self.note(old.extras != new.extras, || Patch::Extras(new.extras.clone())),
        }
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

    fn players(&mut self, old: &[Player], new: &Snapshot) {
        let mut kept = 0;
        for old in old {
            if let Some(player) = new.players.get(kept).filter(|player| player.id == old.id) {
                self.player(kept as u16, old, player, &new.board);
                kept += 1;
            } else {
                self.moved(old.figure, old.figure);
                self.patches.push(Patch::Leave(kept as u16));
            }
        }
        let joined = new.players[kept..].iter();
        self.patches.extend(joined.map(|player| Patch::Join(Box::new(player.clone()))));
    }

    fn player(&mut self, index: u16, old: &Player, new: &Player, board: &Board) {
        let mut figure = self.moved(old.figure, new.figure);
        let mut record = old.record;
        if old.status != new.status {
            self.patches.push(match new.status {
                Status::Caught => {
                    record.caught = record.caught.saturating_add(1);
                    Patch::Caught(index)
                }
                Status::Shielded if new.figure == on_start(board) => {
                    figure = new.figure;
                    Patch::Returned(index)
                }
                Status::Racing => Patch::Racing(index),
                Status::Waiting | Status::Shielded | Status::Finished | Status::Out => {
                    Patch::Status(index, new.status)
                }
            });
        }
        self.note(figure != new.figure, || Patch::PlacePlayer(index, new.figure));
        self.note(record != new.record, || Patch::Record(index, Box::new(new.record)));
        self.note(old.profile != new.profile, || Patch::Profile(index, new.profile.clone().into()));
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

fn on_start(board: &Board) -> Option<Figure> {
    Some(Figure { at: board.start, dir: Dir::N, stepped: false })
}

impl Delta {
    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.patches.is_empty()
    }
}

impl Snapshot {
    /// After an error the snapshot is of no use.
    pub fn apply(&mut self, delta: Delta) -> Result<(), BadDelta> {
        if !delta.moves.is_empty() {
            self.play_round(moves::unpack(self, &delta.moves).ok_or(BadDelta)?)?;
        }
        self.patch_all(delta.patches)
    }

    fn play_round(&mut self, steps: Vec<Step>) -> Result<(), BadDelta> {
        self.round = self.round.checked_add(1).ok_or(BadDelta)?;
        let players = self.players.iter_mut().map(|player| &mut player.figure);
        let hunters = self.hunters.iter_mut().map(|hunter| &mut hunter.figure);
        for (figure, step) in players.chain(hunters).zip(steps) {
            *figure = after_step(*figure, step);
        }
        Ok(())
    }

    fn patch_all(&mut self, patches: Vec<Patch>) -> Result<(), BadDelta> {
        let mut patches = patches.into_iter();
        let fits = patches.all(|patch| self.patch(patch).is_some() && self.is_within_limits());
        fits.then_some(()).ok_or(BadDelta)
    }

    fn patch(&mut self, patch: Patch) -> Option<()> {
        fn nth<T>(list: &mut [T], index: u16) -> Option<&mut T> {
            list.get_mut(usize::from(index))
        }
        let players = &mut self.players;
        let hunters = &mut self.hunters;
        match patch {
            Patch::Status(index, status) => nth(players, index)?.status = status,
            Patch::Caught(index) => {
                let player = nth(players, index)?;
                player.status = Status::Caught;
                player.record.caught = player.record.caught.saturating_add(1);
            }
            Patch::Returned(index) => {
                let player = nth(players, index)?;
                player.status = Status::Shielded;
                player.figure = on_start(&self.board);
            }
            Patch::Racing(index) => nth(players, index)?.status = Status::Racing,
            Patch::PlacePlayer(index, figure) => nth(players, index)?.figure = figure,
            Patch::Record(index, record) => nth(players, index)?.record = *record,
            Patch::Profile(index, profile) => nth(players, index)?.profile = *profile,
            Patch::Join(player) => players.push(*player),
            Patch::Leave(index) => {
                nth(players, index)?;
                players.remove(index.into());
            }
            Patch::Face(index, dir) => nth(hunters, index)?.figure.as_mut()?.dir = dir,
            Patch::PlaceHunter(index, figure) => nth(hunters, index)?.figure = figure,
            Patch::Hunters(kept, added) => {
                hunters.truncate(kept.into());
                hunters.extend(added);
            }
            Patch::Round(round) => self.round = round,
            Patch::Phase(phase) => self.phase = phase,
            Patch::Notice(notice) => self.notice = notice,
            Patch::Teams(teams) => self.teams = teams,
            Patch::Info(info) => self.stage = info,
            Patch::Board(board) => self.board = board,
            Patch::Extras(extras) => self.extras = extras,
            Patch::WithinExtras(change) => change.apply(Arc::make_mut(self.extras.as_mut()?))?,
        }
        Some(())
    }
}
