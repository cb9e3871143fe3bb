//! Decoys. A player has one a lap, and while it stands hunters take it for that player: they chase
//! it, or a nearer rival, and no longer its owner. They still catch whoever they run into.

use crate::round::{Kit, PLAIN_KIT};
use crate::{Decoy, Event, Match, PlayerId, Pos, Status};

/// How many rounds a decoy stands.
pub const DECOY_ROUNDS: u32 = 30;

pub(crate) const KIT: Kit = Kit {
    passes: &[
        Match::lower_shields,
        Match::find_targets_among_decoys,
        Match::turn_hunters,
        Match::step_figures,
        Match::take_keys,
        Match::judge,
        Match::fade_decoys,
        Match::bring_back,
    ],
    furnish: |game| game.decoys.clear(),
    fire: Match::drop_decoy,
    ..PLAIN_KIT
};

impl Match {
    /// The decoys that hunters will chase in the next round, oldest first.
    pub fn decoys(&self) -> &[Decoy<PlayerId>] {
        &self.decoys
    }

    /// Whether the player still has this lap's decoy to drop.
    pub fn has_decoy(&self, id: PlayerId) -> bool {
        self.rules().has_decoys() && !self.player(id).lap.decoy_dropped
    }

    /// What hunters take for players: the decoys, and racing players who have none standing.
    pub(crate) fn lures(&self) -> impl Iterator<Item = Pos> {
        let hidden = self.decoys.iter().fold(0u128, |owners, decoy| owners | 1 << decoy.owner.0);
        let is_chased = move |id: &PlayerId| {
            self.player(*id).status == Status::Racing && hidden >> id.0 & 1 == 0
        };
        let players = self.ids().filter(is_chased).map(|id| self.player(id).figure.at);
        players.chain(self.decoys.iter().map(|decoy| decoy.at))
    }

    fn drop_decoy(&mut self, id: PlayerId) -> bool {
        if !self.has_decoy(id) {
            return false;
        }
        let player = &mut self.players[id.index()];
        player.lap.decoy_dropped = true;
        let at = player.figure.at;
        self.decoys.push(Decoy { owner: id, at, ends: self.round.after(DECOY_ROUNDS - 1).0 });
        self.events.push(Event::Decoy { player: id, at });
        true
    }

    fn find_targets_among_decoys(&mut self) {
        let mut targets = std::mem::take(&mut self.scratch.targets);
        targets.clear();
        targets.extend(self.lures());
        self.scratch.targets = targets;
    }

    fn fade_decoys(&mut self) {
        self.decoys.retain(|decoy| decoy.ends > self.round.0);
    }
}
