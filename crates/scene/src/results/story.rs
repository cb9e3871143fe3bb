//! What each player did in a race, gathered round by round.

use std::collections::{BTreeMap, BTreeSet};

use escape_game::{Catcher, Event, Match, PlayerId, Pos, Recording, Status};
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

/// The rounds in which a player got no further than they had been, by their cause.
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
    pub(super) decoys: u32,
    /// The most hunters that came near one decoy.
    pub(super) best_decoy: u32,
    /// The most hunters that were near when one was beside them, and they got away.
    pub(super) best_escape: u32,
    pub(super) lowest_place: u16,
    lap: Lap,
    path: Vec<Pos>,
    quickest_path: Vec<Pos>,
    furthest: u64,
    is_making_up: bool,
    /// While their decoy stands, the hunters that it has drawn. A catch spoils it.
    lured: Option<BTreeSet<usize>>,
    /// Each close call that may yet end in a catch: its round, and its hunters.
    close_calls: Vec<(u32, u32)>,
}

impl Story {
    /// For a match at round 0.
    pub fn new(game: &Match) -> Self {
        Self { players: vec![PlayerStory::default(); game.players().len()] }
    }

    /// Of `game`, by playing it again. `None` if that would take long, or the recording is not
    /// whole, or if players came and went.
    pub fn of(game: &Match, recording: &Recording) -> Option<Self> {
        let rounds = recording.rounds.len();
        let work = rounds.saturating_mul(game.players().len() * game.hunters().len().max(1));
        if work > MAX_WORK || rounds != game.round().0 as usize || game.rules().mode.has_open_door()
        {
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
                Event::Decoy { player, .. } => {
                    let player = &mut self.players[player.index()];
                    player.decoys += 1;
                    player.lured.get_or_insert_default();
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
        let progress: Vec<_> = game.ids().map(|id| game.progress(id)).collect();
        for (player, own) in self.players.iter_mut().zip(&progress) {
            let ahead = progress.iter().filter(|&other| other > own).count() as u16;
            player.lowest_place = player.lowest_place.max(ahead + 1);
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
        if player.figure.stepped {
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
        self.is_making_up = true;
        self.lured = None;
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
        let is_between_laps = self.lap.rounds == 0;
        if progress > self.furthest {
            (self.furthest, self.is_making_up) = (progress, false);
        } else if player.is_still_in() && !is_between_laps {
            *match (self.is_making_up, player.figure.stepped) {
                (true, _) => &mut self.losses.catches,
                (false, true) => &mut self.losses.detours,
                (false, false) => &mut self.losses.standing,
            } += 1;
        }
    }

    fn watch_hunters(&mut self, game: &Match, id: PlayerId) {
        let (player, round) = (game.player(id), game.round().0);
        let near = |at: Pos| {
            let hunters = game.hunters().iter().enumerate().filter(|(_, hunter)| !hunter.away);
            hunters.map(move |(nth, it)| (nth, it.figure.at.distance(at))).filter(|it| it.1 <= NEAR)
        };
        match game.decoys().iter().find(|decoy| decoy.owner == id) {
            Some(decoy) => {
                self.lured.iter_mut().for_each(|it| it.extend(near(decoy.at).map(|it| it.0)))
            }
            None => {
                self.best_decoy =
                    self.best_decoy.max(self.lured.take().map_or(0, |it| it.len() as u32))
            }
        }
        let is_past = |&mut (since, _): &mut (u32, u32)| round >= since + ROUNDS_TO_GET_AWAY;
        for (_, hunters) in self.close_calls.extract_if(.., is_past) {
            self.best_escape = self.best_escape.max(hunters);
        }
        if player.status == Status::Racing && near(player.figure.at).any(|(_, steps)| steps == 1) {
            self.close_calls.push((round, near(player.figure.at).count() as u32));
        }
    }
}
