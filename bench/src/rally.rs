//! The reference room's rules and deltas, for the servers that are held against ours.

use std::sync::Arc;

use escape_game::{Board, Entrant, GameMode, Match, Order, Plan, PlayerId, Rules};
use escape_protocol::{Delta, Scene, ToClient, encode};
use escape_scene::Observer;

use crate::load::ROOM;

pub(crate) struct Rally {
    game: Match,
    observer: Observer,
    shown: Scene,
}

impl Rally {
    /// As [`LONG_RALLY`](crate::load::LONG_RALLY) is played.
    pub(crate) fn plan() -> anyhow::Result<Plan> {
        let mut rules = Rules::of(GameMode::Rally);
        rules.max_rounds = Some(100_000);
        rules.practice = true;
        Ok(Plan::new(Arc::new(Board::reference()), rules, 1)?)
    }

    pub(crate) fn new(plan: Plan) -> Self {
        let game = Match::new(plan, vec![Entrant::default(); ROOM as usize]);
        let observer = Observer::new(&game);
        Self { shown: scene_of(&game, &observer), game, observer }
    }

    /// The frame that a newcomer needs.
    pub(crate) fn whole_scene(&self) -> Vec<u8> {
        encode(&ToClient::Scene(self.shown.clone().into()))
    }

    /// Plays a round, and gives its frame.
    pub(crate) fn step(&mut self, orders: &[Order]) -> Vec<u8> {
        self.game.step(orders);
        let before = std::mem::replace(&mut self.shown, scene_of(&self.game, &self.observer));
        encode(&ToClient::Delta(Delta::between(&before, &self.shown).unwrap_or_default()))
    }
}

fn scene_of(game: &Match, observer: &Observer) -> Scene {
    Scene { ticking: true, ..observer.seen_by(game, PlayerId(0)) }
}
