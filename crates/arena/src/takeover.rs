//! Playing on from a moment of a recorded match.

use escape_game::{Match, Order, PlayerId, Recording, Round};

/// How long past the recording's end a match with no limit of its own goes on.
const OVERTIME: usize = 500;

/// A recorded match that the first contender takes over.
pub struct Takeover {
    /// The match as it was played.
    pub recording: Recording,
    /// Whose place the contender takes.
    pub player: PlayerId,
    /// The last round that stays as it was.
    pub round: Round,
}

impl Takeover {
    /// The first round in which `player` is caught.
    pub fn first_catch(recording: &Recording, player: PlayerId) -> Option<Round> {
        let mut first = None;
        recording.replay(|game| {
            let caught = game.players().get(player.index()).is_some_and(|it| it.tally.caught > 0);
            first = first.or(caught.then_some(game.round()));
        });
        first
    }

    /// What the other players did in the round after `game`'s latest.
    pub(crate) fn others_orders(&self, game: &Match) -> Vec<Order> {
        let Some(orders) = self.recording.orders_after(game.round()) else {
            let overtime = game.round().0 as usize - self.recording.rounds.len();
            let is_done = !game.player(self.player).is_still_in()
                || (game.round_limit().is_none() && overtime >= OVERTIME);
            return is_done.then_some(Order::End).into_iter().collect();
        };
        let of_others = |order: &&Order| match order {
            Order::Command(id, _) | Order::Leave(id) => *id != self.player,
            Order::Join(_) | Order::Immortal(..) => true,
            Order::End => false,
        };
        orders.iter().filter(of_others).cloned().collect()
    }
}
