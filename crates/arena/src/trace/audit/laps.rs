//! The audit of keys, checkpoints and decoys: each was earned in the lap that it is used in.

use std::collections::BTreeMap;

use escape_game::{Board, Command, DECOY_ROUNDS, Event, KeySet, Match, Order, PlayerId, Pos};

use super::{Verdict, require};
use crate::trace::{Check, Frame};

pub(super) struct Laps {
    /// The cells of every checkpoint.
    checkpoints: Vec<Pos>,
    /// In a rally, how far from a finish every cell of the start line is.
    start_line: Option<u32>,
    keys_needed: u8,
    has_laps: bool,
    has_decoys: bool,
    laps: BTreeMap<PlayerId, Lap>,
    /// The decoys that events have announced and that may still stand, with their rounds.
    dropped: Vec<(PlayerId, Pos, u32)>,
}

/// What a player has earned since their last finish.
#[derive(Clone, Copy, Default)]
struct Lap {
    keys: KeySet,
    checkpoint: Option<Pos>,
    has_dropped_decoy: bool,
}

impl Laps {
    pub(super) fn new(game: &Match) -> Self {
        let is_rally = game.rules().mode == escape_game::GameMode::Rally;
        Self {
            checkpoints: game.checkpoints().concat(),
            start_line: is_rally.then(|| game.lap_length()),
            keys_needed: game.keys_needed(),
            has_laps: game.rules().mode.has_laps(),
            has_decoys: game.rules().has_decoys(),
            laps: BTreeMap::new(),
            dropped: Vec::new(),
        }
    }

    fn lap(&self, player: PlayerId) -> Lap {
        self.laps.get(&player).copied().unwrap_or_default()
    }

    /// Whether `at` is the player's last checkpoint or, if they have none, a start.
    pub(super) fn may_return(&self, player: PlayerId, at: Pos, board: &Board) -> bool {
        match (self.start_line, self.lap(player).checkpoint) {
            (None, _) => at == board.start(),
            (Some(_), Some(checkpoint)) => at == checkpoint,
            (Some(steps), None) => board.steps_to_go(at, KeySet::default()) == Some(steps),
        }
    }

    /// `frame` is the round that the event belongs to.
    pub(super) fn event(&mut self, event: Event, frame: &Frame, board: &Board) -> Verdict {
        let stands = |id: PlayerId, at| frame.players.get(id.index()).is_some_and(|it| it.at == at);
        match event {
            Event::Key { player, key, at } => {
                let is_there = board.keys().get(usize::from(key)) == Some(&at);
                require(is_there && stands(player, at), Check::Keys, || {
                    format!("player {} takes key {key} without standing on it", player.0)
                })?;
                let lap = self.laps.entry(player).or_default();
                lap.keys = KeySet::from_bits(lap.keys.bits() | 1 << key);
                lap.checkpoint = Some(at);
            }
            Event::Checkpoint { player, at } => {
                require(
                    self.checkpoints.contains(&at) && stands(player, at),
                    Check::Checkpoint,
                    || format!("player {} passes no checkpoint at {at}", player.0),
                )?;
                self.laps.entry(player).or_default().checkpoint = Some(at);
            }
            Event::Decoy { player, at } => self.drop_decoy(player, at, frame)?,
            Event::Finish { player, .. } => {
                require(self.lap(player).keys.count() >= self.keys_needed, Check::Keys, || {
                    format!("player {} finishes with too few keys", player.0)
                })?;
                if self.has_laps {
                    self.laps.remove(&player);
                }
            }
            Event::Join { player } => _ = self.laps.remove(&player),
            Event::Renew => self.laps.clear(),
            _ => {}
        }
        Ok(())
    }

    fn drop_decoy(&mut self, player: PlayerId, at: Pos, frame: &Frame) -> Verdict {
        let lap = self.laps.entry(player).or_default();
        let is_allowed = self.has_decoys
            && !lap.has_dropped_decoy
            && frame.commands.contains(&Order::Command(player, Command::Fire));
        lap.has_dropped_decoy = true;
        self.dropped.retain(|&(_, _, round)| frame.round.0.saturating_sub(round) < DECOY_ROUNDS);
        self.dropped.push((player, at, frame.round.0));
        require(is_allowed, Check::Decoy, || {
            format!("player {} drops a decoy without having one, or without the command", player.0)
        })
    }

    /// Called once the events of `frame` have been read.
    pub(super) fn settle(&self, frame: &Frame) -> Verdict {
        let round = frame.round;
        for player in &frame.players {
            require(player.key_set() == self.lap(player.id).keys, Check::Keys, || {
                format!("in round {round} player {} holds other keys than they took", player.id.0)
            })?;
        }
        frame.decoys.iter().try_for_each(|decoy| {
            let is_it = |&(player, at, dropped): &(PlayerId, Pos, u32)| {
                (player, at) == (decoy.owner, decoy.at)
                    && round.0.saturating_sub(dropped) < DECOY_ROUNDS
            };
            require(self.dropped.iter().any(is_it), Check::Decoy, || {
                format!("in round {round} a decoy that nobody dropped stands at {}", decoy.at)
            })
        })
    }
}
