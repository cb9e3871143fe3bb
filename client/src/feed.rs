//! What just happened, worked out by comparing snapshots: the event log, and bursts of debris.

use std::collections::VecDeque;

use escape_protocol::{Player, Pos, Snapshot, Status};

const LOG_LINES: usize = 50;
const MAX_BURSTS: usize = 32;
pub(crate) const BURST_FRAMES: u8 = 4;

#[derive(Default)]
pub(crate) struct Feed {
    /// Newest last.
    pub(crate) log: VecDeque<String>,
    /// Where, and how many frames old.
    pub(crate) bursts: VecDeque<(Pos, u8)>,
}

impl Feed {
    pub(crate) fn compare(&mut self, old: &Snapshot, new: &Snapshot) {
        let next_round = new.round.wrapping_sub(old.round) == 1;
        for player in &new.players {
            match old.player(player.id) {
                Some(before) => self.compare_player(before, player, new.round, next_round),
                None => self.note(player, "joined"),
            }
        }
        let gone = old.players.iter().filter(|player| new.player(player.id).is_none());
        gone.for_each(|player| self.note(player, "left"));
    }

    /// After skipped rounds a player may be far from where they were caught.
    fn compare_player(&mut self, old: &Player, new: &Player, round: u32, next_round: bool) {
        if new.record.caught > old.record.caught {
            self.note(new, if new.status == Status::Out { "is out" } else { "was caught" });
            self.bursts.extend(new.figure.filter(|_| next_round).map(|figure| (figure.at, 0)));
            self.bursts.drain(..self.bursts.len().saturating_sub(MAX_BURSTS));
        }
        if new.record.finishes > old.record.finishes {
            self.note(new, &format!("escaped in round {round}"));
        }
        if new.profile.connected != old.profile.connected {
            self.note(new, if new.profile.connected { "is back" } else { "dropped out" });
        }
    }

    fn note(&mut self, player: &Player, what: &str) {
        self.log.push_back(format!("{} {what}", player.profile.name));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub(crate) fn age_bursts(&mut self) {
        self.bursts.iter_mut().for_each(|(_, age)| *age += 1);
        self.bursts.retain(|&(_, age)| age < BURST_FRAMES);
    }
}
