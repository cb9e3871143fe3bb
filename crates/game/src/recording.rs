//! The least that reproduces a match: its plan, its entrants and the orders of each round.

use serde::{Deserialize, Serialize};

use crate::{Entrant, Match, Order, Plan, Ranking, Round};

/// A match that can be played again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    /// What it was made from.
    pub plan: Plan,
    /// Who was there at the start.
    pub entrants: Vec<Entrant>,
    /// The orders of round 1, round 2, and so on.
    pub rounds: Vec<Vec<Order>>,
    /// How its players were placed.
    #[serde(default = "ranking_before_it_was_stored")]
    pub ranking: Ranking,
}

fn ranking_before_it_was_stored() -> Ranking {
    Ranking::ByScore
}

impl Recording {
    /// A recording with no round in it yet.
    pub fn new(plan: Plan, entrants: Vec<Entrant>) -> Self {
        Self { plan, entrants, rounds: Vec::new(), ranking: Ranking::default() }
    }

    /// The match at round 0.
    pub fn opening(&self) -> Match {
        Match::new(self.plan.clone(), self.entrants.iter().cloned()).with_ranking(self.ranking)
    }

    /// The orders that take a match from `round` to the next.
    pub fn orders_after(&self, round: Round) -> Option<&[Order]> {
        self.rounds.get(round.0 as usize).map(Vec::as_slice)
    }

    /// Plays the match again, showing it to `watch` at round 0 and after every round.
    pub fn replay(&self, mut watch: impl FnMut(&Match)) -> Match {
        let mut game = self.opening();
        watch(&game);
        for orders in &self.rounds {
            game.step(orders);
            watch(&game);
        }
        game
    }
}
