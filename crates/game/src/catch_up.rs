//! Catch-up: a player who is behind, and is held up at one spot, is shielded for a while. It needs
//! no catch, since dodging a hunter holds a weak player up for as long as being caught does.

use crate::{Event, Match, PlayerId, Round, Status};

/// Rounds without progress before a player is helped. A catch costs more, so someone who is caught
/// while behind has their shield extended when they return.
const ROUNDS_HELD_UP: u32 = 6;
/// Short, so that it ends soon after they are past.
const SHIELD_ROUNDS: u32 = 8;
/// In a row. Someone who is simply lost has no more until they get further, or are caught.
const MAX_SHIELDS: u8 = 3;

/// How far a player has come, and the help that they have had there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advance {
    furthest: u64,
    since: Round,
    shields: u8,
    is_helped: bool,
}

impl Match {
    /// After the round's other passes, so that the order of the players cannot matter.
    pub(crate) fn help_stragglers(&mut self) {
        for id in self.ids() {
            self.note_advance(id);
        }
        for id in self.ids() {
            if self.needs_help(id) && self.is_behind(id) {
                let player = &mut self.players[id.index()];
                player.shield_until(self.round.after(SHIELD_ROUNDS + 1));
                player.advance.shields += 1;
                player.advance.is_helped = true;
            }
        }
    }

    fn note_advance(&mut self, id: PlayerId) {
        let progress = self.progress(id);
        let is_their_shot = |it: &Event| matches!(it, Event::Shot { player, .. } if *player == id);
        let has_fired = self.events.iter().any(is_their_shot);
        let player = &mut self.players[id.index()];
        let advance = &mut player.advance;
        advance.is_helped &= player.status == Status::Shielded;
        if progress > advance.furthest {
            (advance.furthest, advance.since, advance.shields) = (progress, self.round, 0);
        } else if player.status == Status::Caught {
            advance.shields = 0;
        }
        // Firing ends the shield, or a straggler could shoot at the leaders in safety.
        if has_fired && std::mem::take(&mut advance.is_helped) {
            (player.status, advance.shields) = (Status::Racing, MAX_SHIELDS);
        }
    }

    fn needs_help(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        let is_exposed = player.status == Status::Racing || self.shield_left(id) == Some(0);
        let is_held_up = self.round >= player.advance.since.after(ROUNDS_HELD_UP);
        is_exposed && is_held_up && player.advance.shields < MAX_SHIELDS
    }

    /// Whether a third of those who are playing are further on than this player has ever been.
    fn is_behind(&self, id: PlayerId) -> bool {
        let field =
            || self.ids().filter(|&it| self.player(it).has_played() && !self.player(it).left);
        let own = self.player(id).advance.furthest;
        let ahead = field().filter(|&other| self.progress(other) > own).count();
        ahead > 0 && 3 * ahead >= field().count()
    }

    /// Whether the player has a shield to help them catch up.
    pub fn is_catching_up(&self, id: PlayerId) -> bool {
        self.player(id).advance.is_helped
    }
}
