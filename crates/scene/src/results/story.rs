//! What each player did in a race, gathered round by round.

use std::collections::{BTreeMap, BTreeSet};

use escape_game::{
    Catcher, Dir, Event, HunterState, Match, Order, PlayerId, Pos, Recording, Status,
};
use escape_protocol::Results;

/// Two cells apart or less is "near" for a hunter, and "the same spot" for catches.
pub(super) const NEAR: u32 = 2;
/// An escape counts once the player has stayed free for so many rounds.
const ROUNDS_TO_GET_AWAY: u32 = 5;
/// Before this, places say more about the start than about the race.
const ROUNDS_TO_SETTLE: u32 = 50;
const ROUNDS_BETWEEN_PLACES: u32 = 10;
/// Rounds × players × hunters. A larger race would keep its results waiting.
const MAX_WORK: usize = 50_000_000;

/// A race, as far as it has been watched.
pub struct Story {
    /// In the order of their ids.
    pub(super) players: Vec<PlayerStory>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lap {
    pub(super) rounds: u32,
    pub(super) steps: u32,
    pub(super) catches: u32,
}

/// The rounds in which a player got no further than they had been, by their cause. A catch costs the
/// rounds off the board and the steps back to where it happened.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    pub(super) catches: u32,
    pub(super) detours: u32,
    pub(super) standing: u32,
}

#[derive(Clone, Default)]
pub(super) struct PlayerStory {
    /// Those that were finished.
    pub(super) laps: Vec<Lap>,
    pub(super) losses: Losses,
    pub(super) catches: Vec<Pos>,
    pub(super) killer_catches: u32,
    /// Times that a wall turned them round.
    pub(super) bounces: u32,
    pub(super) decoys: u32,
    /// The most hunters that came up to one decoy from further off.
    pub(super) best_decoy: u32,
    /// The most hunters that were near when one was beside them, and they got away.
    pub(super) best_escape: u32,
    pub(super) lowest_place: u16,
    lap: Lap,
    path: Vec<Pos>,
    quickest_path: Vec<Pos>,
    furthest: u64,
    progress: u64,
    /// The steps that catches have taken from them, and that they have yet to run again.
    owed: u32,
    heading: Option<Dir>,
    /// While their decoy stands. A catch spoils it.
    lure: Option<Lure>,
    /// Each close call that may yet end in a catch: its round, and its hunters.
    close_calls: Vec<(u32, u32)>,
}

/// Hunters, by their places in the match's list.
#[derive(Clone, Default)]
struct Lure {
    near_at_first: BTreeSet<usize>,
    drawn: BTreeSet<usize>,
}

/// The hunters that are no more than `reach` cells from `at`.
fn hunters_near(game: &Match, at: Pos, reach: u32) -> impl Iterator<Item = usize> {
    let is_near =
        move |hunter: &HunterState| !hunter.away && hunter.figure.at.distance(at) <= reach;
    game.hunters().iter().enumerate().filter(move |(_, hunter)| is_near(hunter)).map(|(nth, _)| nth)
}

impl Story {
    /// For a match at round 0.
    pub fn new(game: &Match) -> Self {
        Self { players: vec![PlayerStory::default(); game.players().len()] }
    }

    /// Of `game`, by playing it again. `None` if that would take long, or the recording is not
    /// whole, or if an endless match has had newcomers or a new board.
    pub fn of(game: &Match, recording: &Recording) -> Option<Self> {
        let rounds = recording.rounds.len();
        let work = rounds.saturating_mul(game.players().len() * game.hunters().len().max(1));
        let has_joins = recording.rounds.iter().flatten().any(|it| matches!(it, Order::Join(_)));
        let has_changed = has_joins || game.board() != game.plan().board();
        if work > MAX_WORK || rounds != game.round().0 as usize || has_changed {
            return None;
        }
        let mut story = Self::new(game);
        recording.replay(|game| story.watch(game));
        Some(story)
    }

    /// Takes in the round that has just been played.
    pub fn watch(&mut self, game: &Match) {
        let round = game.round().0;
        if round == 0 {
            return;
        }
        for (id, player) in game.ids().zip(&mut self.players) {
            player.follow(game, id);
        }
        for &event in game.events() {
            match event {
                Event::Caught { player, at } => {
                    let is_killers = game.player(player).caught_by() == Some(Catcher::Killer);
                    self.players[player.index()].note_catch(at, is_killers);
                }
                Event::Finish { player, .. } => self.players[player.index()].note_finish(),
                Event::Decoy { player, at } => {
                    let player = &mut self.players[player.index()];
                    player.decoys += 1;
                    let near_at_first = hunters_near(game, at, NEAR).collect();
                    player.lure = Some(Lure { near_at_first, ..Lure::default() });
                }
                _ => {}
            }
        }
        for (id, player) in game.ids().zip(&mut self.players) {
            player.count_losses(game, id);
            player.watch_hunters(game, id);
        }
        let has_places = game.rules().mode.goal_counts() && round >= ROUNDS_TO_SETTLE;
        if has_places && round.is_multiple_of(ROUNDS_BETWEEN_PLACES) {
            self.note_places(game);
        }
    }

    fn note_places(&mut self, game: &Match) {
        for (player, placing) in self.players.iter_mut().zip(game.placings()) {
            player.lowest_place = player.lowest_place.max(placing.place as u16);
        }
    }

    pub(super) fn route(&self, id: PlayerId) -> Vec<Pos> {
        let player = &self.players[id.index()];
        if player.laps.is_empty() { player.path.clone() } else { player.quickest_path.clone() }
    }

    /// The worst cells first.
    pub(super) fn catches(&self) -> Vec<(Pos, u16)> {
        let mut counts = BTreeMap::<Pos, u16>::new();
        for &at in self.players.iter().flat_map(|player| &player.catches) {
            let count = counts.entry(at).or_default();
            *count = count.saturating_add(1);
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.truncate(Results::MAX_CATCHES);
        counts
    }
}

impl PlayerStory {
    /// How much quicker their best lap was than their first.
    pub(super) fn improvement(&self) -> u32 {
        let best = self.laps.iter().map(|lap| lap.rounds).min();
        self.laps.first().zip(best).map_or(0, |(first, best)| first.rounds - best)
    }

    fn follow(&mut self, game: &Match, id: PlayerId) {
        let player = game.player(id);
        if game.events().contains(&Event::Return { player: id }) && self.path.is_empty() {
            // The game does not count the round between two laps either.
            return;
        }
        self.lap.rounds += 1;
        let heading = std::mem::replace(&mut self.heading, player.figure.heading());
        if player.figure.stepped {
            let came_from = player.figure.at.step(player.figure.dir.reverse());
            let is_bounce = |dir: Dir| {
                dir == player.figure.dir.reverse() && game.board().is_wall(came_from.step(dir))
            };
            self.bounces += u32::from(heading.is_some_and(is_bounce));
            self.lap.steps += 1;
            if self.path.len() < Results::MAX_ROUTE {
                self.path.push(player.figure.at);
            }
        }
    }

    fn note_catch(&mut self, at: Pos, is_killers: bool) {
        self.catches.push(at);
        self.killer_catches += u32::from(is_killers);
        self.lap.catches += 1;
        self.lure = None;
        self.close_calls.clear();
    }

    fn note_finish(&mut self) {
        let path = std::mem::take(&mut self.path);
        if self.laps.iter().all(|lap| self.lap.rounds < lap.rounds) {
            self.quickest_path = path;
        }
        self.laps.push(std::mem::take(&mut self.lap));
    }

    fn count_losses(&mut self, game: &Match, id: PlayerId) {
        let (player, progress) = (game.player(id), game.progress(id));
        let before = std::mem::replace(&mut self.progress, progress);
        let is_between_laps = self.lap.rounds == 0;
        let is_back = game.events().contains(&Event::Return { player: id });
        if progress > self.furthest {
            (self.furthest, self.owed) = (progress, 0);
        } else if player.is_still_in() && !is_between_laps && !player.gunnery.stunned {
            if player.status == Status::Caught || is_back {
                let setback = before.saturating_sub(progress) as u32;
                self.owed += setback;
                self.losses.catches += 1 + setback;
            } else if progress > before && self.owed > 0 {
                self.owed -= 1;
            } else if player.figure.stepped {
                self.losses.detours += 1;
            } else {
                self.losses.standing += 1;
            }
        }
    }

    fn watch_hunters(&mut self, game: &Match, id: PlayerId) {
        let (player, round) = (game.player(id), game.round().0);
        let decoy = game.decoys().iter().find(|decoy| decoy.owner == id);
        if let Some((decoy, Lure { near_at_first, drawn })) = decoy.zip(self.lure.as_mut()) {
            drawn.extend(hunters_near(game, decoy.at, 1).filter(|it| !near_at_first.contains(it)));
        } else if let Some(lure) = self.lure.take() {
            self.best_decoy = self.best_decoy.max(lure.drawn.len() as u32);
        }
        let is_past = |&mut (since, _): &mut (u32, u32)| round >= since + ROUNDS_TO_GET_AWAY;
        for (_, hunters) in self.close_calls.extract_if(.., is_past) {
            self.best_escape = self.best_escape.max(hunters);
        }
        let near = |reach| hunters_near(game, player.figure.at, reach).count() as u32;
        if player.status == Status::Racing && near(1) > 0 {
            self.close_calls.push((round, near(NEAR)));
        }
    }
}
