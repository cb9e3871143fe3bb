//! Catch-up: a player who is behind, and whom catches or hunters have held up at one spot, is
//! shielded until they are past it.

use crate::{Match, PlayerId, Round, Status};

/// Without getting any further. It is less than a catch costs, so none comes twice in a row.
const ROUNDS_HELD_UP: u32 = 8;
/// It is given again for as long as they are held up.
const SHIELD_ROUNDS: u32 = 8;

/// How far a player has come, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advance {
    furthest: u64,
    round: Round,
    is_helped: bool,
}

impl Match {
    /// After the round's other passes, so that the order of the players cannot matter.
    pub(crate) fn help_stragglers(&mut self) {
        for id in self.ids() {
            let (progress, round) = (self.progress(id), self.round);
            let player = &mut self.players[id.index()];
            player.advance.is_helped &= player.status == Status::Shielded;
            if progress > player.advance.furthest {
                (player.advance.furthest, player.advance.round) = (progress, round);
            }
        }
        for id in self.ids() {
            if self.needs_help(id) && self.is_behind(id) {
                let player = &mut self.players[id.index()];
                player.shield_until(self.round.after(SHIELD_ROUNDS + 1));
                player.advance.is_helped = true;
            }
        }
    }

    fn needs_help(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        let is_exposed = player.status == Status::Racing || self.shield_left(id) == Some(0);
        is_exposed && self.round >= player.advance.round.after(ROUNDS_HELD_UP)
    }

    /// Whether a third of those who are playing have come further.
    fn is_behind(&self, id: PlayerId) -> bool {
        let field = || self.players.iter().filter(|it| it.has_played() && !it.left);
        let own = self.player(id).advance.furthest;
        let ahead = field().filter(|other| other.advance.furthest > own).count();
        ahead > 0 && 3 * ahead >= field().count()
    }

    /// Whether the player has a shield to help them catch up.
    pub fn is_catching_up(&self, id: PlayerId) -> bool {
        self.player(id).advance.is_helped
    }
}
